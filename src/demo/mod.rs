//! The small shop that `serve --demo` puts behind the gate.

mod shop;

use std::{
    fs,
    net::{Ipv4Addr, SocketAddr},
    path::Path,
};

use anyhow::Context;
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;

/// The shop, which serves until it is dropped.
pub struct Shop {
    address: SocketAddr,
    _server: AbortOnDropHandle<std::io::Result<()>>,
}

/// Opens the shop on loopback.
///
/// An approval is bound to its upstream's address, so the port is noted in `data_dir` and used
/// again while it is free: a pending call then survives a restart.
pub async fn start(data_dir: &Path) -> anyhow::Result<Shop> {
    let note = data_dir.join("demo.port");
    let last = fs::read_to_string(&note).ok().and_then(|port| port.trim().parse().ok());
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match bind(last.unwrap_or(0)).await {
        Ok(listener) => listener,
        Err(_) => bind(0).await.context("the demo's shop cannot listen on loopback")?,
    };
    let address = listener.local_addr()?;
    fs::write(&note, address.port().to_string())
        .with_context(|| format!("{} cannot be written", note.display()))?;
    let server = tokio::spawn(axum::serve(listener, shop::router()).into_future());
    Ok(Shop { address, _server: AbortOnDropHandle::new(server) })
}

impl Shop {
    /// The configuration, in YAML, of the shop's upstream, tools and rules.
    pub fn config(&self) -> String {
        include_str!("shop.yaml").replace("${SHOP_URL}", &format!("http://{}", self.address))
    }
}
