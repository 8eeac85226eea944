//! Throw-away PostgreSQL clusters and their databases.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
};

use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tokio::sync::OnceCell;
use uuid::Uuid;

use super::{
    Janitor,
    account::Account,
    binaries::{self, stdout},
    free_port, until,
};

/// Without fsync a cluster still survives the death of its processes, which is all a test can cause.
const SETTINGS: &str = "
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
max_connections = 500
fsync = off
jit = off
log_checkpoints = off
";

/// Few server connections, taken in turn, so that reliance on a session shows at once.
const POOLER: &str = "
[pgbouncer]
pool_mode = transaction
default_pool_size = 6
server_round_robin = 1
server_login_retry = 0.1
max_client_conn = 500
listen_addr = 127.0.0.1
unix_socket_dir =
auth_type = md5
auth_file = data/users.txt
logfile = pgbouncer.log
pidfile = pgbouncer.pid
";

/// A cluster on a loopback port. It is stopped and removed when dropped, or when the process ends.
pub struct Postgres {
    pub port: u16,
    /// Where services connect: `port`, or PgBouncer's if `COUNTERSIGN_TEST_PGBOUNCER` names that program.
    pub service_port: u16,
    /// The directory of `postgres`, `pg_dump` and the rest.
    pub bin: PathBuf,
    dir: PathBuf,
    password: String,
    account: Account,
    _janitor: Janitor,
}

impl Postgres {
    /// The cluster that the tests of this process share. Never stop or reconfigure it.
    pub async fn shared() -> Arc<Self> {
        static SHARED: OnceCell<Arc<Postgres>> = OnceCell::const_new();
        SHARED.get_or_init(Self::start).await.clone()
    }

    /// A cluster for one test to crash.
    pub async fn start() -> Arc<Self> {
        let dir = tempfile::Builder::new().prefix("countersign-pg-").tempdir().unwrap().keep();
        let account = Account::for_cluster(&dir).unwrap();
        let bin = binaries::locate(account, None).await.unwrap();
        let password = Uuid::new_v4().simple().to_string();
        fs::write(dir.join("password"), &password).unwrap();
        account.take(&dir).unwrap();
        let _janitor = Janitor::new(
            account.command(Path::new("/bin/sh")),
            r#"read pid <"$2/pgbouncer.pid" && kill -9 "$pid"
               "$1/pg_ctl" stop -D "$2/data" -m immediate; /bin/rm -rf "$2""#,
            &[bin.as_ref(), dir.as_ref()],
        );
        let port = free_port();
        let mut postgres = Self { port, service_port: port, bin, dir, password, account, _janitor };
        let mut initdb = postgres.program("initdb");
        initdb.args(["--username=postgres", "--pwfile=password", "--auth=md5", "--no-sync"]);
        stdout(initdb.args(["--encoding=UTF8", "--locale=C"])).unwrap();
        postgres.configure(&format!("{SETTINGS}port = {port}"));
        postgres.boot().await;
        if let Some(program) = std::env::var_os("COUNTERSIGN_TEST_PGBOUNCER") {
            postgres.service_port = postgres.start_pooler(program.as_ref()).await;
        }
        Arc::new(postgres)
    }

