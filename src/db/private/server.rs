//! Starts and stops the one server that all commands on a data directory share.
//!
//! They agree through three file locks, which the kernel frees however their holders die:
//! `turn.lock` is held to start or stop, `users.lock` is shared by the commands that need the
//! server, and `server.lock` is inherited by each of the server's processes.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Seek, SeekFrom, Write},
    os::unix::{net::UnixStream, process::CommandExt},
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};

use super::{
    anchor::Anchor,
    cluster::{Cluster, PORT},
};

const TURN: &str = "turn.lock";
const USERS: &str = "users.lock";
const SERVER: &str = "server.lock";

/// The longest socket path that every supported system takes.
const SOCKET_PATH_BYTES: usize = 100;
/// Covers the replay of a full write-ahead log, or the last checkpoint, on a slow disk.
const PATIENCE: Duration = Duration::from_secs(600);
const POLL: Duration = Duration::from_millis(10);

/// One command's claim on the running server. The last to be dropped stops it.
#[derive(Debug)]
pub struct Server {
    home: PathBuf,
    cluster: Cluster,
    socket_dir: Anchor,
    claim: File,
}

impl Server {
    /// Creates, starts or adopts the server whose locks are in `home`.
    pub fn join(home: PathBuf, cluster: Cluster) -> Result<Self> {
        let turn = take_turn(&home)?;
        cluster.ensure_created()?;
        let socket_dir = match socket_in(cluster.dir()).as_os_str().len() {
            ..=SOCKET_PATH_BYTES => Anchor::direct(cluster.dir()),
            _ => Anchor::through_descriptor(cluster.dir())?,
        };
        let claim = open(&home.join(USERS))?;
        claim.lock_shared()?;
        drop(turn);
        let server = Self { home, cluster, socket_dir, claim };
        server.ensure_ready()?;
        Ok(server)
    }

    pub fn socket_dir(&self) -> &Path {
        self.socket_dir.path()
    }

    /// Whether any process of the server exists. A process id could have been reused.
    pub fn is_alive(&self) -> io::Result<bool> {
        Ok(!acquired(open(&self.home.join(SERVER))?.try_lock_shared())?)
    }

    /// Returns once the server takes connections, and starts it if it is gone.
    pub fn ensure_ready(&self) -> Result<()> {
        let _turn = take_turn(&self.home)?;
        wait_until("start", || Ok(self.is_ready() || !self.is_alive()?))?;
        if self.is_ready() {
            return Ok(());
        }
        let mut log = open(&self.home.join("server.log"))?;
        let start = log.seek(SeekFrom::End(0))?;
        self.spawn(&log)?;
        wait_until("start", || Ok(self.is_ready() || !self.is_alive()?))?;
        if !self.is_ready() {
            let mut said = Vec::new();
            log.seek(SeekFrom::Start(start))?;
            log.read_to_end(&mut said)?;
            bail!("PostgreSQL stopped as it started: {}", String::from_utf8_lossy(&said).trim());
        }
        Ok(())
    }

    fn spawn(&self, log: &File) -> Result<()> {
        // PostgreSQL would take a zombie, or a stranger with the old id, for a running server.
        if self.pid().is_some_and(|pid| self.pid_file_line(0) == Some(pid.to_string())) {
            let socket_lock = socket_in(self.cluster.dir()).with_added_extension("lock");
            fs::remove_file(socket_lock).ok();
            fs::remove_file(self.cluster.dir().join("postmaster.pid"))?;
        }
        let mut lock = open(&self.home.join(SERVER))?;
        lock.lock()?;
        lock.set_len(0)?;
        let (mut command, _anchor) = self.cluster.server()?;
        command.stdin(lock.try_clone()?).stdout(log.try_clone()?).stderr(log.try_clone()?);
        // In a group of its own, Ctrl-C does not stop it under a service that is still draining.
        let mut child = command.process_group(0).spawn().context("cannot run PostgreSQL")?;
        lock.write_all(child.id().to_string().as_bytes())?;
        thread::Builder::new().name("postgres-reaper".into()).spawn(move || child.wait())?;
        Ok(())
    }

    fn is_ready(&self) -> bool {
        const STATUS_LINE: usize = 7;
        self.pid_file_line(STATUS_LINE).as_deref() == Some("ready")
            && UnixStream::connect(socket_in(self.socket_dir())).is_ok()
    }

    fn pid_file_line(&self, index: usize) -> Option<String> {
        let text = fs::read_to_string(self.cluster.dir().join("postmaster.pid")).ok()?;
        Some(text.lines().nth(index)?.trim().to_owned())
    }

    /// The process that a command last started here.
    fn pid(&self) -> Option<Pid> {
        fs::read_to_string(self.home.join(SERVER)).ok()?.parse().ok().map(Pid::from_raw)
    }

    fn leave(&self) -> Result<()> {
        let _turn = take_turn(&self.home)?;
        self.claim.unlock()?;
        if acquired(self.claim.try_lock())? {
            self.claim.unlock()?;
            if let Some(pid) = self.pid()
                && self.is_alive()?
            {
                // The "fast" shutdown: it ends the sessions and writes a checkpoint.
                kill(pid, Signal::SIGINT)?;
                wait_until("stop", || Ok(!self.is_alive()?))?;
            }
        }
        Ok(())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Err(error) = self.leave() {
            tracing::warn!("cannot stop the private PostgreSQL: {error:#}");
        }
    }
}

fn socket_in(dir: &Path) -> PathBuf {
    dir.join(format!(".s.PGSQL.{PORT}"))
}

fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).append(true).create(true).open(path)
}

fn take_turn(home: &Path) -> io::Result<File> {
    let turn = open(&home.join(TURN))?;
    turn.lock()?;
    Ok(turn)
}

fn acquired(attempt: Result<(), TryLockError>) -> io::Result<bool> {
    match attempt {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

fn wait_until(verb: &str, done: impl Fn() -> io::Result<bool>) -> Result<()> {
    let deadline = Instant::now() + PATIENCE;
    while !done()? {
        ensure!(Instant::now() < deadline, "PostgreSQL did not {verb} in time; see its server.log");
        thread::sleep(POLL);
    }
    Ok(())
}
