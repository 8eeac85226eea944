//! The stdio transport: one message a line, to and from a child.

use std::sync::{Arc, OnceLock};

use rmcp::RoleClient;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::sync::Mutex;
use tokio_util::sync::DropGuard;

use super::wire::{self, Fault, Ticket};
use crate::model::Json;
use crate::tool::ToolError;
use crate::upstream::Redactor;

pub(super) struct Pipes {
    stdin: Arc<Mutex<ChildStdin>>,
    stdout: BufReader<ChildStdout>,
    /// The line being read. It lives here because rmcp may drop a `receive` half-way.
    line: Vec<u8>,
    max_line: usize,
    redactor: Redactor,
    life: DropGuard,
    /// Why we hung up, if we did.
    pub hung_up: Arc<OnceLock<ToolError>>,
}

impl Pipes {
    pub fn new(
        stdin: ChildStdin,
        stdout: ChildStdout,
        life: DropGuard,
        max_line: usize,
        redactor: Redactor,
    ) -> Self {
        Self {
            stdin: Arc::new(Mutex::new(stdin)),
            stdout: BufReader::with_capacity(64 << 10, stdout),
            line: Vec::new(),
            max_line,
            redactor,
            life,
            hung_up: Arc::default(),
        }
    }

    async fn next_line(&mut self) -> Option<Vec<u8>> {
        let mut bounded = (&mut self.stdout).take((self.max_line + 1 - self.line.len()) as u64);
        let reading = bounded.read_until(b'\n', &mut self.line);
        tokio::select! {
            // What the server wrote before it exited comes first.
            biased;
            read = reading => read.ok()?,
            () = self.life.token().cancelled() => return None,
        };
        if self.line.ends_with(b"\n") {
            return Some(std::mem::take(&mut self.line));
        }
        if self.line.len() > self.max_line {
            let _ = self.hung_up.set(wire::too_large(self.max_line));
        }
        None
    }
}

impl Transport<RoleClient> for Pipes {
    type Error = Fault;

    fn send(
        &mut self,
        message: ClientJsonRpcMessage,
    ) -> impl Future<Output = Result<(), Fault>> + Send + 'static {
        let (stdin, life) = (self.stdin.clone(), self.life.token().clone());
        async move {
            let mut stdin = stdin.lock().await;
            let mut line = Ticket::admit(&message)?;
            line.push(b'\n');
            let written = life.run_until_cancelled(stdin.write_all(&line)).await;
            written.and_then(Result::ok).ok_or_else(Fault::unsent)
        }
    }

    async fn receive(&mut self) -> Option<ServerJsonRpcMessage> {
        loop {
            let line = Json::from_body(&self.next_line().await?);
            // Many servers print a banner or a log line among their messages.
            if let Ok(message) = wire::decode(line, &self.redactor) {
                return Some(message);
            }
        }
    }

    async fn close(&mut self) -> Result<(), Fault> {
        self.life.token().cancel();
        Ok(())
    }
}
