//! The user that PostgreSQL runs as. It refuses to run as root.

use std::{
    fs, io,
    os::unix::{
        fs::{MetadataExt, lchown},
        process::CommandExt,
    },
    path::Path,
    process::Command,
};

use anyhow::{Context, Result};
use nix::unistd::{Uid, User};

/// Whom root hands a new cluster to, best first.
const UNPRIVILEGED: [&str; 3] = ["countersign", "postgres", "nobody"];

/// The present user, or a stand-in when that is root.
#[derive(Clone, Copy, Debug)]
pub enum Account {
    Current,
    Other { uid: u32, gid: u32 },
}

impl Account {
    /// The account for the cluster at `path`, which need not exist yet.
    pub fn for_cluster(path: &Path) -> Result<Self> {
        if !Uid::effective().is_root() {
            return Ok(Self::Current);
        }
        if let Some(owner) = path.metadata().ok().filter(|owner| owner.uid() != 0) {
            return Ok(Self::Other { uid: owner.uid(), gid: owner.gid() });
        }
        let user = UNPRIVILEGED.iter().find_map(|name| User::from_name(name).ok()?).context(
            "PostgreSQL does not run as root, and there is no other user to run it as; \
             add a user named `countersign`, or set DATABASE_URL",
        )?;
        Ok(Self::Other { uid: user.uid.as_raw(), gid: user.gid.as_raw() })
    }

    /// A command that runs as this account. It gets neither our secrets nor any `PG*` setting.
    pub fn command(self, program: &Path) -> Command {
        const LIBRARIES: &str = "LD_LIBRARY_PATH";
        let mut command = Command::new(program);
        command.current_dir("/").env_clear().env("LC_ALL", "C");
        command.envs(std::env::var_os(LIBRARIES).map(|value| (LIBRARIES, value)));
        if let Self::Other { uid, gid } = self {
            command.uid(uid).gid(gid);
        }
        command
    }

    /// Gives this account `path` and all below it, unless it has `path` already.
    pub fn take(self, path: &Path) -> io::Result<()> {
        let Self::Other { uid, gid } = self else { return Ok(()) };
        let metadata = path.symlink_metadata()?;
        if metadata.uid() == uid {
            return Ok(());
        }
        if metadata.is_dir() {
            for entry in fs::read_dir(path)? {
                self.take(&entry?.path())?;
            }
        }
        lchown(path, Some(uid), Some(gid))
    }
}
