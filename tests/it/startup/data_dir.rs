//! A data directory for the private PostgreSQL.

use std::{fs, path::PathBuf, process::Command};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};

use crate::support::{Client, Janitor, SHOP, Server, Upstream, Workspace};

/// A workspace with no `DATABASE_URL`. A server that a test leaves behind is stopped with it.
pub struct DataDir {
    _janitor: Janitor,
    pub workspace: Workspace,
    pub upstream: Upstream,
    pub path: PathBuf,
}

impl DataDir {
    pub fn new() -> Self {
        Self::at(Workspace::new(), "data")
    }

    pub fn at(workspace: Workspace, name: &str) -> Self {
        let upstream = Upstream::start();
        workspace.write("countersign.yaml", SHOP);
        let path = workspace.path(name);
        let pid_file = path.join("postgres/cluster/postmaster.pid");
        let script = r#"read pid <"$1" && kill -QUIT "$pid""#;
        let _janitor = Janitor::new(Command::new("sh"), script, &[pid_file.as_ref()]);
        Self { _janitor, workspace: workspace.env("UPSTREAM", upstream.url()), upstream, path }
    }

    pub fn args(&self) -> [&str; 2] {
        ["--data-dir", self.path.to_str().unwrap()]
    }

    pub async fn serve(&self) -> Server {
        Server::start(&self.workspace, &self.args()).await
    }

    /// A client that may dispatch and approve, made by a command beside the service.
    pub async fn client(&self, server: &Server) -> Client {
        let roles = ["--role", "orchestrator", "--role", "operator"];
        server.client(&self.workspace.admin_key("acme", &[&roles[..], &self.args()].concat()).await)
    }

    pub fn cluster(&self) -> PathBuf {
        self.path.join("postgres/cluster")
    }

    /// The process that PostgreSQL's own file names. A clean stop removes that file.
    pub fn postmaster(&self) -> Option<Pid> {
        let file = fs::read_to_string(self.cluster().join("postmaster.pid")).ok()?;
        Some(Pid::from_raw(file.lines().next()?.parse().ok()?))
    }

    pub fn kill_postmaster(&self) {
        kill(self.postmaster().unwrap(), Signal::SIGKILL).unwrap();
    }
}
