//! The HTTP requests of the streamable transport, sent with an upstream's credentials.

use std::{collections::HashMap, error::Error, io, sync::Arc, time::Duration};

use futures_util::{StreamExt, stream::BoxStream};
use http::header::{ACCEPT, CONTENT_TYPE};
use http::{HeaderName, HeaderValue, Method, Request, Response, StatusCode};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::Incoming;
use rmcp::model::{
    ClientJsonRpcMessage, ErrorData, JsonRpcMessage, RequestId, ServerJsonRpcMessage,
};
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::common::client_side_sse::FixedInterval;
use rmcp::transport::common::http_header::{
    EVENT_STREAM_MIME_TYPE, HEADER_LAST_EVENT_ID, HEADER_SESSION_ID, JSON_MIME_TYPE,
};
use rmcp::transport::streamable_http_client::{
    SseError, StreamableHttpClient, StreamableHttpClientTransportConfig, StreamableHttpError,
    StreamableHttpPostResponse,
};
use sse_stream::{Sse, SseStream};
use url::Position;

use super::wire::{self, Fault, Ticket};
use crate::model::{Effect, Json, Limits};
use crate::tool::ToolError;
use crate::upstream::http::{Bodies, Unread, refusal};
use crate::upstream::{Credentials, Endpoint};

type Headers = HashMap<HeaderName, HeaderValue>;
type Events = BoxStream<'static, Result<Sse, SseError>>;
type Outcome<T> = Result<T, StreamableHttpError<Fault>>;

#[derive(Clone)]
pub(super) struct Remote {
    endpoint: Arc<Endpoint>,
    bodies: Arc<Bodies>,
    max_calls: usize,
}

impl From<Fault> for StreamableHttpError<Fault> {
    fn from(fault: Fault) -> Self {
        Self::Client(fault)
    }
}

impl Remote {
    pub fn new(endpoint: Endpoint, limits: &Limits) -> Self {
        Self {
            endpoint: Arc::new(endpoint),
            bodies: Arc::new(Bodies::new(limits)),
            max_calls: limits.in_flight_calls,
        }
    }

    pub fn address(&self) -> &str {
        self.endpoint.address()
    }

    pub fn transport(&self) -> StreamableHttpClientTransport<Self> {
        let mut config = StreamableHttpClientTransportConfig::with_uri(self.address())
            .max_concurrent_requests(self.max_calls)
            .reinit_on_expired_session(false);
        // A broken stream is resumed with a GET, which sends no call again.
        let mut resumption = FixedInterval::default();
        (resumption.max_times, resumption.duration) = (Some(3), Duration::from_millis(250));
        config.retry_config = Arc::new(resumption);
        StreamableHttpClientTransport::with_client(self.clone(), config)
    }

    /// Gives the response if its status is a success.
    async fn exchange(
        &self,
        method: Method,
        session: Option<&str>,
        headers: Headers,
        message: Option<&ClientJsonRpcMessage>,
    ) -> Result<(Response<Incoming>, Arc<Credentials>), Fault> {
        let request = || {
            let body = message.map(Ticket::admit).transpose().map_err(|fault| fault.error)?;
            let mut request = Request::builder()
                .method(&method)
                .uri(&self.endpoint.url()[Position::BeforePath..])
                .header(ACCEPT, "application/json, text/event-stream")
                .header(CONTENT_TYPE, JSON_MIME_TYPE);
            if let Some(session) = session {
                request = request.header(HEADER_SESSION_ID, session);
            }
            (headers.iter().fold(request, |request, (name, value)| request.header(name, value)))
                .body(body.unwrap_or_default().into())
                .map_err(|_| ToolError::failed("No request can be made to the MCP server."))
        };
        let effect =
            if message.and_then(Ticket::of).is_some() { Effect::Write } else { Effect::Read };
        let (response, credentials) =
            self.endpoint.send(effect, request).await.map_err(Fault::lost)?;
        let status = response.status();
        if status.is_success() {
            return Ok((response, credentials));
        }
        let body = self.bodies.read(response.into_body()).await.ok();
        let error = refusal(status, body.map(|body| credentials.redactor.json(body)));
        Err(match status {
            // The specification says 404 for a session that has ended, and many servers say 400.
            StatusCode::NOT_FOUND | StatusCode::BAD_REQUEST if session.is_some() => {
                Fault::lost(ToolError::unavailable(error.failure.message))
            }
            _ => error.into(),
        })
    }

