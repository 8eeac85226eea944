//! A server's process: started with a clean environment, and never outliving the service.

use std::{io, path::PathBuf, process::Stdio, time::Duration};

use indexmap::IndexMap;
use tokio::io::AsyncReadExt;
use tokio::process::{ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::sync::oneshot;
use tokio_util::sync::{CancellationToken, DropGuard};

/// All that a child inherits of the service's environment.
const INHERITED: [&str; 4] = ["PATH", "HOME", "LANG", "TMPDIR"];

/// Leads the child's process group, and ends the whole group once its own input closes. The kernel
/// closes that pipe however the service ends, `kill -9` included.
const WARDEN: &str = "trap '' TERM; read -r _; kill -s TERM 0; sleep 1; kill -s KILL 0";

/// How long the output of a server that has exited is still read: a grandchild may hold it open.
const LAST_WORDS: Duration = Duration::from_millis(100);

/// How much of a child's standard error explains a failure to start.
const COMPLAINT_BYTES: u64 = 2048;

/// How to start a server.
pub(super) struct Program {
    /// The executable and its arguments.
    pub argv: Vec<String>,
    /// Its environment, beside `PATH`, `HOME`, `LANG` and `TMPDIR`.
    pub env: IndexMap<String, String>,
    /// Its working directory.
    pub dir: PathBuf,
}

/// A running server.
pub(super) struct Child {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    /// The start of its standard error. Once it has seen a call, that may hold a caller's data.
    pub complaint: oneshot::Receiver<String>,
    /// Dropping it ends the server and all it has started. It is cancelled once the server exits.
    pub life: DropGuard,
}

impl Program {
    pub fn spawn(&self) -> io::Result<Child> {
        let (executable, arguments) =
            self.argv.split_first().ok_or_else(|| io::Error::other("the command is empty"))?;
        let mut warden =
            clean("/bin/sh", Stdio::null).args(["-c", WARDEN]).process_group(0).spawn()?;
        let lifeline = warden.stdin.take();
        let group = warden.id().and_then(|id| id.try_into().ok()).expect("it was not waited for");
        let mut server = clean(executable, Stdio::piped)
            .args(arguments)
            .envs(&self.env)
            .current_dir(&self.dir)
            .process_group(group)
            .spawn()?;

        let (complain, complaint) = oneshot::channel();
        tokio::spawn(drain(server.stderr.take().expect("it is piped"), complain));
        let life = CancellationToken::new();
        let child = Child {
            stdin: server.stdin.take().expect("it is piped"),
            stdout: server.stdout.take().expect("it is piped"),
            complaint,
            life: life.clone().drop_guard(),
        };
        tokio::spawn(async move {
            life.run_until_cancelled(server.wait()).await;
            drop(lifeline);
            tokio::time::sleep(LAST_WORDS).await;
            life.cancel();
            let _ = tokio::join!(server.wait(), warden.wait());
        });
        Ok(child)
    }
}

fn clean(executable: &str, output: fn() -> Stdio) -> Command {
    let inherited = INHERITED.iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
    let mut command = Command::new(executable);
    command.env_clear().envs(inherited).stdin(Stdio::piped()).stdout(output()).stderr(output());
    command
}

async fn drain(mut stderr: ChildStderr, complain: oneshot::Sender<String>) {
    let mut start = Vec::new();
    let _ = (&mut stderr).take(COMPLAINT_BYTES).read_to_end(&mut start).await;
    if start.len() as u64 == COMPLAINT_BYTES {
        // Half a secret would escape redaction, so the line that was cut is dropped.
        start.truncate(memchr::memrchr(b'\n', &start).unwrap_or(0));
    }
    let _ = complain.send(String::from_utf8_lossy(&start).trim().to_owned());
    let _ = tokio::io::copy(&mut stderr, &mut tokio::io::sink()).await;
}
