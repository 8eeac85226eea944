//! Reads and writes, interleaved with the bare insert and nginx.

use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::try_join_all;

use crate::{
    Plan, Suite, calls, distance,
    load::{Caller, Until, drive},
    nginx::Nginx,
    peers,
    service::{Replica, Site},
    table::{
        Bound::{AtLeast, AtMost},
        Table,
    },
};

pub const BARE: &str = "bare insert, 64 connections";
pub const READ: &str = "read, 64 connections";
pub const WRITE: &str = "write (dispatch, approve, run), 64 connections";
pub const READ_ALONE: &str = "read, 1 connection";
const BARE_ALONE: &str = "bare insert, 1 connection";
const WRITE_ALONE: &str = "write, 1 connection";
const MCP: &str = "read through /mcp";
const REPLICAS: &str = "read, two replicas on one org";
const ORGS: &str = "read, 200 orgs";
const NEW_USERS: &str = "read, every call a new user";
const FAR_READ: &str = "read, database 1 ms away";
const FAR_READ_ALONE: &str = "read, database 1 ms away, 1 connection";
const FAR_WRITE: &str = "write, database 1 ms away";
const TOOLS: &str = "GET /tools, 200 tools";
const NGINX: &str = "nginx serving the same bytes";
const MEMORY: &str = "peak memory at 64 connections, MB";
const WAITING: &str = "memory with 10,000 waiting requests, MB";
const START: &str = "start to ready with 500 tools, ms";

pub async fn run(plan: &Plan, nginx: &Nginx, table: &mut Table) -> Result<()> {
    let site = Site::new(&calls::tools(nginx.address, 198))?;
    let (first, second) = (site.serve()?, site.serve()?);
    let proxy = distance::proxy(site.socket_dir().join(".s.PGSQL.5432"))?;
    let distant = site.serve_with(|command| {
        command
            .env("DATABASE_URL", format!("postgres://countersign@{proxy}/journal?sslmode=disable"))
            .env(
                "COUNTERSIGN_KEYRING_URL",
                format!("postgres://countersign@{proxy}/keyring?sslmode=disable"),
            )
            .env("COUNTERSIGN_MASTER_KEY_FILE", ".countersign/master.key")
    })?;
    let far = &[distant.address];
    let (one, both, each) =
        (&[first.address], &[first.address, second.address], Until::Elapsed(plan.each));
    let (key, own_key) = (&site.key("bench", &[])?, &site.key("bench", &["--user", "user-0"])?);
    let orgs = (0..if plan.wants(ORGS) { 200 } else { 0 })
        .map(|n| site.key(&format!("org-{n}"), &[]))
        .collect::<Result<Vec<_>>>()?;
    nginx.publish(
        "tools",
        &Caller::connect(first.address).await?.get("/tools", key, "get_order").await?,
    )?;

    let read = async |caller: &mut Caller| calls::read(caller, key).await;
    let write = async |caller: &mut Caller| calls::write(caller, key, "refund_order", "").await;
    // The same 1,000 users in all: five to an org.
    let read_in_orgs = async |caller: &mut Caller| {
        let seat = caller.seat(5);
        calls::read_as(caller, &orgs[caller.draw as usize / 5 % orgs.len()], &seat).await
    };
    let read_as_new_user = async |caller: &mut Caller| {
        let seat = caller.seat(1).replace("user-0", &rand::random::<u64>().to_string());
        calls::read_as(caller, key, &seat).await
    };
    drive(one, 64, Until::Done(30_000), read).await?;

    for round in 0..plan.rounds {
        macro_rules! measure {
            ($($name:ident: $measured:expr;)*) => {$(
                if plan.wants($name) {
                    site.sql("CHECKPOINT")?;
                    table.load($name, $measured?);
                }
            )*};
        }
        measure! {
            BARE: site.bare_insert(64, plan.each);
            READ: drive(one, 64, each, read).await;
            WRITE: drive(one, 64, each, write).await;
        }
        if round == 0 {
            table.figure(MEMORY, first.peak_memory()?);
        }
        measure! {
            BARE_ALONE: site.bare_insert(1, plan.each);
            READ_ALONE: drive(one, 1, each, read).await;
            WRITE_ALONE: drive(one, 1, each, write).await;
            MCP: drive(one, 64, each, async |caller| calls::mcp_read(caller, own_key).await).await;
            REPLICAS: drive(both, 64, each, read).await;
            ORGS: drive(one, 64, each, read_in_orgs).await;
            NEW_USERS: drive(one, 64, each, read_as_new_user).await;
            FAR_READ: drive(far, 64, each, read).await;
            FAR_READ_ALONE: drive(far, 1, each, read).await;
            FAR_WRITE: drive(far, 64, each, write).await;
            TOOLS: drive(one, 64, each, async |caller| caller.get("/tools", key, "get_order").await.map(drop)).await;
            NGINX: drive(&[nginx.address], 64, each, async |caller| caller.get("/files/tools", key, "get_order").await.map(drop)).await;
        }
        if plan.has(Suite::Peers) {
            peers::round(plan, nginx, &site, table).await?;
        }
        if plan.wants(START) {
            std::fs::write(site.path("500.yaml"), calls::tools(nginx.address, 498))?;
            let began = Instant::now();
            let third = site.serve_with(|command| command.args(["--config", "500.yaml"]))?;
            Caller::connect(third.address).await?.get("/readyz", "", "ready").await?;
            table.figure(START, began.elapsed().as_secs_f64() * 1e3);
        }
    }
    if plan.wants(WAITING) {
        table.figure(WAITING, waiting(&site.serve()?, key).await?);
    }
    if plan.only.is_empty() {
        for org in
            ["bench".to_owned()].into_iter().chain((0..orgs.len()).map(|n| format!("org-{n}")))
        {
            site.verify(&org)?;
        }
    }
    judge(table);
    peers::judge(table);
    Ok(())
}

