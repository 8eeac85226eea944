//! One MCP upstream: its session is opened when first needed, and again whenever it is lost.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::{BoxFuture, FutureExt, Shared};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::child::{Child, Program};
use super::session::{Listing, Session};
use super::stdio::Pipes;
use super::streamable::Remote;
use super::wire::Fault;
use crate::model::Limits;
use crate::tool::ToolError;
use crate::upstream::{Redactor, Transport};

/// How long a server may take to start. Launchers such as `npx` download it first.
pub const START_TIMEOUT: Duration = Duration::from_secs(120);

/// How long a call waits for its server to be ready. It is short of a tool's default timeout, so a
/// write that was never sent fails and is not in doubt.
pub const PATIENCE: Duration = Duration::from_secs(20);

/// The pause before starting a server that failed to start the last time.
const PAUSE: Duration = Duration::from_millis(200);

type Opening = Shared<BoxFuture<'static, Result<Arc<Session>, Unreachable>>>;

/// An MCP server. Dropping it ends its process or its session.
pub struct Server {
    name: String,
    link: Arc<Link>,
    session: Mutex<Option<Opening>>,
}

/// Why a server cannot be used now. No call was sent to it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}{complaint}", error.failure.message)]
pub struct Unreachable {
    pub(super) error: ToolError,
    /// What its process wrote as it failed to start. It is for the operator, not for a model.
    complaint: String,
}

impl From<ToolError> for Unreachable {
    fn from(error: ToolError) -> Self {
        Self { error: ToolError { in_doubt: false, ..error }, complaint: String::new() }
    }
}

enum Link {
    Child { program: Program, redactor: Redactor, max_line: usize },
    Http(Remote),
}

impl Server {
    /// Starts nothing and connects to nothing yet.
    pub fn new(name: &str, transport: Transport, limits: &Limits) -> Arc<Self> {
        let link = match transport {
            Transport::Command { argv, env, dir, redactor } => {
                let program = Program { argv, env, dir };
                Link::Child { program, redactor, max_line: limits.upstream_response_bytes }
            }
            Transport::Http(endpoint) => Link::Http(Remote::new(endpoint, limits)),
        };
        Arc::new(Self { name: name.into(), link: link.into(), session: None.into() })
    }

    /// The server's tools as it lists them now, if it does so within `patience`.
    pub async fn tools(&self, patience: Duration) -> Result<Listing, Unreachable> {
        self.ready(Instant::now(), patience).await.map(|(_, listing)| listing)
    }

    /// Ends the process or the session.
    pub fn shutdown(&self) {
        let opening = self.session.lock().take();
        if let Some(Ok(session)) = opening.as_ref().and_then(Shared::peek) {
            session.close();
        }
    }

    /// The command or the URL, without its secrets.
    pub(super) fn address(&self) -> Value {
        match &*self.link {
            Link::Child { program, redactor, .. } => {
                json!(program.argv.iter().map(|word| redactor.text(word)).collect::<Vec<_>>())
            }
            Link::Http(remote) => remote.address().into(),
        }
    }

    /// A session for a call, with the tools that the server listed on it no earlier than `since`.
    pub(super) async fn prepare(
        &self,
        since: Instant,
    ) -> Result<(Arc<Session>, Listing), ToolError> {
        self.ready(since, PATIENCE).await.map_err(|unreachable| unreachable.error)
    }

    async fn ready(
        &self,
        since: Instant,
        patience: Duration,
    ) -> Result<(Arc<Session>, Listing), Unreachable> {
        let deadline = tokio::time::Instant::now() + patience;
        let silent = || ToolError::unavailable("The MCP server is not answering. Try again later.");
        let mut is_first = true;
        loop {
            let opening = tokio::time::timeout_at(deadline, self.opening());
            let session = opening.await.map_err(|_| silent())??;
            let listing = tokio::time::timeout_at(deadline, session.tools(since)).await;
            match listing.unwrap_or_else(|_| Err(silent().into())) {
                Ok(listing) => return Ok((session, listing)),
                Err(Fault { error, lost }) => {
                    session.retire();
                    if !(lost && std::mem::take(&mut is_first)) {
                        return Err(error.into());
                    }
                }
            }
        }
    }

    /// The present session, or the one attempt at a new one. That attempt is a task of its own, so a
    /// slow start outlasts the calls that give up on it.
    fn opening(&self) -> Opening {
        let mut slot = self.session.lock();
        let pause = match slot.as_ref().map(|opening| (opening, opening.clone().now_or_never())) {
            Some((opening, None)) => return opening.clone(),
            Some((opening, Some(Ok(session)))) if session.is_usable() => return opening.clone(),
            Some((_, Some(Err(_)))) => PAUSE,
            Some((_, Some(Ok(_)))) => {
                tracing::info!(upstream = self.name, "reconnecting to an MCP server");
                Duration::ZERO
            }
            None => Duration::ZERO,
        };
        let (name, link) = (self.name.clone(), Arc::clone(&self.link));
        let task = AbortOnDropHandle::new(tokio::spawn(async move {
            sleep(pause).await;
            let opened = timeout(START_TIMEOUT, link.open()).await.unwrap_or_else(|_| {
                Err(ToolError::unavailable("The MCP server did not start in time.").into())
            });
            if let Err(cause) = &opened {
                tracing::warn!(upstream = name, %cause, "an MCP server is down");
            }
            opened.map(Arc::new)
        }));
        let opening =
            task.map(|joined| joined.unwrap_or_else(|_| Err(Fault::unsent().error.into())));
        slot.insert(opening.boxed().shared()).clone()
    }
}

impl Link {
    /// Some older servers exit, or fail the request, when asked to `server/discover`.
    async fn open(&self) -> Result<Session, Unreachable> {
        match self.shake_hands(true).await {
            Ok(session) => Ok(session),
            Err(_) => self.shake_hands(false).await,
        }
    }

    async fn shake_hands(&self, probe: bool) -> Result<Session, Unreachable> {
        let (program, redactor, max_line) = match self {
            Self::Http(remote) => {
                return Ok(Session::open(remote.transport(), probe, Arc::default()).await?);
            }
            Self::Child { program, redactor, max_line } => (program, redactor, *max_line),
        };
        let Child { stdin, stdout, complaint, life } = program.spawn().map_err(|error| {
            ToolError::unavailable(format!("The MCP server's command cannot be run ({error})."))
        })?;
        let pipes = Pipes::new(stdin, stdout, life, max_line, redactor.clone());
        let hung_up = Arc::clone(&pipes.hung_up);
        let error = match Session::open(pipes, probe, hung_up).await {
            Ok(session) => return Ok(session),
            Err(error) => error,
        };
        let complaint = match timeout(Duration::from_secs(2), complaint).await {
            Ok(Ok(text)) if !text.is_empty() => format!(" It wrote: {}", redactor.text(&text)),
            _ => String::new(),
        };
        Err(Unreachable { complaint, ..error.into() })
    }
}
