//! One connection to a server, from its handshake to its loss.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use indexmap::IndexMap;
use rmcp::model::{
    CallToolRequest, CallToolRequestParams, CancelledNotificationParam, ClientCapabilities,
    ClientConfig, ClientRequest, ErrorCode, ErrorData, Implementation, ProtocolVersion, RequestId,
    RequestMetaObject, ServerResult,
};
use rmcp::service::{
    ClientCacheConfig, ClientInitializeError, ClientLifecycleMode, NotificationContext,
    PeerRequestOptions, RunningService, serve_client_with_lifecycle,
};
use rmcp::transport::streamable_http_client::StreamableHttpError;
use rmcp::transport::{DynamicTransportError, Transport};
use rmcp::{ClientHandler, Peer, RoleClient, ServiceError};

use super::RemoteTool;
use super::wire::{Fault, Ticket};
use crate::tool::ToolError;

/// Stops a server whose list of tools never ends.
const MAX_PAGES: usize = 100;

/// A server's tools by name, in its order.
pub type Listing = Arc<IndexMap<String, RemoteTool>>;

pub(super) struct Session {
    client: RunningService<RoleClient, Client>,
    /// The last listing, and when it was asked for.
    listing: tokio::sync::Mutex<Option<(Instant, Listing)>>,
    hung_up: Arc<OnceLock<ToolError>>,
    retired: AtomicBool,
}

/// Our side of the protocol. It declares no capability, so a server cannot ask it for anything.
struct Client {
    tools_changed: parking_lot::Mutex<Instant>,
}

impl ClientHandler for Client {
    fn get_info(&self) -> ClientConfig {
        let us = Implementation::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
        ClientConfig::new(ClientCapabilities::default(), us)
            .with_protocol_version(ProtocolVersion::V_2025_11_25)
    }

    async fn on_tool_list_changed(&self, _: NotificationContext<RoleClient>) {
        *self.tools_changed.lock() = Instant::now();
    }
}

impl Session {
    /// Shakes hands: by `server/discover` first if `probe`, else by `initialize` alone.
    pub async fn open(
        transport: impl Transport<RoleClient> + 'static,
        probe: bool,
        hung_up: Arc<OnceLock<ToolError>>,
    ) -> Result<Self, ToolError> {
        let lifecycle = if probe {
            let preferred_versions = vec![ProtocolVersion::V_2026_07_28];
            ClientLifecycleMode::Auto { preferred_versions, legacy_version: None }
        } else {
            ClientLifecycleMode::Initialize
        };
        let client = Client { tools_changed: Instant::now().into() };
        let client =
            serve_client_with_lifecycle(client, transport, lifecycle).await.map_err(handshake)?;
        client.set_response_cache_config(ClientCacheConfig::disabled()).await;
        Ok(Self { client, listing: None.into(), hung_up, retired: false.into() })
    }

    pub fn is_usable(&self) -> bool {
        !self.retired.load(Ordering::Relaxed) && !self.client.is_transport_closed()
    }

    /// Ends the connection, whatever is in flight.
    pub fn close(&self) {
        self.client.cancellation_token().cancel();
    }

    /// Takes no more calls. Those in flight keep the connection until they end.
    pub fn retire(&self) {
        self.retired.store(true, Ordering::Relaxed);
    }

    /// The server's tools, as it listed them no earlier than `since`. Callers share one request.
    pub async fn tools(&self, since: Instant) -> Result<Listing, Fault> {
        let since = since.max(*self.client.service().tools_changed.lock());
        let mut last = self.listing.lock().await;
        if let Some((_, listing)) = last.as_ref().filter(|(asked, _)| *asked >= since) {
            return Ok(listing.clone());
        }
        let asked = Instant::now();
        let tools = self.client.list_all_tools_with_max_pages(MAX_PAGES).await;
        let tools =
            tools.map_err(|error| self.fault(error))?.items.into_iter().map(RemoteTool::from);
        let listing: Listing = Arc::new(tools.map(|tool| (tool.name.clone(), tool)).collect());
        *last = Some((asked, listing.clone()));
        Ok(listing)
    }