/// The replica's peak memory while 10,000 requests wait for calls, all of which then end.
async fn waiting(replica: &Replica, key: &str) -> Result<f64> {
    let mut operator = Caller::connect(replica.address).await?;
    let mut ids = Vec::new();
    for _ in 0..100 {
        ids.push(calls::propose(&mut operator, key, "refund_order", "").await?);
    }
    let wait = async |n: usize| {
        tokio::time::sleep(Duration::from_micros(300 * n as u64)).await;
        let path = format!("/calls/{}?wait=60", ids[n % ids.len()]);
        Caller::connect(replica.address).await?.get(&path, key, calls::SUCCEEDED).await
    };
    let approve = async {
        tokio::time::sleep(Duration::from_secs(8)).await;
        for id in &ids {
            operator.post(&format!("/approvals/{id}/approve"), key, "", calls::SUCCEEDED).await?;
        }
        Ok(())
    };
    tokio::try_join!(try_join_all((0..10_000).map(wait)), approve)?;
    replica.peak_memory()
}

fn judge(table: &mut Table) {
    for (name, ours, theirs, least) in [
        ("reads ÷ the bare insert", READ, BARE, 0.6),
        ("writes ÷ the bare insert", WRITE, BARE, 0.2),
        ("reads through /mcp ÷ REST", MCP, READ, 0.5),
        ("two replicas ÷ one", REPLICAS, READ, 0.75),
        ("200 orgs ÷ one", ORGS, READ, 0.5),
        ("new users ÷ known ones", NEW_USERS, READ, 0.3),
        ("GET /tools ÷ nginx", TOOLS, NGINX, 0.5),
    ] {
        table.ratio(name, (table.rates(ours), table.rates(theirs)), AtLeast(least));
    }
    table.ratio(
        "a read's p99 ÷ its p50",
        (table.of(READ, |measured| measured.p99), table.p50s(READ)),
        AtMost(4.0),
    );
    table.ratio(
        "p50 at 1 connection ÷ the bare insert's",
        (table.p50s(READ_ALONE), table.p50s(BARE_ALONE)),
        AtMost(3.0),
    );
    for (name, most) in [(MEMORY, 64.0), (WAITING, 300.0), (START, 1000.0)] {
        table.target(name, table.figures(name), AtMost(most));
    }
}
