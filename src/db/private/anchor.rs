//! Paths that lead through an open directory.

use std::{
    fs::File,
    os::fd::{AsRawFd, OwnedFd},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

/// A name for a directory that holds, in this process and its children, while this value lives.
#[derive(Debug)]
pub struct Anchor {
    path: PathBuf,
    _open: Option<OwnedFd>,
}

impl Anchor {
    /// The directory's own name.
    pub fn direct(dir: &Path) -> Self {
        Self { path: dir.to_owned(), _open: None }
    }

    /// A short name that needs no right to the directories above `dir`. Linux only.
    pub fn through_descriptor(dir: &Path) -> Result<Self> {
        let file = File::open(dir).with_context(|| format!("cannot open {}", dir.display()))?;
        // Unlike the original, a duplicate stays open across `exec`.
        let open = nix::unistd::dup(file)?;
        let path = PathBuf::from(format!("/proc/self/fd/{}", open.as_raw_fd()));
        ensure!(
            path.is_dir(),
            "without /proc, the private PostgreSQL needs an ordinary user and a short --data-dir"
        );
        Ok(Self { path, _open: Some(open) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}
