//! A TCP proxy for PostgreSQL that fails on command.

use std::{io, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, BufReader},
    net::{
        TcpStream,
        tcp::{OwnedReadHalf, OwnedWriteHalf},
    },
};
use tokio_util::sync::CancellationToken;

use super::{Hold, PATIENCE, upstream::listen};

/// The server's "ready for query", outside and inside a transaction.
const IDLE: &[u8] = b"Z\0\0\0\x05I";
const IN_TRANSACTION: &[u8] = b"Z\0\0\0\x05T";
/// In place of an answer to wait for: the statement does not get that far.
const UNSENT: &[u8] = b"";

/// It reads the protocol, so connections through it must not use TLS.
#[derive(Clone)]
pub struct Proxy {
    pub port: u16,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    refusing: bool,
    delay: Duration,
    /// Cancelled to cut the present connections.
    generation: CancellationToken,
    traps: Vec<Trap>,
}

impl Proxy {
    /// Forwards to the loopback port `target` until the test's runtime ends.
    pub fn start(target: u16) -> Self {
        let listener = listen();
        let proxy = Self { port: listener.local_addr().unwrap().port(), state: Arc::default() };
        let shared = proxy.clone();
        tokio::spawn(async move {
            loop {
                let Ok((client, _)) = listener.accept().await else { continue };
                let state = shared.state.lock();
                if !state.refusing {
                    let relay = shared.clone().relay(client, target);
                    tokio::spawn(state.generation.clone().run_until_cancelled_owned(relay));
                }
            }
        });
        proxy
    }

    /// Closes every open connection.
    pub fn cut(&self) {
        std::mem::take(&mut self.state.lock().generation).cancel();
    }

    /// Closes every connection, and each new one until [`Proxy::restore`].
    pub fn refuse(&self) {
        self.state.lock().refusing = true;
        self.cut();
    }

    /// Delays each of the server's answers, until [`Proxy::restore`].
    pub fn delay(&self, delay: Duration) {
        self.state.lock().delay = delay;
    }

    /// Stops refusing and delaying, and removes the traps that caught nothing.
    pub fn restore(&self) {
        let mut state = self.state.lock();
        (state.refusing, state.delay) = (false, Duration::ZERO);
        state.traps.clear();
    }

    /// The next message that holds `text` is never delivered, and its client is cut off.
    pub fn lose_statement(&self, text: &str) -> Trap {
        self.set(text, UNSENT, true)
    }

    /// The next transaction that sends `text` commits, but its client is cut off before it hears so.
    pub fn lose_commit(&self, text: &str) -> Trap {
        let trap = self.set(text, IDLE, true);
        trap.release();
        trap
    }

    /// The next transaction that sends `text` commits, and its client hears so once released.
    pub fn hold_commit(&self, text: &str) -> Trap {
        self.set(text, IDLE, false)
    }

    /// The next explicit transaction that sends `text` stays open, with its locks, until released.
    pub fn hold_transaction(&self, text: &str) -> Trap {
        self.set(text, IN_TRANSACTION, false)
    }

    fn set(&self, text: &str, at: &'static [u8], cuts: bool) -> Trap {
        let trap = Trap { text: text.into(), at, cuts, sprung: Hold::new(), hold: Hold::new() };
        self.state.lock().traps.push(trap.clone());
        trap
    }

    async fn relay(self, client: TcpStream, target: u16) -> io::Result<()> {
        let server = TcpStream::connect(("127.0.0.1", target)).await?;
        client.set_nodelay(true)?;
        server.set_nodelay(true)?;
        let ((from_client, to_client), (from_server, to_server)) =
            (client.into_split(), server.into_split());
        let armed = Mutex::new(None);
        tokio::select! {
            end = self.requests(BufReader::new(from_client), to_server, &armed) => end,
            end = self.answers(BufReader::new(from_server), to_client, &armed) => end,
        }
    }

    async fn requests(&self, mut from: Reader, mut to: OwnedWriteHalf, armed: &Armed) -> End {
        let mut batch = Vec::new();
        // Only the start-up message has no type byte.
        read_message(&mut from, 0, &mut batch).await?;
        loop {
            if from.buffer().is_empty() {
                to.write_all(&std::mem::take(&mut batch)).await?;
            }
            let message = read_message(&mut from, 1, &mut batch).await?;
            let (mut armed, traps) = (armed.lock(), &mut self.state.lock().traps);
            let sent = |trap: &mut Trap| memchr::memmem::find(message, &trap.text).is_some();
            if armed.is_none() {
                *armed = traps.extract_if(.., sent).next();
            }
            if let Some(trap) = armed.take_if(|trap| trap.at == UNSENT) {
                trap.sprung.release();
                return Ok(());
            }
        }
    }

    async fn answers(&self, mut from: Reader, mut to: OwnedWriteHalf, armed: &Armed) -> End {
        let mut batch = Vec::new();
        loop {
            let message = read_message(&mut from, 1, &mut batch).await?;
            let ends_answer = message[0] == b'Z';
            let trap = armed.lock().take_if(|trap| message == trap.at || message == IDLE);
            match trap {
                Some(trap) if message == trap.at => {
                    trap.sprung.release();
                    trap.hold.released().await;
                    if trap.cuts {
                        return Ok(());
                    }
                }
                Some(missed) => self.state.lock().traps.push(missed),
                None => {}
            }
            // An armed connection gets whole answers only, so nothing betrays a commit early.
            if ends_answer || (from.buffer().is_empty() && armed.lock().is_none()) {
                let delay = self.state.lock().delay;
                if !delay.is_zero() {
                    tokio::time::sleep(delay).await;
                }
                to.write_all(&std::mem::take(&mut batch)).await?;
            }
        }
    }
}

type Reader = BufReader<OwnedReadHalf>;
type Armed = Mutex<Option<Trap>>;
type End = io::Result<()>;

/// Appends one message to `batch`: `type_bytes`, a length that counts itself, and the rest.
async fn read_message<'a>(
    from: &mut Reader,
    type_bytes: usize,
    batch: &'a mut Vec<u8>,
) -> io::Result<&'a [u8]> {
    let start = batch.len();
    let body = start + type_bytes + 4;
    batch.resize(body, 0);
    from.read_exact(&mut batch[start..]).await?;
    let length = u32::from_be_bytes(*batch.last_chunk().unwrap()) as usize;
    batch.resize(body + length - 4, 0);
    from.read_exact(&mut batch[body..]).await?;
    Ok(&batch[start..])
}

/// A fault that waits for one transaction.
#[derive(Clone)]
pub struct Trap {
    text: Vec<u8>,
    at: &'static [u8],
    cuts: bool,
    sprung: Hold,
    hold: Hold,
}

impl Trap {
    /// Waits until it has caught a transaction.
    pub async fn sprung(&self) {
        assert!(self.sprung_within(PATIENCE).await, "no transaction sprang the trap");
    }

    /// Whether it catches a transaction in this time.
    pub async fn sprung_within(&self, time: Duration) -> bool {
        tokio::time::timeout(time, self.sprung.released()).await.is_ok()
    }

    pub fn release(&self) {
        self.hold.release();
    }
}
