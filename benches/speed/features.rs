//! Every other feature, through each interface, from one caller, small and large.

use std::{
    fs,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use rand::distr::{Alphanumeric, SampleString};
use serde_json::{Map, json};

use crate::{
    calls::{self, SUCCEEDED},
    load::{Caller, Until, drive},
    mocks::{self, Issuer},
    nginx::Nginx,
    service::{Replica, Site, timed},
    table::{Bound::AtMost, Table},
};

/// Ten times the size may cost about ten times the time.
const GROWTH: f64 = 13.0;

struct Bench<'a> {
    replica: &'a Replica,
    table: &'a mut Table,
}

fn text(bytes: usize) -> String {
    Alphanumeric.sample_string(&mut rand::rng(), bytes)
}

impl Bench<'_> {
    async fn time(
        &mut self,
        name: &str,
        work: impl AsyncFn(&mut Caller) -> Result<()>,
    ) -> Result<f64> {
        drive(&[self.replica.address], 1, Until::Done(2), &work)
            .await
            .with_context(|| name.to_owned())?;
        let measured =
            drive(&[self.replica.address], 1, Until::Elapsed(Duration::from_millis(700)), &work)
                .await?;
        self.table.load(name, measured);
        Ok(measured.p50)
    }

    /// Times `work` at each of `sizes`, the last of which is ten times the one before.
    async fn sizes(
        &mut self,
        name: &str,
        sizes: [usize; 3],
        work: impl AsyncFn(&mut Caller, usize) -> Result<()>,
    ) -> Result<()> {
        let mut times = Vec::new();
        for size in sizes {
            times.push(
                self.time(&name.replace('#', &size.to_string()), async |caller| {
                    work(caller, size).await
                })
                .await?,
            );
        }
        growth(self.table, name, &times);
        Ok(())
    }
}

fn growth(table: &mut Table, name: &str, times: &[f64]) {
    if let [.., small, large] = times {
        table.target(
            &format!("{}: time for ten times the size", name.replace('#', "n")),
            vec![large / small],
            AtMost(GROWTH),
        );
    }
}