    /// Sends one `tools/call`, at most once.
    pub async fn call(
        &self,
        params: CallToolRequestParams,
        meta: RequestMetaObject,
    ) -> Result<ServerResult, Fault> {
        let mut sending = Sending { peer: self.client.peer(), ticket: Ticket::default(), id: None };
        let mut request = CallToolRequest::new(params);
        request.extensions.insert(sending.ticket.clone());
        let request = ClientRequest::CallToolRequest(request);
        let options = PeerRequestOptions::no_options().with_meta(meta);
        let answer = async {
            let handle = sending.peer.send_request_with_option(request, options).await?;
            sending.id = Some(handle.id.clone());
            let answer = handle.await_response().await;
            sending.id = None;
            answer
        };
        answer.await.map_err(|error| match self.fault(error) {
            fault if fault.error.in_doubt && sending.ticket.take() => Fault::unsent(),
            fault => fault,
        })
    }

    /// What became of a request that may have been sent.
    fn fault(&self, error: ServiceError) -> Fault {
        let broken = || self.hung_up.get().cloned().map_or_else(Fault::broken, Fault::from);
        match error {
            ServiceError::McpError(error) => refusal(error).into(),
            ServiceError::TransportSend(error) => ours(&error).unwrap_or_else(broken),
            ServiceError::TransportClosed | ServiceError::Cancelled { .. } => broken(),
            other => {
                let message = format!("The MCP server's answer cannot be used: {other}.");
                ToolError::failed(message).in_doubt().into()
            }
        }
    }
}

/// Withdraws a call whose caller has stopped waiting.
struct Sending<'a> {
    peer: &'a Peer<RoleClient>,
    ticket: Ticket,
    id: Option<RequestId>,
}

impl Drop for Sending<'_> {
    fn drop(&mut self) {
        self.ticket.take();
        if let Some(id) = self.id.take() {
            let (peer, cancel) =
                (self.peer.clone(), CancelledNotificationParam::new(Some(id), None));
            tokio::spawn(async move { peer.notify_cancelled(cancel).await });
        }
    }
}

/// The fault that one of our transports reported, from inside rmcp's error.
fn ours(error: &DynamicTransportError) -> Option<Fault> {
    match error.error.downcast_ref() {
        Some(StreamableHttpError::<Fault>::Client(fault)) => Some(fault.clone()),
        _ => error.error.downcast_ref().cloned(),
    }
}

/// Only the errors that JSON-RPC raises before a method runs prove that nothing happened.
fn refusal(error: ErrorData) -> ToolError {
    let message = format!("The MCP server answered with error {}: {}", error.code.0, error.message);
    match error.code {
        ErrorCode::INVALID_PARAMS => ToolError::invalid_input(message),
        ErrorCode::PARSE_ERROR
        | ErrorCode::INVALID_REQUEST
        | ErrorCode::METHOD_NOT_FOUND
        | ErrorCode::HEADER_MISMATCH
        | ErrorCode::MISSING_REQUIRED_CLIENT_CAPABILITY
        | ErrorCode::UNSUPPORTED_PROTOCOL_VERSION => ToolError::failed(message),
        _ => ToolError::failed(message).in_doubt(),
    }
}

fn handshake(error: ClientInitializeError) -> ToolError {
    let fault = match error {
        ClientInitializeError::LegacyFallbackFailed { fallback, .. } => {
            return handshake(*fallback);
        }
        ClientInitializeError::TransportError { ref error, .. } => ours(error),
        _ => None,
    };
    fault.map_or_else(
        || ToolError::unavailable(format!("The MCP handshake failed: {error}.")),
        |fault| fault.error,
    )
}
