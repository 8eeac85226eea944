//! A running `countersign serve`.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::{Child, ExitStatus},
    sync::Arc,
};

use nix::{
    sys::{
        signal::{Signal, kill},
        wait::{WaitPidFlag, waitpid},
    },
    unistd::Pid,
};
use parking_lot::Mutex;
use serde_json::Value;
use uuid::Uuid;

use super::{Client, Janitor, Workspace, eventually, until};

/// One replica. It is killed when dropped, and shows the end of its log if the test is failing.
pub struct Server {
    process: Mutex<Option<(Child, Janitor)>>,
    /// Shared with its clients, which thereby follow it across restarts.
    url: Arc<Mutex<String>>,
    args: Vec<String>,
    output: PathBuf,
    workspace: Workspace,
}

impl Server {
    /// Runs `serve ARGS`, on any port unless they name one, and waits until it listens.
    pub async fn start(workspace: &Workspace, args: &[&str]) -> Self {
        let any_port: &[&str] =
            if args.contains(&"--listen") { &[] } else { &["--listen", "127.0.0.1:0"] };
        let server = Self {
            process: Mutex::new(None),
            url: Arc::default(),
            args: [&["serve"], any_port, args].concat().into_iter().map(str::to_owned).collect(),
            output: workspace.path(&format!("serve-{}", Uuid::new_v4())),
            workspace: workspace.clone(),
        };
        server.restart().await;
        server
    }

    /// Starts it again, after `kill -9` if it still runs. The log goes on.
    pub async fn restart(&self) {
        self.kill();
        let log = File::options().create(true).append(true).open(self.output.with_extension("log"));
        let mut command = self.workspace.command(&[]);
        command.args(&self.args).stdout(File::create(&self.output).unwrap()).stderr(log.unwrap());
        let child = command.spawn().unwrap();
        let janitor = Janitor::for_process(child.id());
        *self.process.lock() = Some((child, janitor));
        let url = eventually("the service listens", async || {
            assert_eq!(self.exit_status(), None, "the service did not start");
            let stdout = self.stdout();
            let line = stdout.split_once("countersign listening on ")?.1.split_once('\n')?.0;
            Some(line.to_owned())
        });
        *self.url.lock() = url.await;
    }

    /// `http://127.0.0.1:PORT`
    pub fn url(&self) -> String {
        self.url.lock().clone()
    }

    /// `127.0.0.1:PORT`
    pub fn address(&self) -> String {
        self.url().replace("http://", "")
    }

    /// A client with no credential.
    pub fn anonymous(&self) -> Client {
        Client::new(self.url.clone())
    }

    /// A client that sends `key` as its bearer token.
    pub fn client(&self, key: &str) -> Client {
        self.anonymous().with_key(key)
    }

    pub fn pid(&self) -> u32 {
        self.process.lock().as_ref().expect("the service is not running").0.id()
    }

    pub fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.pid() as i32), signal).unwrap();
    }

    /// `kill -9`. The process is gone when this returns.
    pub fn kill(&self) {
        if let Some((mut child, janitor)) = self.process.lock().take() {
            child.kill().unwrap();
            janitor.dismiss();
            child.wait().unwrap();
        }
    }

    /// SIGSTOP. Every thread has stopped when this returns.
    pub fn pause(&self) {
        self.signal(Signal::SIGSTOP);
        waitpid(Pid::from_raw(self.pid() as i32), Some(WaitPidFlag::WUNTRACED)).unwrap();
    }

    /// SIGCONT
    pub fn resume(&self) {
        self.signal(Signal::SIGCONT);
    }

    /// SIGHUP
    pub fn reload(&self) {
        self.signal(Signal::SIGHUP);
    }

    /// SIGTERM, and waits for the exit.
    pub async fn terminate(&self) -> ExitStatus {
        self.signal(Signal::SIGTERM);
        self.exited().await
    }

    pub async fn exited(&self) -> ExitStatus {
        eventually("the service exits", async || self.exit_status()).await
    }

    /// How it exited, if it has. It tells that once.
    pub fn exit_status(&self) -> Option<ExitStatus> {
        let mut process = self.process.lock();
        let status = process.as_mut()?.0.try_wait().unwrap()?;
        process.take()?.1.dismiss();
        Some(status)
    }

    pub fn stdout(&self) -> String {
        fs::read_to_string(&self.output).unwrap()
    }

    /// All that it has written to standard error.
    pub fn logs(&self) -> String {
        let bytes = fs::read(self.output.with_extension("log")).unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// The log's lines that are JSON.
    pub fn log_lines(&self) -> Vec<Value> {
        self.logs().lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    /// Waits until the log contains `text`.
    pub async fn logged(&self, text: &str) {
        until(&format!("the log says {text:?}"), async || self.logs().contains(text)).await;
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            let logs = self.logs();
            let lines: Vec<_> = logs.lines().collect();
            let tail = lines[lines.len().saturating_sub(20)..].join("\n");
            eprintln!("--- the end of the log of {}\n{tail}", self.url());
        }
    }
}
