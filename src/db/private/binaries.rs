//! Finds PostgreSQL's server programs.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail};

use super::{account::Account, download};

/// Names a directory of programs, or a mirror to download them from, in place of the search.
const SOURCE: &str = "COUNTERSIGN_POSTGRES";

const OLDEST_MAJOR: u32 = 15;

/// Where packages install servers off `PATH`: Debian, Red Hat, Alpine and Homebrew.
const PACKAGED: [&str; 5] = [
    "/usr/lib/postgresql/*/bin",
    "/usr/pgsql-*/bin",
    "/usr/libexec/postgresql*",
    "/opt/homebrew/opt/postgresql*/bin",
    "/usr/local/opt/postgresql*/bin",
];

/// A directory with a `postgres` and an `initdb` that `account` can run: the machine's own,
/// or else downloaded once. An existing cluster opens only with its own `major` version.
pub async fn locate(account: Account, major: Option<u32>) -> Result<PathBuf> {
    let usable = |dir: &Path| {
        let found = major_version(account, dir)?;
        match major {
            Some(major) if found != major => {
                bail!("it is PostgreSQL {found}, but the data was written by PostgreSQL {major}")
            }
            _ if found < OLDEST_MAJOR => {
                bail!("it is PostgreSQL {found}, and {OLDEST_MAJOR} or later is needed")
            }
            _ => Ok(()),
        }
    };
    let dir = match env::var(SOURCE).ok().filter(|source| !source.is_empty()) {
        Some(mirror) if mirror.contains("://") => download::install(&mirror).await?,
        Some(dir) => std::path::absolute(dir)?,
        None => {
            if let Some(dir) = candidates().find(|dir| usable(dir).is_ok()) {
                return Ok(dir);
            }
            if let Some(major) = major.filter(|major| *major != download::MAJOR) {
                bail!(
                    "the data was written by PostgreSQL {major}, whose server is not on this \
                     machine; install it, or name its `bin` directory in {SOURCE}"
                );
            }
            download::install(&download::default_mirror()).await?
        }
    };
    usable(&dir).with_context(|| {
        let dir = dir.display();
        format!("cannot use the PostgreSQL in {dir}; install one, or name its `bin` in {SOURCE}")
    })?;
    Ok(dir)
}

fn candidates() -> impl Iterator<Item = PathBuf> {
    let on_path: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let configured = std::iter::once_with(|| stdout(Command::new("pg_config").arg("--bindir")));
    let packaged = PACKAGED.into_iter().flat_map(|pattern| {
        let oldest_first: Vec<_> = glob::glob(pattern).into_iter().flatten().flatten().collect();
        oldest_first.into_iter().rev()
    });
    on_path
        .into_iter()
        .chain(configured.flatten().map(PathBuf::from))
        .chain(packaged)
        .filter(|dir| dir.is_absolute())
        // A link on `PATH` leads to the installation, which has the other programs too.
        .filter_map(|dir| Some(dir.join("initdb").canonicalize().ok()?.parent()?.to_owned()))
}

fn major_version(account: Account, dir: &Path) -> Result<u32> {
    // For example: postgres (PostgreSQL) 15.4 (Debian 15.4-1)
    let banner = stdout(account.command(&dir.join("postgres")).arg("--version"))?;
    let number = banner.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
    number.and_then(|digits| digits.parse().ok()).context("it does not state its version")
}

/// Runs `command` to its end. A failure carries what it printed.
pub fn stdout(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    if !output.status.success() {
        bail!("{program} failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