    async fn start_pooler(&self, pgbouncer: &Path) -> u16 {
        let (port, target) = (free_port(), self.port);
        self.write("users.txt", &format!(r#""postgres" "{}""#, self.password));
        let databases = format!("[databases]\n* = host=127.0.0.1 port={target}");
        self.write("pgbouncer.ini", &format!("{databases}{POOLER}listen_port = {port}\n"));
        let mut daemon = self.account.command(pgbouncer);
        stdout(daemon.current_dir(&self.dir).args(["--daemon", "data/pgbouncer.ini"])).unwrap();
        let listens = async || std::net::TcpStream::connect(("127.0.0.1", port)).is_ok();
        until("PgBouncer listens", listens).await;
        port
    }

    fn program(&self, name: &str) -> Command {
        let mut command = self.account.command(&self.bin.join(name));
        command.current_dir(&self.dir).env("PGDATA", self.dir.join("data"));
        command
    }

    async fn control(&self, args: &[&str]) {
        let mut pg_ctl = self.program("pg_ctl");
        pg_ctl.args(args).args(["--log", "server.log"]);
        let result = tokio::task::spawn_blocking(move || stdout(&mut pg_ctl)).await.unwrap();
        if let Err(error) = result {
            panic!("{error}\n{}", self.log());
        }
    }

    /// Starts a stopped cluster, and waits until it has recovered.
    pub async fn boot(&self) {
        self.control(&["start"]).await;
    }

    /// Ends every process at once, with no checkpoint.
    pub async fn crash(&self) {
        self.control(&["stop", "--mode", "immediate"]).await;
    }

    /// Adds lines to `postgresql.conf`, for the next boot.
    pub fn configure(&self, settings: &str) {
        let path = self.dir.join("data/postgresql.conf");
        writeln!(File::options().append(true).open(path).unwrap(), "{settings}").unwrap();
    }

    /// Writes a file in the data directory that only the server can read.
    pub fn write(&self, name: &str, contents: &str) {
        use std::os::unix::fs::PermissionsExt;
        let path = self.dir.join("data").join(name);
        fs::write(&path, contents).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        self.account.take(&path).unwrap();
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.dir.join("server.log")).unwrap_or_default()
    }

    /// The superuser's password.
    pub fn password(&self) -> &str {
        &self.password
    }

    fn url(&self, port: u16, database: &str) -> String {
        format!("postgres://postgres:{}@127.0.0.1:{port}/{database}?sslmode=disable", self.password)
    }

    /// Creates an empty database.
    pub async fn database(self: &Arc<Self>) -> Database {
        let name = format!("test_{}", Uuid::new_v4().simple());
        let mut admin = PgConnection::connect(&self.url(self.port, "postgres")).await.unwrap();
        let create = AssertSqlSafe(format!("CREATE DATABASE {name}"));
        sqlx::raw_sql(create).execute(&mut admin).await.unwrap();
        admin.close().await.unwrap();
        Database { name, cluster: self.clone() }
    }
}

/// A database that is dropped with this value.
pub struct Database {
    pub name: String,
    pub cluster: Arc<Postgres>,
}

impl Database {
    pub fn url(&self) -> String {
        self.url_at(self.cluster.port)
    }

    /// The URL through a proxy or pooler on `port`.
    pub fn url_at(&self, port: u16) -> String {
        self.cluster.url(port, &self.name)
    }

    /// A superuser's connection.
    pub async fn connect(&self) -> PgConnection {
        PgConnection::connect(&self.url()).await.unwrap()
    }

    /// Runs statements, and gives the number of rows that they changed.
    pub async fn execute(&self, sql: &str) -> sqlx::Result<u64> {
        let done = sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut self.connect().await).await?;
        Ok(done.rows_affected())
    }

    /// The one `bigint` that `sql` selects.
    pub async fn count(&self, sql: &str) -> i64 {
        sqlx::query_scalar(AssertSqlSafe(sql)).fetch_one(&mut self.connect().await).await.unwrap()
    }

    /// `pg_dump`'s SQL. Binary columns are in escape format, so clear text in them can be found.
    pub async fn dump(&self) -> String {
        let mut dump = self.cluster.program("pg_dump");
        dump.env("PGOPTIONS", "-c bytea_output=escape").args(["--no-owner", &self.url()]);
        tokio::task::spawn_blocking(move || stdout(&mut dump)).await.unwrap().unwrap() + "\n"
    }

    /// Replaces the database with a [`Database::dump`], cutting its connections.
    pub async fn restore(&self, dump: &str) {
        let (name, admin) = (&self.name, self.cluster.url(self.cluster.port, "postgres"));
        let script = format!("{name}.sql");
        let recreate = format!("DROP DATABASE {name} (FORCE);\nCREATE DATABASE {name};");
        let path = self.cluster.dir.join(&script);
        fs::write(&path, format!("{recreate}\n\\connect {name}\n{dump}")).unwrap();
        self.cluster.account.take(&path).unwrap();
        let mut psql = self.cluster.program("psql");
        psql.args(["--no-psqlrc", "--set=ON_ERROR_STOP=1", "--file", &script, &admin]);
        tokio::task::spawn_blocking(move || stdout(&mut psql)).await.unwrap().unwrap();
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        let mut dropdb = self.cluster.program("dropdb");
        let admin = self.cluster.url(self.cluster.port, "postgres");
        dropdb.args(["--force", "--maintenance-db", &admin, &self.name]);
        std::thread::spawn(move || dropdb.output());
    }
}
