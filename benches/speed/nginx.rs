//! The upstream: nginx, which answers 200 bytes, and serves the files that it is given.

use std::{fs, net::SocketAddr, os::unix::fs::PermissionsExt, time::Duration};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::service::{Process, free_address};

pub struct Nginx {
    pub address: SocketAddr,
    _process: Process,
    dir: TempDir,
}

impl Nginx {
    pub async fn start() -> Result<Self> {
        let dir =
            tempfile::Builder::new().permissions(fs::Permissions::from_mode(0o755)).tempdir()?;
        let (address, root) = (free_address()?, dir.path().display());
        let order = format!(
            r#"{{"id":"A-17","customer":"Ana Silva","total":120,"note":"{}"}}"#,
            "x".repeat(142)
        );
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {root}/{kind};"))
            .concat();
        let config = format!(
            "daemon off; pid {root}/pid; error_log stderr; worker_processes 1; worker_rlimit_nofile 8192; events {{ worker_connections 8192; }}
            http {{
                access_log off; keepalive_requests 100000000; client_max_body_size 0; default_type application/json;
                sendfile on; open_file_cache max=16; {temporary}
                server {{ listen {address}; location / {{ return 200 '{order}'; }} location /files/ {{ root {root}; }} }}
            }}"
        );
        fs::write(dir.path().join("nginx.conf"), config)?;
        let mut nginx = std::process::Command::new("nginx");
        let process =
            Process::spawn(nginx.args(["-e", "stderr", "-c"]).arg(dir.path().join("nginx.conf")))?;
        let listens = async {
            while tokio::net::TcpStream::connect(address).await.is_err() {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        };
        tokio::time::timeout(Duration::from_secs(10), listens)
            .await
            .context("nginx did not start")?;
        Ok(Self { address, _process: process, dir })
    }

    /// Serves `bytes` at `/files/<name>`.
    pub fn publish(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.dir.path().join("files").join(name);
        fs::create_dir_all(path.parent().context("no directory")?)?;
        Ok(fs::write(path, bytes)?)
    }
}
