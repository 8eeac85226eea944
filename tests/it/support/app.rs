//! The service with all that it needs around it.

use std::{ops::Deref, sync::Arc};

use serde_json::{Value, json};

use super::{Client, Database, Output, Postgres, Proxy, Server, Upstream, Workspace, until};

/// A service on fresh databases, with the org `acme`. It dereferences to its first replica.
pub struct TestApp {
    pub server: Server,
    /// An admin of `acme`.
    pub admin: Client,
    /// The mock at `${UPSTREAM}`.
    pub upstream: Upstream,
    /// The directory and environment of the service and of [`TestApp::run`].
    pub workspace: Workspace,
    pub master_key: String,
    pub journal_db: Database,
    pub keyring_db: Database,
    proxy: Option<Proxy>,
}

impl TestApp {
    /// Serves the YAML `config`.
    pub async fn start(config: &str) -> Self {
        Self::builder(config).start().await
    }

    pub fn builder(config: &str) -> Builder {
        let workspace = Workspace::new();
        workspace.write("countersign.yaml", config);
        Builder { workspace, args: Vec::new(), upstream: None, postgres: None, proxied: false }
    }

    /// A service's key in `acme`.
    pub async fn key(&self, roles: &[&str]) -> Client {
        self.key_with(json!({"roles": roles})).await
    }

    /// A key in `acme` that always acts as `user`.
    pub async fn user_key(&self, user: &str, roles: &[&str]) -> Client {
        self.key_with(json!({"roles": roles, "user": user})).await
    }

    /// A key in `acme`, from `{roles, user?, agent?, name?}`.
    pub async fn key_with(&self, spec: Value) -> Client {
        self.admin.create_key(spec).await
    }

    /// Creates another org, and gives its admin. [`Client::create_key`] makes more keys.
    pub async fn org(&self, name: &str) -> Client {
        self.client(&self.workspace.admin_key(name, &[]).await)
    }

    /// Starts another replica. For another environment, use [`Server::start`].
    pub async fn replica(&self) -> Server {
        Server::start(&self.workspace, &[]).await
    }

    /// Runs `countersign ARGS` with the service's configuration and databases.
    pub async fn run(&self, args: &[&str]) -> Output {
        self.workspace.run(args).await
    }

    /// Every record of `acme`, sealed, from `countersign export`. It adds none of its own.
    pub async fn records(&self) -> Vec<Value> {
        let export = self.run(&["export", "--org", "acme"]).await.success();
        let lines = export.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        lines.filter(|line| line.get("checkpoint").is_none()).collect()
    }

    /// Asserts that `acme`'s export passes `countersign verify`, and gives that export.
    pub async fn verify(&self) -> String {
        self.verify_org("acme").await
    }

    pub async fn verify_org(&self, org: &str) -> String {
        let (export, file) =
            (self.run(&["export", "--org", org]).await.success(), format!("{org}.ndjson"));
        self.workspace.write(&file, &export);
        self.run(&["verify", &file]).await.success();
        export
    }

    /// Kills the service, and tells how many rows of `table` have been read.
    pub async fn rows_read(&self, table: &str) -> i64 {
        // A connection has reported its counts by the time that it is gone.
        self.kill();
        let others = "SELECT count(*) FROM pg_stat_activity
                      WHERE datname = current_database() AND pid <> pg_backend_pid()";
        until("its connections are gone", async || self.journal_db.count(others).await == 0).await;
        let read = format!(
            "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_user_tables WHERE relname = '{table}'"
        );
        self.journal_db.count(&read).await
    }

    /// What [`Builder::proxied`] put in front of both databases.
    pub fn proxy(&self) -> &Proxy {
        self.proxy.as_ref().expect("the app was built without `proxied()`")
    }
}

impl Deref for TestApp {
    type Target = Server;

    fn deref(&self) -> &Server {
        &self.server
    }
}

#[must_use]
pub struct Builder {
    workspace: Workspace,
    args: Vec<String>,
    upstream: Option<Upstream>,
    postgres: Option<Arc<Postgres>>,
    proxied: bool,
}

impl Builder {
    pub fn env(mut self, name: &str, value: impl Into<String>) -> Self {
        self.workspace = self.workspace.env(name, value);
        self
    }

    /// Writes a file beside `countersign.yaml`.
    pub fn file(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        self.workspace.write(name, contents);
        self
    }

    /// More arguments for the first replica's `serve`, such as `--listen`.
    pub fn args(mut self, args: &[&str]) -> Self {
        self.args.extend(args.iter().map(|arg| (*arg).to_owned()));
        self
    }

    /// Uses a mock that is already scripted.
    pub fn upstream(mut self, upstream: &Upstream) -> Self {
        self.upstream = Some(upstream.clone());
        self
    }

    /// Uses this cluster in place of the shared one.
    pub fn postgres(mut self, postgres: &Arc<Postgres>) -> Self {
        self.postgres = Some(postgres.clone());
        self
    }

    /// Puts a [`Proxy`] between the service and PostgreSQL.
    pub fn proxied(mut self) -> Self {
        self.proxied = true;
        self
    }

    pub async fn start(self) -> TestApp {
        let postgres = match self.postgres {
            Some(postgres) => postgres,
            None => Postgres::shared().await,
        };
        let (journal_db, keyring_db, keygen) =
            tokio::join!(postgres.database(), postgres.database(), self.workspace.run(&["keygen"]));
        let master_key = keygen.success().trim().to_owned();
        let upstream = self.upstream.unwrap_or_else(Upstream::start);
        let proxy = self.proxied.then(|| Proxy::start(postgres.service_port));
        let port = proxy.as_ref().map_or(postgres.service_port, |proxy| proxy.port);
        let workspace = (self.workspace)
            .env("UPSTREAM", upstream.url())
            .env("DATABASE_URL", journal_db.url_at(port))
            .env("COUNTERSIGN_KEYRING_URL", keyring_db.url_at(port))
            .env("COUNTERSIGN_MASTER_KEY", &master_key);
        let admin_key = workspace.admin_key("acme", &[]).await;
        let args: Vec<_> = self.args.iter().map(String::as_str).collect();
        let server = Server::start(&workspace, &args).await;
        let admin = server.client(&admin_key);
        TestApp { server, admin, upstream, workspace, master_key, journal_db, keyring_db, proxy }
    }
}
