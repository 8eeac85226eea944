//! The pooled connections to one host, and what a request that got no answer may have done.

use std::{error::Error as _, time::Duration};

use bytes::Bytes;
use http::{
    HeaderValue, Request, Response, Uri,
    header::{HOST, USER_AGENT},
    uri,
};
use http_body_util::Full;
use hyper::body::Incoming;
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::{
    client::legacy::{self, connect::HttpConnector},
    rt::{TokioExecutor, TokioTimer},
};
use rustls::ClientConfig;
use url::{Position, Url};

use super::{Redactor, root_cause};
use crate::tool::ToolError;

/// Short of any usual timeout, so that a write to a host that is gone fails and is not in doubt.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a connection is kept for the next read, which can be repeated if it has gone stale.
const READ_IDLE: Duration = Duration::from_secs(30);
/// Shorter than servers keep a connection: a write that crossed its closing would be in doubt.
const WRITE_IDLE: Duration = Duration::from_millis(500);

/// What one connection buffers, and so the longest head of a response.
const READ_BUFFER: usize = 64 << 10;

const AGENT: HeaderValue =
    HeaderValue::from_static(concat!("countersign/", env!("CARGO_PKG_VERSION")));

type Client = legacy::Client<HttpsConnector<HttpConnector>, Full<Bytes>>;

/// Which connections a request may use.
#[derive(Clone, Copy)]
pub(super) enum Pool {
    Reads,
    Writes,
    /// A new one.
    None,
}

pub(super) struct Connections {
    scheme: uri::Scheme,
    authority: uri::Authority,
    host: HeaderValue,
    /// By [`Pool`].
    clients: [Client; 3],
}

impl Connections {
    pub fn new(url: &Url, tls: ClientConfig) -> Option<Self> {
        let mut tcp = HttpConnector::new();
        tcp.enforce_http(false);
        tcp.set_nodelay(true);
        tcp.set_connect_timeout(Some(CONNECT_TIMEOUT));
        let connector = HttpsConnectorBuilder::new()
            .with_tls_config(tls)
            .https_or_http()
            .enable_http1()
            .wrap_connector(tcp);
        // The library moves a request to another connection only if none of it was written.
        let clients = [Some(READ_IDLE), Some(WRITE_IDLE), None].map(|idle| {
            legacy::Client::builder(TokioExecutor::new())
                .pool_timer(TokioTimer::new())
                .pool_idle_timeout(idle)
                .pool_max_idle_per_host(idle.map_or(0, |_| usize::MAX))
                .set_host(false)
                .http1_max_buf_size(READ_BUFFER)
                .build(connector.clone())
        });
        let host = &url[Position::BeforeHost..Position::AfterPort];
        let scheme = url.scheme().parse().ok()?;
        Some(Self { scheme, authority: host.parse().ok()?, host: host.parse().ok()?, clients })
    }

    /// Sends `request` to this host, whichever its URI names.
    pub async fn send(
        &self,
        pool: Pool,
        mut request: Request<Full<Bytes>>,
    ) -> Result<Response<Incoming>, legacy::Error> {
        let mut uri = std::mem::take(request.uri_mut()).into_parts();
        uri.scheme = Some(self.scheme.clone());
        uri.authority = Some(self.authority.clone());
        uri.path_and_query.get_or_insert_with(|| uri::PathAndQuery::from_static("/"));
        *request.uri_mut() = Uri::from_parts(uri).expect("every part is there");
        request.headers_mut().entry(HOST).or_insert_with(|| self.host.clone());
        request.headers_mut().entry(USER_AGENT).or_insert(AGENT);
        self.clients[pool as usize].request(request).await
    }
}

/// Tells a request that never left from one whose answer never came.
pub(super) fn unanswered(error: &legacy::Error, redactor: &Redactor) -> ToolError {
    let cause = root_cause(error).to_string();
    let cause = redactor.text(&cause);
    let never_written =
        error.source().and_then(|it| it.downcast_ref()).is_some_and(hyper::Error::is_canceled);
    if error.is_connect() || never_written {
        ToolError::unavailable(format!(
            "The upstream cannot be reached ({cause}). Nothing was sent."
        ))
    } else {
        ToolError::unavailable(format!("The upstream gave no usable answer ({cause}).")).in_doubt()
    }
}
