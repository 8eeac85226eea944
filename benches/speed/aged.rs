//! A service with millions of records and 100,000 pending calls, interleaved with a young one.

use std::{fs, process::Command, time::Duration};

use anyhow::Result;

use crate::{
    Plan, calls,
    load::{Caller, Until, drive, field},
    nginx::Nginx,
    service::{Replica, Site, output, timed},
    table::{
        Bound::{AtLeast, AtMost},
        Table,
    },
};

const BRIEFLY: Until = Until::Elapsed(Duration::from_millis(300));
const PENDING: u64 = 100_000;
const RULE: &str = "rules: [{ when: has(input.note), approvers: requester }]";
/// Each gives a full page, or the same few items, on both services.
const LISTS: [&str; 9] = [
    "/approvals",
    "/calls?status=pending",
    "/calls?status=in_doubt",
    "/calls?tool=refund_order",
    "/calls?user=marked",
    "/journal",
    "/journal?run=marked",
    "/journal?kind=ConfirmationIssued",
    "/runs",
];

struct Subject {
    name: &'static str,
    replica: Replica,
    key: String,
}

impl Subject {
    /// The oldest pending calls, `theirs`, are ones that the key may not decide.
    async fn new(name: &'static str, nginx: &Nginx, theirs: u64, ours: u64) -> Result<Self> {
        let replica = Site::new(&(calls::tools(nginx.address, 0) + RULE))?.serve()?;
        let key = replica.site.key("bench", &[])?;
        for (count, more) in [(theirs, r#","note":"theirs""#), (ours, "")] {
            let propose = async |caller: &mut Caller| {
                calls::propose(caller, &key, "refund_order", more).await.map(drop)
            };
            drive(&[replica.address], 64, Until::Done(count), propose).await?;
        }
        let mut caller = Caller::connect(replica.address).await?;
        for n in 1..=20 {
            let body = format!(
                r#"{{"tool":"refund_order","input":{{"id":"A","amount":{n}}},"user":"marked","run":"marked"}}"#
            );
            field(&caller.post("/dispatch", &key, body, calls::PENDING).await?, "/id")?;
        }
        Ok(Self { name, replica, key })
    }

    async fn read(&self, until: Until) -> Result<crate::load::Measured> {
        drive(&[self.replica.address], 64, until, async |caller| {
            calls::read(caller, &self.key).await
        })
        .await
    }
}

pub async fn run(plan: &Plan, nginx: &Nginx, table: &mut Table) -> Result<()> {
    let young = Subject::new("young", nginx, 1, 100).await?;
    let aged = Subject::new("aged", nginx, PENDING / 2, PENDING / 2).await?;
    young.read(Until::Done(5_000)).await?;
    for part in 1..=5 {
        aged.read(Until::Done(plan.records / 10)).await?;
        table.figure(
            &format!("memory after {part} fifths of the records, MB"),
            aged.replica.memory()?,
        );
    }
    let site = &aged.replica.site;
    let bytes: f64 = site.sql("SELECT pg_database_size('journal') / size FROM orgs")?.parse()?;
    table.figure("bytes on disk for each record", bytes);

    for path in LISTS {
        for Subject { name, replica, key } in (0..plan.rounds).flat_map(|_| [&young, &aged]) {
            let list =
                async |caller: &mut Caller| caller.get(path, key, r#""next":"#).await.map(drop);
            table.load(
                &format!("GET {path}, {name}"),
                drive(&[replica.address], 1, BRIEFLY, list).await?,
            );
        }
        let p50s =
            (table.p50s(&format!("GET {path}, aged")), table.p50s(&format!("GET {path}, young")));
        table.ratio(&format!("GET {path}, aged ÷ young"), p50s, AtMost(2.0));
    }
    for Subject { name, replica, key } in (0..plan.rounds).flat_map(|_| [&young, &aged]) {
        let inbox = crate::inbox::Session::open(replica.address, key).await?;
        let queue =
            drive(&[replica.address], 1, BRIEFLY, async |caller| inbox.queue(caller).await).await?;
        table.load(&format!("the inbox's queue, {name}"), queue);
    }
    let p50s = (table.p50s("the inbox's queue, aged"), table.p50s("the inbox's queue, young"));
    table.ratio("the inbox's queue, aged ÷ young", p50s, AtMost(2.0));
    for subject in (0..plan.rounds).flat_map(|_| [&young, &aged]) {
        subject.replica.site.sql("CHECKPOINT")?;
        // Just after a checkpoint, every page that is touched is logged whole.
        subject.read(Until::Elapsed(plan.each)).await?;
        table.load(
            &format!("read, {}", subject.name),
            subject.read(Until::Elapsed(plan.each)).await?,
        );
    }
    table.ratio(
        "reads, aged ÷ young",
        (table.rates("read, aged"), table.rates("read, young")),
        AtLeast(0.8),
    );

    for _ in 0..plan.rounds {
        let copy = "COPY (SELECT convert_from(record, 'UTF8') FROM journal) TO STDOUT";
        table.figure(
            "COPY TO, ms",
            timed(
                site.postgres("psql")
                    .args(["-Xqc", copy])
                    .stdout(fs::File::create(site.path("export.ndjson"))?),
            )?,
        );
        let (export, verify) = site.verify("bench")?;
        table.figure("export, ms", export);
        table.figure("verify, ms", verify);
        table.figure(
            "openssl dgst -sha256, ms",
            timed(
                Command::new("openssl").args(["dgst", "-sha256"]).arg(site.path("export.ndjson")),
            )?,
        );
    }
    table.ratio(
        "export ÷ COPY TO",
        (table.figures("export, ms"), table.figures("COPY TO, ms")),
        AtMost(3.0),
    );
    table.ratio(
        "verify ÷ openssl",
        (table.figures("verify, ms"), table.figures("openssl dgst -sha256, ms")),
        AtMost(5.0),
    );
    for args in [&["export", "--org", "bench"][..], &["verify", "export.ndjson"]] {
        let (mut time, report) = (Command::new("time"), site.path("peak"));
        time.args(["-f", "%M", "-o"])
            .arg(&report)
            .arg(site.command(args).get_program())
            .args(args)
            .current_dir(site.path(""));
        output(time.env_remove("DATABASE_URL").stdout(std::process::Stdio::null()))?;
        let kibibytes: f64 = fs::read_to_string(report)?.trim().parse()?;
        table.target(
            &format!("peak memory of {}, MB", args[0]),
            vec![kibibytes * 1024.0 / 1e6],
            AtMost(64.0),
        );
    }
    Ok(())
}
