//! Puts PostgreSQL a millisecond's round trip away.

use std::{
    io::{self, Read, Write},
    net::{SocketAddr, TcpListener},
    os::unix::net::UnixStream,
    path::PathBuf,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

const EACH_WAY: Duration = Duration::from_micros(500);

/// Listens on loopback until the benchmark ends, and relays each connection to `socket`.
pub fn proxy(socket: PathBuf) -> io::Result<SocketAddr> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = listener.local_addr();
    thread::spawn(move || -> io::Result<()> {
        loop {
            let (client, server) = (listener.accept()?.0, UnixStream::connect(&socket)?);
            client.set_nodelay(true)?;
            delay(client.try_clone()?, server.try_clone()?);
            delay(server, client);
        }
    });
    address
}

/// Each chunk is late by the same time, as on a wire: reading goes on while earlier ones wait.
fn delay(mut from: impl Read + Send + 'static, mut to: impl Write + Send + 'static) {
    let (sent, in_flight) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 18];
        while let Ok(size @ 1..) = from.read(&mut buffer) {
            sent.send((Instant::now() + EACH_WAY, buffer[..size].to_vec())).ok();
        }
    });
    thread::spawn(move || {
        in_flight.into_iter().try_for_each(|(due, bytes)| {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            to.write_all(&bytes)
        })
    });
}