    /// The events of a response. If it runs over the limit, `request` ends with an error.
    fn events(
        &self,
        response: Response<Incoming>,
        credentials: Arc<Credentials>,
        request: Option<RequestId>,
    ) -> Events {
        let limit = self.bodies.limit;
        let rewrite = move |event: Result<Sse, SseError>| match event {
            Ok(event) => {
                let message = event.data.map(|data| Json::from_body(data.as_bytes()));
                let message = message.and_then(|it| wire::decode(it, &credentials.redactor).ok());
                Ok(Sse { data: message.and_then(|it| serde_json::to_string(&it).ok()), ..event })
            }
            Err(SseError::Body(error)) if is_over_limit(&*error) && request.is_some() => {
                let error = ErrorData::internal_error(wire::too_large(limit).failure.message, None);
                let message = ServerJsonRpcMessage::error(error, request.clone());
                Ok(Sse::default().data(Json::of(&message).as_str()))
            }
            Err(error) => Err(error),
        };
        let body = Limited::new(response.into_body(), limit).map_err(io::Error::other);
        SseStream::new(body).map(rewrite).boxed()
    }
}

impl StreamableHttpClient for Remote {
    type Error = Fault;

    async fn post_message(
        &self,
        _: Arc<str>,
        message: ClientJsonRpcMessage,
        session: Option<Arc<str>>,
        _: Option<String>,
        headers: Headers,
    ) -> Outcome<StreamableHttpPostResponse> {
        let (response, credentials) =
            self.exchange(Method::POST, session.as_deref(), headers, Some(&message)).await?;
        let JsonRpcMessage::Request(request) = message else {
            return Ok(StreamableHttpPostResponse::Accepted);
        };
        let session = header(&response, HEADER_SESSION_ID).map(str::to_owned);
        if is_event_stream(&response) {
            let events = self.events(response, credentials, Some(request.id));
            return Ok(StreamableHttpPostResponse::Sse(events, session));
        }
        let body = match self.bodies.read(response.into_body()).await {
            Ok(body) => body,
            Err(Unread::TooLong) => Err(Fault::from(wire::too_large(self.bodies.limit)))?,
            Err(Unread::BrokeOff) => Err(Fault::broken())?,
        };
        let answer = wire::decode(body, &credentials.redactor).map_err(|_| {
            Fault::from(
                ToolError::failed("The upstream's answer is not an MCP message.").in_doubt(),
            )
        })?;
        Ok(StreamableHttpPostResponse::Json(answer, session))
    }

    async fn get_stream(
        &self,
        _: Arc<str>,
        session: Option<Arc<str>>,
        last_event: Option<String>,
        _: Option<String>,
        mut headers: Headers,
    ) -> Outcome<Events> {
        headers.extend(last_event.and_then(|id| {
            Some((HeaderName::try_from(HEADER_LAST_EVENT_ID).ok()?, id.try_into().ok()?))
        }));
        let (response, credentials) =
            self.exchange(Method::GET, session.as_deref(), headers, None).await?;
        if !is_event_stream(&response) {
            return Err(StreamableHttpError::ServerDoesNotSupportSse);
        }
        Ok(self.events(response, credentials, None))
    }

    async fn delete_session(
        &self,
        _: Arc<str>,
        session: Arc<str>,
        _: Option<String>,
        headers: Headers,
    ) -> Outcome<()> {
        self.exchange(Method::DELETE, Some(&session), headers, None).await?;
        Ok(())
    }
}

fn header<'a>(response: &'a Response<Incoming>, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

fn is_event_stream(response: &Response<Incoming>) -> bool {
    header(response, "content-type").is_some_and(|kind| kind.starts_with(EVENT_STREAM_MIME_TYPE))
}

fn is_over_limit(error: &(dyn Error + 'static)) -> bool {
    error.downcast_ref().and_then(io::Error::get_ref).is_some_and(|it| it.is::<LengthLimitError>())
}
