//! Restate, DBOS and LangGraph, on the same upstream and the same PostgreSQL server.

use std::{
    fs,
    net::SocketAddr,
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, ensure};

use crate::{
    Plan,
    load::{Caller, Measured, Until, drive},
    nginx::Nginx,
    service::{Process, Site, free_address, output},
    table::{
        Bound::{AtLeast, AtMost},
        Table,
    },
    targets::{READ, READ_ALONE, WRITE},
};

const SCRIPTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers");
/// Each peer is given the better of these.
const CALLERS: [usize; 2] = [8, 64];
const RESTATE: &str = "Restate, one durable step";
const DBOS_READ: &str = "DBOS, one durable step";
const DBOS_WRITE: &str = "DBOS, wait, send, step";
const LANGGRAPH: &str = "LangGraph, interrupt, resume, tool";

/// Measures each peer once. None of them runs while anything else is measured.
pub async fn round(plan: &Plan, nginx: &Nginx, site: &Site, table: &mut Table) -> Result<()> {
    let interfaces = fs::read_to_string("/proc/net/route")?.lines().count();
    ensure!(interfaces <= 1, "the peers run only where there is no network: use benches/run");
    let upstream = format!("http://{}", nginx.address);
    let mut record = async |name: &str,
                            measure: &mut dyn FnMut(
        usize,
    )
        -> futures_util::future::LocalBoxFuture<
        'static,
        Result<Measured>,
    >| {
        table.load(&format!("{name}, 1 caller"), measure(1).await?);
        let (few, many) = (measure(CALLERS[0]).await?, measure(CALLERS[1]).await?);
        table.load(name, if few.rate > many.rate { few } else { many });
        anyhow::Ok(())
    };

    let (ingress, running) = restate(&upstream).await?;
    let each = plan.each;
    record(RESTATE, &mut |callers| Box::pin(drive_restate(ingress, callers, each))).await?;
    drop(running);

    for (name, work) in
        [(DBOS_READ, "dbos-read"), (DBOS_WRITE, "dbos-write"), (LANGGRAPH, "langgraph-write")]
    {
        site.sql("CREATE DATABASE peer")?;
        let database =
            format!("postgresql://countersign@/peer?host={}", site.socket_dir().display());
        let mut in_process = |callers: usize| -> futures_util::future::LocalBoxFuture<'static, _> {
            let mut python = Command::new("python");
            python.arg(format!("{SCRIPTS}/in_process.py")).args([work, &database, &upstream]);
            python.args([callers.to_string(), each.as_secs_f64().to_string()]);
            Box::pin(async move { Ok(serde_json::from_str(&output(&mut python)?)?) })
        };
        record(name, &mut in_process).await?;
        site.sql("DROP DATABASE peer WITH (FORCE)")?;
    }
    Ok(())
}

async fn drive_restate(ingress: SocketAddr, callers: usize, each: Duration) -> Result<Measured> {
    let read = async |caller: &mut Caller| {
        caller
            .post("/shop/read", "", format!(r#""A-{}""#, rand::random::<u32>()), "Ana Silva")
            .await
            .map(drop)
    };
    drive(&[ingress], callers, Until::Elapsed(Duration::from_secs(2)), read).await?;
    drive(&[ingress], callers, Until::Elapsed(each), read).await
}

/// Its ingress, and what stops it when dropped.
async fn restate(upstream: &str) -> Result<(SocketAddr, impl Sized + use<>)> {
    let (dir, ingress, admin, port) =
        (tempfile::tempdir()?, free_address()?, free_address()?, free_address()?.port());
    let mut node = Command::new("node");
    node.arg(format!("{SCRIPTS}/restate.cjs"))
        .args([upstream, &port.to_string()])
        .env("RESTATE_LOGGING", "ERROR");
    let handler = Process::spawn(node.stdout(Stdio::null()).stderr(Stdio::null()))?;
    // The binary itself: the package's launcher would not pass a signal on.
    let modules = std::env::var("NODE_PATH").context("NODE_PATH is not set: use benches/run")?;
    let binary = glob::glob(&format!("{modules}/@restatedev/restate-server-*/bin/restate-server"))?
        .next()
        .context("Restate is not installed")??;
    let mut server = Command::new(binary);
    server.current_dir(dir.path()).stdout(Stdio::null()).stderr(Stdio::null()).envs([
        ("RESTATE_DEFAULT_NUM_PARTITIONS", "2".to_owned()),
        ("RESTATE_DISABLE_TELEMETRY", "true".to_owned()),
        ("RESTATE_LOG_FILTER", "error".to_owned()),
        ("RESTATE_INGRESS__BIND_ADDRESS", ingress.to_string()),
        ("RESTATE_ADMIN__BIND_ADDRESS", admin.to_string()),
    ]);
    let server = Process::spawn(&mut server)?;
    let register = async || {
        Caller::connect(admin)
            .await?
            .post("/deployments", "", format!(r#"{{"uri":"http://127.0.0.1:{port}"}}"#), "shop")
            .await?;
        Caller::connect(ingress).await?.post("/shop/read", "", r#""A-1""#, "Ana Silva").await
    };
    let ready = async {
        while register().await.is_err() {
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), ready).await.context("Restate did not start")?;
    Ok((ingress, (server, handler, dir)))
}

pub fn judge(table: &mut Table) {
    let best = |one: Vec<f64>, other: Vec<f64>, pick: fn(f64, f64) -> f64| {
        one.into_iter().zip(other).map(|(a, b)| pick(a, b)).collect()
    };
    let alone = |name: &str| table.p50s(&format!("{name}, 1 caller"));
    let reads = (table.rates(READ), best(table.rates(RESTATE), table.rates(DBOS_READ), f64::max));
    let writes =
        (table.rates(WRITE), best(table.rates(DBOS_WRITE), table.rates(LANGGRAPH), f64::max));
    let latency = (table.p50s(READ_ALONE), best(alone(RESTATE), alone(DBOS_READ), f64::min));
    table.ratio("reads ÷ the fastest peer's", reads, AtLeast(10.0));
    table.ratio("writes ÷ the fastest peer's approval cycle", writes, AtLeast(20.0));
    table.ratio("p50 at 1 connection ÷ the fastest peer's", latency, AtMost(0.25));
}
