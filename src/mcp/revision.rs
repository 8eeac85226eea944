//! Which revision of MCP a request speaks, and what its client can do.

use base64::{Engine as _, engine::general_purpose::STANDARD};
use http::{HeaderMap, HeaderValue};
use serde_json::{Value, json};

use super::rpc::{self, Capabilities, Params, Refusal};

pub(super) const TASKS_EXTENSION: &str = "io.modelcontextprotocol/tasks";
pub(super) const SESSION_HEADER: &str = "mcp-session-id";

/// Before 2026-07-28 a client states its capabilities once, in `initialize`. The one that matters
/// here is handed back as a session id with this prefix, so no replica has to remember it.
const OPENS_URLS: &str = "url-elicitation.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Revision {
    June2025,
    November2025,
    /// No handshake: each request says who sends it.
    July2026,
}

impl Revision {
    pub const ALL: [Self; 3] = [Self::July2026, Self::November2025, Self::June2025];

    pub fn name(self) -> &'static str {
        match self {
            Self::June2025 => "2025-06-18",
            Self::November2025 => "2025-11-25",
            Self::July2026 => "2026-07-28",
        }
    }

    fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|revision| revision.name() == name)
    }

    pub fn is_stateless(self) -> bool {
        self == Self::July2026
    }
}

#[derive(Clone, Copy)]
pub(super) struct Client {
    pub revision: Revision,
    /// It can show its user a link.
    pub opens_urls: bool,
    /// It takes a task in place of a result.
    pub takes_tasks: bool,
}

impl Client {
    /// Reads the sender of a request, and refuses one whose headers and body disagree.
    pub fn of(headers: &HeaderMap, method: &str, params: &Params) -> Result<Self, Refusal> {
        let in_header = header(headers, "mcp-protocol-version");
        let in_body = params.meta.version.as_deref();
        if in_body.is_some() && in_body != in_header {
            return Err(mismatch("MCP-Protocol-Version"));
        }
        if method == "initialize" && in_body.is_none() {
            return Ok(Self::initializing(params));
        }
        // Clients older than the header send none.
        let revision = in_header.map_or(Ok(Revision::June2025), |requested| {
            Revision::named(requested).ok_or_else(|| unsupported(requested))
        })?;
        if !revision.is_stateless() {
            let has_tasks = revision == Revision::November2025;
            let session = header(headers, SESSION_HEADER).unwrap_or_default();
            let (opens_urls, takes_tasks) =
                (session.starts_with(OPENS_URLS), has_tasks && params.task.is_some());
            return Ok(Self { revision, opens_urls, takes_tasks });
        }

        if header(headers, "mcp-method") != Some(method) {
            return Err(mismatch("Mcp-Method"));
        }
        let name = match method {
            "tools/call" => params.name.as_deref(),
            "tasks/get" | "tasks/update" | "tasks/cancel" => params.task_id.as_deref(),
            _ => None,
        };
        if name.is_some_and(|name| !header(headers, "mcp-name").is_some_and(|it| says(it, name))) {
            return Err(mismatch("Mcp-Name"));
        }
        let (Some(_), Some(capabilities)) = (in_body, &params.meta.capabilities) else {
            let why = "`_meta` must have the request's protocol version and client capabilities.";
            return Err(Refusal::bad(rpc::INVALID_PARAMS, why));
        };
        let takes_tasks = capabilities.extensions[TASKS_EXTENSION].is_object();
        Ok(Self { revision, opens_urls: opens_urls(capabilities), takes_tasks })
    }

    fn initializing(params: &Params) -> Self {
        let asked = params.protocol_version.as_deref().and_then(Revision::named);
        let revision = asked.filter(|it| !it.is_stateless()).unwrap_or(Revision::November2025);
        let opens_urls = revision == Revision::November2025 && opens_urls(&params.capabilities);
        Self { revision, opens_urls, takes_tasks: false }
    }

    /// The session id that answers this client's `initialize`, if it needs one.
    pub fn session(self) -> Option<HeaderValue> {
        self.opens_urls.then(|| format!("{OPENS_URLS}{}", uuid::Uuid::new_v4()))?.try_into().ok()
    }

    /// The answer to `initialize`, or to `server/discover`.
    pub fn greeting(self) -> Value {
        let mut greeting = json!({
            "capabilities": { "tools": {} },
            "instructions": "Tools that change something wait for a person's approval. Show the \
                user the link in the answer, then make the same call again for its outcome.",
        });
        if self.revision.is_stateless() {
            greeting["supportedVersions"] = json!(Revision::ALL.map(Revision::name));
            greeting["capabilities"]["extensions"] = json!({ TASKS_EXTENSION: {} });
            return self.cacheable(greeting);
        }
        greeting["protocolVersion"] = self.revision.name().into();
        greeting["serverInfo"] = server_info();
        if self.revision == Revision::November2025 {
            greeting["capabilities"]["tasks"] =
                json!({ "cancel": {}, "requests": { "tools": { "call": {} } } });
        }
        greeting
    }

    /// `result` as a final result.
    pub fn complete(self, mut result: Value) -> Value {
        if self.revision.is_stateless() {
            result["resultType"] = "complete".into();
            result["_meta"] = json!({ "io.modelcontextprotocol/serverInfo": server_info() });
        }
        result
    }

    /// `result` as a final result that depends on the credential and may change at any time.
    pub fn cacheable(self, mut result: Value) -> Value {
        if self.revision.is_stateless() {
            result["ttlMs"] = 0.into();
            result["cacheScope"] = "private".into();
        }
        self.complete(result)
    }
}

fn header<'a>(headers: &'a HeaderMap, name: &'static str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

fn server_info() -> Value {
    json!({ "name": env!("CARGO_PKG_NAME"), "version": env!("CARGO_PKG_VERSION") })
}

fn opens_urls(capabilities: &Capabilities) -> bool {
    capabilities.elicitation["url"].is_object()
}

/// Whether a header's `value`, which may be in Base64, is `text`.
fn says(value: &str, text: &str) -> bool {
    match value.strip_prefix("=?base64?").and_then(|rest| rest.strip_suffix("?=")) {
        Some(encoded) => STANDARD.decode(encoded).is_ok_and(|bytes| bytes == text.as_bytes()),
        None => value == text,
    }
}

fn mismatch(header: &str) -> Refusal {
    let why = format!("The header {header} is missing or differs from the body.");
    Refusal::bad(rpc::HEADER_MISMATCH, why)
}

fn unsupported(requested: &str) -> Refusal {
    Refusal::bad(rpc::UNSUPPORTED_VERSION, "This revision of MCP is not served.")
        .data(json!({ "supported": Revision::ALL.map(Revision::name), "requested": requested }))
}
