//! The service under its default settings, on its private PostgreSQL.

use std::{
    fs,
    io::{BufRead, BufReader},
    net::{SocketAddr, TcpListener},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use nix::{
    sys::{
        resource::{Resource, getrlimit, setrlimit},
        signal::{Signal, kill},
    },
    unistd::Pid,
};
use tempfile::TempDir;

use crate::load::Measured;

/// A child that is asked to stop, and awaited, when it is dropped.
pub struct Process(Child);

impl Process {
    pub fn spawn(command: &mut Command) -> Result<Self> {
        command
            .spawn()
            .map(Self)
            .with_context(|| format!("cannot run {}", command.get_program().display()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        kill(Pid::from_raw(self.0.id().cast_signed()), Signal::SIGTERM).ok();
        self.0.wait().ok();
    }
}

pub fn free_address() -> Result<SocketAddr> {
    Ok(TcpListener::bind("127.0.0.1:0")?.local_addr()?)
}

pub fn raise_file_limit() -> Result<()> {
    let (_, most) = getrlimit(Resource::RLIMIT_NOFILE)?;
    Ok(setrlimit(Resource::RLIMIT_NOFILE, most, most)?)
}

/// What a command that must succeed printed.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let (stdout, stderr) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    ensure!(output.status.success(), "{command:?} failed: {stdout}{stderr}");
    Ok(stdout.trim().to_owned())
}

/// The milliseconds that a command takes.
pub fn timed(command: &mut Command) -> Result<f64> {
    let began = Instant::now();
    output(command)?;
    Ok(began.elapsed().as_secs_f64() * 1e3)
}

/// A directory with a configuration and a data directory.
#[derive(Clone)]
pub struct Site(Arc<TempDir>);

pub struct Replica {
    pub address: SocketAddr,
    process: Process,
    pub site: Site,
}

impl Site {
    pub fn new(config: &str) -> Result<Self> {
        let site = Self(Arc::new(tempfile::tempdir()?));
        fs::write(site.path("countersign.yaml"), config)?;
        Ok(site)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_countersign"));
        command
            .args(args)
            .current_dir(self.0.path())
            .env_remove("DATABASE_URL")
            .env_remove("RUST_LOG");
        command
    }

    pub fn serve(&self) -> Result<Replica> {
        self.serve_with(|command| command)
    }

    /// Its log goes to a file, as it would in production.
    pub fn serve_with(&self, adjust: impl FnOnce(&mut Command) -> &mut Command) -> Result<Replica> {
        let log = fs::File::options().create(true).append(true).open(self.path("service.log"))?;
        let mut command = self.command(&["serve", "--listen", "127.0.0.1:0"]);
        let mut process = Process::spawn(adjust(command.stdout(Stdio::piped()).stderr(log)))?;
        let mut line = String::new();
        BufReader::new(process.0.stdout.as_mut().context("no stdout")?).read_line(&mut line)?;
        let failed = || {
            format!(
                "the service did not start: {}",
                fs::read_to_string(self.path("service.log")).unwrap_or_default()
            )
        };
        Ok(Replica {
            address: line.trim().rsplit_once("http://").with_context(failed)?.1.parse()?,
            process,
            site: self.clone(),
        })
    }

    /// A key with every role that the benchmark uses.
    pub fn key(&self, org: &str, more: &[&str]) -> Result<String> {
        output(
            self.command(&[
                "keys",
                "create",
                "--org",
                org,
                "--name",
                "bench",
                "--role",
                "orchestrator,operator,auditor,admin",
            ])
            .args(more),
        )
    }

    /// The directory of PostgreSQL's socket.
    pub fn socket_dir(&self) -> PathBuf {
        self.path(".countersign/postgres/cluster")
    }

    /// One of PostgreSQL's own clients, pointed at the journal's database.
    pub fn postgres(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env("PGHOST", self.socket_dir())
            .env("PGUSER", "countersign")
            .env("PGDATABASE", "journal");
        command.current_dir(self.0.path());
        command
    }

    pub fn sql(&self, sql: &str) -> Result<String> {
        output(self.postgres("psql").args(["-XAtqc", sql]))
    }

    /// One prepared 600-byte INSERT per commit, into a table with two indexes, by pgbench.
    pub fn bare_insert(&self, callers: usize, span: Duration) -> Result<Measured> {
        self.sql("CREATE TABLE IF NOT EXISTS bare (id bigserial PRIMARY KEY, run integer, body text); CREATE INDEX IF NOT EXISTS bare_run ON bare (run)")?;
        fs::write(
            self.path("bare.sql"),
            format!(
                "\\set run random(1, 1000000)\nINSERT INTO bare (run, body) VALUES (:run, '{}');\n",
                "x".repeat(600)
            ),
        )?;
        let (logs, seconds) = (tempfile::tempdir()?, span.as_secs().max(1));
        let mut pgbench = self.postgres("pgbench");
        pgbench.args([
            "-n",
            "-M",
            "prepared",
            "-f",
            "bare.sql",
            "-c",
            &callers.to_string(),
            "-T",
            &seconds.to_string(),
            "-l",
            "--log-prefix",
        ]);
        let report = output(pgbench.arg(logs.path().join("log")))?;
        let mut latencies = Vec::new();
        for log in fs::read_dir(logs.path())? {
            let micros =
                |line: &str| line.split(' ').nth(2)?.parse().ok().map(Duration::from_micros);
            latencies.extend(fs::read_to_string(log?.path())?.lines().filter_map(micros));
        }
        // Its own figure leaves out the time to connect.
        let rate = report
            .split("tps = ")
            .nth(1)
            .and_then(|rest| rest.split(' ').next())
            .context("pgbench gave no rate")?
            .parse()?;
        Ok(Measured { rate, ..Measured::new(latencies, Duration::from_secs(seconds))? })
    }

    /// Exports an org's journal to `export.ndjson`, and checks it. Gives the milliseconds of each.
    pub fn verify(&self, org: &str) -> Result<(f64, f64)> {
        let export = timed(
            self.command(&["export", "--org", org])
                .stdout(fs::File::create(self.path("export.ndjson"))?),
        )?;
        Ok((export, timed(&mut self.command(&["verify", "export.ndjson"]))?))
    }
}

impl Replica {
    /// The most that it has had resident, in MB.
    pub fn peak_memory(&self) -> Result<f64> {
        self.memory_field("VmHWM:")
    }

    /// What it has resident now, in MB.
    pub fn memory(&self) -> Result<f64> {
        self.memory_field("VmRSS:")
    }

    fn memory_field(&self, name: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.0.id()))?;
        let kibibytes = status.lines().find_map(|line| {
            line.strip_prefix(name)?.split_whitespace().next()?.parse::<f64>().ok()
        });
        Ok(kibibytes.context("no memory figure")? * 1024.0 / 1e6)
    }
}
