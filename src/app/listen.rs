//! Accepts connections until the service stops, then lets their requests finish.

use std::{io, net::SocketAddr, pin::pin, time::Duration};

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio_io_timeout::TimeoutWriter;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

/// How long a connection may stay idle, or take over a request's head.
const HEAD_TIMEOUT: Duration = Duration::from_secs(75);
/// How long a client may leave an answer unread, which holds that answer in memory.
const SEND_TIMEOUT: Duration = Duration::from_secs(60);
/// How long the rest of a refused request is read, so that its sender gets the refusal.
const LINGER: Duration = Duration::from_secs(10);
const BACKLOG: u32 = 8192;
/// Bounds a request's head, and what one connection buffers.
const BUFFER_BYTES: usize = 64 << 10;

pub(super) fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    // Each waiting request is a socket, and the usual soft limit is 1,024.
    getrlimit(Resource::RLIMIT_NOFILE)
        .and_then(|(_, most)| setrlimit(Resource::RLIMIT_NOFILE, most, most))
        .ok();
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.set_nodelay(true)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub(super) async fn serve(listener: TcpListener, router: Router, stopping: CancellationToken) {
    let connections = TaskTracker::new();
    while let Some(accepted) = stopping.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok((stream, _)) => {
                connections.spawn(converse(stream, router.clone(), stopping.child_token()));
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
    drop(listener);
    connections.close();
    connections.wait().await;
}

async fn converse(mut stream: TcpStream, router: Router, stopping: CancellationToken) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIMEOUT).max_buf_size(BUFFER_BYTES);
    {
        let service = TowerToHyperService::new(router);
        let mut io = TimeoutWriter::new(&mut stream);
        io.set_timeout(Some(SEND_TIMEOUT));
        let io = pin!(io);
        let mut connection = pin!(http.serve_connection(TokioIo::new(io), service));
        let Some(ended) = stopping.run_until_cancelled(connection.as_mut()).await else {
            connection.as_mut().graceful_shutdown();
            return drop(connection.await);
        };
        if ended.is_err() {
            return;
        }
    }
    // Closing with bytes unread would reset the connection, and the client would lose the answer.
    let discard = async { tokio::io::copy(&mut stream, &mut tokio::io::sink()).await };
    stopping.run_until_cancelled(tokio::time::timeout(LINGER, discard)).await;
}
