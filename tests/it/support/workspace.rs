//! A directory and an environment to run the binary in.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::Arc,
};

use tempfile::TempDir;

use super::PATIENCE;

/// What the binary may inherit. A developer's `DATABASE_URL` or proxy must not reach it.
const INHERITED: [&str; 6] =
    ["PATH", "HOME", "TMPDIR", "LD_LIBRARY_PATH", "COUNTERSIGN_POSTGRES", "LLVM_PROFILE_FILE"];

/// A temporary working directory. Clones share it, but each has its own environment.
#[derive(Clone)]
pub struct Workspace {
    dir: Arc<TempDir>,
    env: BTreeMap<String, String>,
    binary: PathBuf,
    user: Option<(u32, u32)>,
}

impl Workspace {
    /// An empty directory with no database. `COUNTERSIGN_TEST_BINARY` names another build to run.
    pub fn new() -> Self {
        let inherited = |name: &str| Some((name.to_owned(), std::env::var(name).ok()?));
        let binary = std::env::var_os("COUNTERSIGN_TEST_BINARY");
        let binary = binary.unwrap_or_else(|| env!("CARGO_BIN_EXE_countersign").into());
        Self {
            dir: Arc::new(tempfile::Builder::new().prefix("countersign-").tempdir().unwrap()),
            env: INHERITED.into_iter().filter_map(inherited).collect(),
            binary: std::path::absolute(binary).unwrap(),
            user: None,
        }
    }

    pub fn env(mut self, name: &str, value: impl Into<String>) -> Self {
        self.env.insert(name.to_owned(), value.into());
        self
    }

    pub fn without_env(mut self, name: &str) -> Self {
        self.env.remove(name);
        self
    }

    /// Runs another program in place of `countersign`.
    pub fn binary(mut self, path: impl Into<PathBuf>) -> Self {
        self.binary = path.into();
        self
    }

    /// Under root, hands the directory and a copy of the binary to `nobody`, who then runs it.
    pub fn unprivileged(mut self) -> Self {
        if nix::unistd::geteuid().is_root() {
            let user = nix::unistd::User::from_name("nobody").unwrap().unwrap();
            nix::unistd::chown(self.dir(), Some(user.uid), Some(user.gid)).unwrap();
            fs::copy(&self.binary, self.path("countersign")).unwrap();
            self.binary = self.path("countersign");
            self.user = Some((user.uid.as_raw(), user.gid.as_raw()));
        }
        self
    }

    pub fn dir(&self) -> &Path {
        self.dir.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir().join(name)
    }

    /// Writes a file, and the directories above it. The configuration is `countersign.yaml`.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn command(&self, args: &[&str]) -> Command {
        use std::os::unix::process::CommandExt;
        let mut command = Command::new(&self.binary);
        command.args(args).current_dir(self.dir()).env_clear().envs(&self.env);
        command.stdin(Stdio::null());
        if let Some((uid, gid)) = self.user {
            command.uid(uid).gid(gid);
        }
        command
    }

    /// Runs `countersign ARGS` to its end.
    pub async fn run(&self, args: &[&str]) -> Output {
        let mut command = tokio::process::Command::from(self.command(args));
        let output = tokio::time::timeout(PATIENCE, command.kill_on_drop(true).output()).await;
        let output = output.unwrap_or_else(|_| panic!("{args:?} did not end")).unwrap();
        Output {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// A new admin key, by `keys create`, which also creates the org.
    pub async fn admin_key(&self, org: &str, more_args: &[&str]) -> String {
        let args = ["keys", "create", "--org", org, "--name", "first", "--role", "admin"];
        self.run(&[&args, more_args].concat()).await.success().trim().to_owned()
    }
}

/// How a command ended.
#[derive(Debug)]
pub struct Output {
    /// None if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    /// The standard output of a command that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.code, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// The standard error of a command that must have failed, and not by a panic.
    #[track_caller]
    pub fn failure(self) -> String {
        assert!(matches!(self.code, Some(1 | 2)), "{self:#?}");
        self.stderr
    }
}
