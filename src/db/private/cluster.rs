//! The database's files, and the programs that create and open them.

use std::{
    fs::{self, File},
    io::{Seek, Write},
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use super::{account::Account, anchor::Anchor, binaries};

pub const ROLE: &str = "countersign";
pub const JOURNAL: &str = "journal";
pub const KEYRING: &str = "keyring";
pub const PORT: u16 = 5432;

/// Passed at every start, so no edit to a file turns them off. The socket is in the cluster's
/// own directory, which only its owner can enter: that is why it needs no password.
const FIXED: [&str; 6] = [
    "listen_addresses=",
    "unix_socket_directories=.",
    "unix_socket_permissions=0700",
    "fsync=on",
    "synchronous_commit=on",
    "full_page_writes=on",
];

/// Written once to `postgresql.conf`, where an operator may change them.
const TUNING: &str = "
# Countersign: many small commits, and few checkpoints.
max_connections = 200
shared_buffers = 256MB
wal_buffers = 16MB
max_wal_size = 2GB
min_wal_size = 1GB # filling a new segment with zeros stalls every commit
checkpoint_timeout = 15min
random_page_cost = 1.1
jit = off
log_checkpoints = off
log_error_verbosity = terse
log_min_error_statement = panic
";

/// A cluster directory, with the programs and the account that fit it.
#[derive(Debug)]
pub struct Cluster {
    dir: PathBuf,
    bin: PathBuf,
    account: Account,
}

impl Cluster {
    /// Finds what is needed to run the cluster at `dir`, or to create one there.
    pub async fn at(dir: PathBuf) -> Result<Self> {
        let account = Account::for_cluster(&dir)?;
        let major = fs::read_to_string(dir.join("PG_VERSION")).ok();
        let major = major.and_then(|major| major.trim().parse().ok());
        Ok(Self { bin: binaries::locate(account, major).await?, dir, account })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Creates the cluster if there is none. It is built aside, so a crash leaves no half of one.
    pub fn ensure_created(&self) -> Result<()> {
        if self.dir.exists() {
            // A copy that root has made belongs to root.
            return Ok(self.account.take(&self.dir)?);
        }
        let draft = self.dir.with_extension("new");
        if draft.exists() {
            fs::remove_dir_all(&draft)?;
        }
        fs::DirBuilder::new().mode(0o700).create(&draft)?;
        self.account.take(&draft)?;
        let anchor = self.reach(&draft)?;

        let mut initdb = self.account.command(&self.bin.join("initdb"));
        initdb.arg("-D").arg(anchor.path()).args(["--username", ROLE, "--data-checksums"]);
        initdb.args(["--auth-local=trust", "--auth-host=reject", "--encoding=UTF8", "--locale=C"]);
        binaries::stdout(&mut initdb)?;

        let mut settings = File::options().append(true).open(draft.join("postgresql.conf"))?;
        settings.write_all(TUNING.as_bytes())?;
        settings.sync_all()?;

        let mut script = tempfile::tempfile_in(&draft)?;
        writeln!(script, "CREATE DATABASE {JOURNAL}\nCREATE DATABASE {KEYRING}")?;
        script.rewind()?;
        let mut single = self.account.command(&self.bin.join("postgres"));
        single.args(["--single", "-c", "exit_on_error=on", "-D"]).arg(anchor.path());
        binaries::stdout(single.arg("postgres").stdin(script))?;

        fs::rename(&draft, &self.dir)?;
        let parent = self.dir.parent().context("the cluster has no parent directory")?;
        Ok(File::open(parent)?.sync_all()?)
    }

    /// The command that runs the server. The anchor must live until that is spawned.
    pub fn server(&self) -> Result<(Command, Anchor)> {
        let anchor = self.reach(&self.dir)?;
        let mut postgres = self.account.command(&self.bin.join("postgres"));
        postgres.arg("-D").arg(anchor.path()).args(["-p", &PORT.to_string()]);
        postgres.args(FIXED.into_iter().flat_map(|setting| ["-c", setting]));
        Ok((postgres, anchor))
    }

    /// Root's stand-in is let into `dir` alone: nothing above it is opened up.
    fn reach(&self, dir: &Path) -> Result<Anchor> {
        match self.account {
            Account::Current => Ok(Anchor::direct(dir)),
            Account::Other { .. } => Anchor::through_descriptor(dir),
        }
    }
}