pub async fn run(nginx: &Nginx, table: &mut Table) -> Result<()> {
    let (site, issuer) = (Site::new(include_str!("features.yaml"))?, Issuer::publish(nginx)?);
    let ((mocks, mut delivered), bench) = (mocks::serve_http().await?, std::env::current_exe()?);
    let urls = [
        ("UPSTREAM", format!("http://{}", nginx.address)),
        ("MOCKS", format!("http://{mocks}")),
        ("ISSUER", issuer.url.clone()),
    ];
    let replica = &site.serve_with(|command| command.envs(urls).env("BENCH", bench))?;
    let (key, own_key) = (&site.key("bench", &[])?, &site.key("bench", &["--user", "user-0"])?);
    let bench = &mut Bench { replica, table };

    let (inputs, results, filler) =
        ([1_000, 100_000, 1_000_000], [200, 1_000_000, 10_000_000], text(10_000_000));
    for size in results {
        nginx.publish(
            &size.to_string(),
            format!(r#"{{"text":"{}"}}"#, &filler[..size - 11]).as_bytes(),
        )?;
    }
    let rest = async |caller: &mut Caller, tool: &str, input: String| {
        let body = format!(r#"{{"tool":"{tool}","input":{input},{}}}"#, caller.seat(u32::MAX));
        caller.post("/dispatch", key, body, SUCCEEDED).await.map(drop)
    };
    let mcp = async |caller: &mut Caller, tool: &str, input: String, expected| {
        calls::mcp(
            caller,
            own_key,
            "tools/call",
            &format!(r#"{{"name":"{tool}","arguments":{input}}}"#),
            expected,
        )
        .await
    };
    let (note, file) = (
        |size| format!(r#"{{"note":"{}"}}"#, &filler[..size]),
        |size| format!(r#"{{"id":"{size}"}}"#),
    );
    bench
        .sizes("REST read, input of # B", inputs, async |caller, size| {
            rest(caller, "search", note(size)).await
        })
        .await?;
    bench
        .sizes("MCP read, input of # B", inputs, async |caller, size| {
            mcp(caller, "search", note(size), "Ana Silva").await
        })
        .await?;
    bench
        .sizes("REST read, result of # B", results, async |caller, size| {
            rest(caller, "get_file", file(size)).await
        })
        .await?;
    bench
        .sizes("MCP read, result of # B", results, async |caller, size| {
            mcp(caller, "get_file", file(size), &filler[..100]).await
        })
        .await?;
    bench
        .sizes("REST read, result of # B against the default cap", results, async |caller, size| {
            rest(caller, "get_file_withheld", file(size)).await
        })
        .await?;
    for upstream in ["stdio", "http"] {
        let name = format!("MCP upstream over {upstream}, result of # B");
        bench
            .sizes(&name, results, async |caller, size| {
                rest(caller, upstream, format!(r#"{{"bytes":{size}}}"#)).await
            })
            .await?;
    }
    let write = async |caller: &mut Caller, size| {
        calls::write(caller, key, "refund_order", &format!(r#","note":"{}""#, &filler[..size]))
            .await
    };
    bench.sizes("write, input of # B", inputs, write).await?;
    bench
        .time("write with a lookup", async |caller| {
            calls::write(caller, key, "refund_with_lookup", "").await
        })
        .await?;
    bench
        .time("write under two rules", async |caller| {
            calls::write(caller, key, "refund_with_rules", "").await
        })
        .await?;
    let batch = async |caller: &mut Caller, size| {
        let call = |_| {
            format!(
                r#"{{"type":"tool_use","id":"{}","name":"get_order","input":{{"id":"{}"}}}}"#,
                text(12),
                text(6)
            )
        };
        let body = format!(
            r#"{{"format":"anthropic","toolCalls":[{}],{}}}"#,
            (0..size).map(call).collect::<Vec<_>>().join(","),
            caller.seat(u32::MAX)
        );
        caller.post("/dispatch/batch", key, body, SUCCEEDED).await.map(drop)
    };
    bench.sizes("batch of # reads", [1, 12, 120], batch).await?;
    let token = issuer.token()?;
    bench
        .time("read with an OIDC token", async |caller| {
            calls::read_as(caller, &token, r#""run":"oidc""#).await
        })
        .await?;
    bench
        .time("read with a new OIDC token", async |caller| {
            calls::read_as(caller, &issuer.token()?, r#""run":"oidc""#).await
        })
        .await?;

    let (hooked, began) = (site.key("hooked", &[])?, Instant::now());
    drive(&[replica.address], 64, Until::Done(5_000), async |caller| {
        calls::propose(caller, &hooked, "refund_order", "").await.map(drop)
    })
    .await?;
    tokio::time::timeout(Duration::from_secs(120), delivered.wait_for(|count| *count >= 5_000))
        .await??;
    bench.table.figure(
        "webhooks delivered in order to one endpoint, a second",
        5_000.0 / began.elapsed().as_secs_f64(),
    );
    let inbox = crate::inbox::Session::open(replica.address, &hooked).await?;
    bench.time("inbox, the queue's first page", async |caller| inbox.queue(caller).await).await?;
    bench
        .time("propose, then open and approve in the inbox", async |caller| {
            inbox.decide(caller, &hooked).await
        })
        .await?;

    erasure(replica, key, table).await?;
    catalogues(nginx, table).await?;
    imports(&site, table)?;
    rotation(nginx, table).await
}

async fn erasure(replica: &Replica, key: &str, table: &mut Table) -> Result<()> {
    for records in [200, 200_000] {
        let seat = format!(r#""user":"erased-{records}","run":"erased-{records}""#);
        drive(&[replica.address], 64, Until::Done(records / 2), async |caller| {
            calls::read_as(caller, key, &seat).await
        })
        .await?;
        let (mut caller, began) = (Caller::connect(replica.address).await?, Instant::now());
        caller
            .post(
                "/erasures",
                key,
                format!(r#"{{"user":"erased-{records}","reason":"timing"}}"#),
                "erased",
            )
            .await?;
        table.figure(
            &format!("erasing a user with {records} records, ms"),
            began.elapsed().as_secs_f64() * 1e3,
        );
    }
    Ok(())
}

async fn catalogues(nginx: &Nginx, table: &mut Table) -> Result<()> {
    let (site, mut rest, mut mcp) = (Site::new("")?, Vec::new(), Vec::new());
    for tools in [5, 50, 500] {
        fs::write(site.path("countersign.yaml"), calls::tools(nginx.address, tools - 2))?;
        let (replica, key) = (&site.serve()?, &site.key("bench", &["--user", "user-0"])?);
        let mut bench = Bench { replica, table };
        rest.push(
            bench
                .time(&format!("GET /tools, {tools} tools, 1 connection"), async |caller| {
                    caller.get("/tools", key, "get_order").await.map(drop)
                })
                .await?,
        );
        mcp.push(
            bench
                .time(&format!("MCP tools/list, {tools} tools"), async |caller| {
                    calls::mcp(caller, key, "tools/list", "{}", "get_order").await
                })
                .await?,
        );
        table.figure(&format!("check, {tools} tools, ms"), timed(&mut site.command(&["check"]))?);
    }
    growth(table, "GET /tools, # tools", &rest);
    growth(table, "MCP tools/list, # tools", &mcp);
    Ok(())
}

fn imports(site: &Site, table: &mut Table) -> Result<()> {
    let mut times = Vec::new();
    for operations in [100, 1_000] {
        let schema = json!({"type": "object", "properties": {"name": {"type": "string"}, "parent": {"$ref": "#/components/schemas/Thing"}}});
        let body = json!({"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Thing"}}}});
        let path = |n| {
            (
                format!("/things{n}"),
                json!({"post": {"operationId": format!("create{n}"), "summary": text(30), "requestBody": body, "responses": {}}}),
            )
        };
        let paths: Map<_, _> = (0..operations).map(path).collect();
        let document = json!({"openapi": "3.1.0", "info": {"title": "Things", "version": "1"}, "paths": paths, "components": {"schemas": {"Thing": schema}}});
        fs::write(site.path("openapi.json"), document.to_string())?;
        times.push(timed(&mut site.command(&[
            "import",
            "openapi",
            "openapi.json",
            "--upstream",
            "shop",
        ]))?);
        table.figure(
            &format!("import openapi, {operations} operations, ms"),
            times[times.len() - 1],
        );
    }
    growth(table, "import openapi, # operations", &times);
    Ok(())
}

async fn rotation(nginx: &Nginx, table: &mut Table) -> Result<()> {
    let replica = Site::new(&calls::tools(nginx.address, 0))?.serve()?;
    let (key, mut times) = (replica.site.key("bench", &[])?, Vec::new());
    for (users, more) in [(5_000, 5_000), (50_000, 45_000)] {
        let new_user = async |caller: &mut Caller| {
            calls::read_as(caller, &key, &format!(r#""user":"{}""#, text(16))).await
        };
        drive(&[replica.address], 64, Until::Done(more), new_user).await?;
        times.push(timed(&mut replica.site.command(&["rotate-master-key"]))?);
        table.figure(&format!("rotate-master-key, {users} users, ms"), times[times.len() - 1]);
    }
    growth(table, "rotate-master-key, # users", &times);
    Ok(())
}
