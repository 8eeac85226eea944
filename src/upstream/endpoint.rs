//! An HTTP address with everything needed to be let in: headers, a token and trusted certificates.

use std::sync::Arc;

use base64::{Engine as _, engine::general_purpose::STANDARD};
use bytes::Bytes;
use http::{
    HeaderMap, HeaderName, HeaderValue, Request, Response, StatusCode, header::AUTHORIZATION,
};
use http_body_util::Full;
use hyper::body::Incoming;
use percent_encoding::percent_decode_str;
use url::{Position, Url};

use super::{
    Redactor, UpstreamSpec,
    connections::{Connections, Pool, unanswered},
    is_ours,
    oauth::OAuth,
    redact::names_a_credential,
    tls,
};
use crate::{model::Effect, tool::ToolError};

/// In a URL that came whole from the environment, a part this long is taken for a secret.
const TOKEN_LENGTH: usize = 16;

/// What to send with a request, and what to keep out of its answer.
#[derive(Clone)]
pub struct Credentials {
    pub headers: HeaderMap,
    pub redactor: Redactor,
}

/// Where an HTTP API or an MCP server listens.
pub struct Endpoint {
    url: Url,
    address: String,
    connections: Connections,
    fixed: Arc<Credentials>,
    oauth: Option<OAuth>,
}

impl Endpoint {
    /// `from_env` holds the values that the configuration read from the environment.
    pub(super) fn new(
        written: &str,
        spec: &UpstreamSpec,
        ca_pem: Option<&[u8]>,
        from_env: &[String],
    ) -> Result<Self, String> {
        let mut url = parse_url("url", written)?;
        let mut secrets = url_secrets(written, &url, from_env);
        let mut headers = HeaderMap::new();
        if let Some(login) = take_login(&mut url) {
            headers.insert(AUTHORIZATION, sensitive(&format!("Basic {login}"))?);
            secrets.push(login);
        }
        let address = Redactor::default().with(&secrets).text(&url[Position::BeforePath..]);
        let address = format!("{}{address}", &url[..Position::BeforePath]);

        for (name, value) in &spec.headers {
            let header = HeaderName::try_from(name)
                .map_err(|_| format!("`{name}` is not a header's name"))?;
            if is_ours(&header) {
                return Err(format!("the header `{name}` is set by the service; remove it"));
            }
            headers.insert(header, sensitive(value).map_err(|why| format!("`{name}`: {why}"))?);
            secrets.extend(from_env.iter().filter(|secret| value.contains(*secret)).cloned());
            if names_a_credential(name) {
                // The credential is echoed with its scheme (`Bearer x`) or without.
                secrets.push(value.clone());
                secrets.extend(value.split_once(' ').map(|(_, token)| token.to_owned()));
            }
        }

        let token_url = spec.oauth.as_ref().map(|it| parse_url("oauth.token_url", &it.token_url));
        let token_url = token_url.transpose()?;
        if token_url.is_some() && headers.contains_key(AUTHORIZATION) {
            return Err("`oauth` sets the Authorization header; remove one of the two".into());
        }
        let secure = token_url.iter().chain([&url]).any(|url| url.scheme() == "https");
        let tls = tls::config(secure, ca_pem)?;
        secrets.extend(spec.oauth.iter().map(|oauth| oauth.client_secret.clone()));
        let fixed = Arc::new(Credentials { headers, redactor: Redactor::default().with(secrets) });
        let oauth = spec.oauth.clone().zip(token_url);
        let oauth = oauth.map(|(spec, url)| OAuth::new(spec, url, tls.clone())).transpose()?;
        let connections = Connections::new(&url, tls).ok_or("the host in `url` cannot be used")?;
        Ok(Self { url, address, connections, fixed, oauth })
    }

    /// The URL, which may hold secrets.
    pub fn url(&self) -> &Url {
        &self.url
    }

    /// The URL with its secrets masked.
    pub fn address(&self) -> &str {
        &self.address
    }

    /// The headers that the configuration sets.
    pub(super) fn headers(&self) -> &HeaderMap {
        &self.fixed.headers
    }

    /// Sends the request that `make` builds to this host, with the configured headers and a token.
    ///
    /// A write is sent once. A read gets a second try after a stale connection or a stale token.
    /// Whatever is taken from the response must pass through the credentials' redactor.
    pub async fn send(
        &self,
        effect: Effect,
        make: impl Fn() -> Result<Request<Full<Bytes>>, ToolError>,
    ) -> Result<(Response<Incoming>, Arc<Credentials>), ToolError> {
        let mut may_repeat = effect == Effect::Read;
        let mut pool = if may_repeat { Pool::Reads } else { Pool::Writes };
        loop {
            let credentials = match &self.oauth {
                None => Arc::clone(&self.fixed),
                Some(oauth) => oauth.credentials(&self.fixed).await?,
            };
            let mut request = make()?;
            for (name, value) in &credentials.headers {
                request.headers_mut().insert(name, value.clone());
            }
            match (self.connections.send(pool, request).await, &self.oauth) {
                (Ok(response), Some(oauth)) if response.status() == StatusCode::UNAUTHORIZED => {
                    oauth.forget(&credentials);
                    if !may_repeat {
                        return Ok((response, credentials));
                    }
                }
                (Ok(response), _) => return Ok((response, credentials)),
                (Err(error), _) if may_repeat && !error.is_connect() => pool = Pool::None,
                (Err(error), _) => return Err(unanswered(&error, &credentials.redactor)),
            }
            may_repeat = false;
        }
    }
}

/// A header's value that `Debug` does not show.
pub(super) fn sensitive(value: &str) -> Result<HeaderValue, String> {
    let mut value = HeaderValue::from_str(value.trim())
        .map_err(|_| "a header cannot hold a line break or a control character")?;
    value.set_sensitive(true);
    Ok(value)
}

/// The error leaves the text out: it may hold a secret.
fn parse_url(key: &str, text: &str) -> Result<Url, String> {
    let mut url = Url::parse(text)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))
        .ok_or_else(|| format!("`{key}` is not a URL that starts with http:// or https://"))?;
    url.set_fragment(None);
    Ok(url)
}

/// Removes `user:password@` from the URL, and gives it as Basic authentication encodes it.
fn take_login(url: &mut Url) -> Option<String> {
    if url.username().is_empty() && url.password().is_none() {
        return None;
    }
    let login = format!("{}:{}", url.username(), url.password().unwrap_or_default());
    url.set_username("").and(url.set_password(None)).ok()?;
    Some(STANDARD.encode(percent_decode_str(&login).collect::<Vec<_>>()))
}

/// The scheme, host and port are never secret: results link to them, and approvals are bound to them.
fn url_secrets(written: &str, url: &Url, from_env: &[String]) -> Vec<String> {
    let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let tail = written.splitn(3, '/').last().unwrap_or_default();
    let tail = tail.find(['/', '?']).map_or("", |start| &tail[start..]);
    let is_token = |part: &str| {
        part.len() >= TOKEN_LENGTH && from_env.iter().any(|value| value.contains(part))
    };
    let parameters = url.query().unwrap_or_default().split('&').filter_map(|it| it.split_once('='));
    let parts = parameters
        .filter(|(name, value)| names_a_credential(name) || is_token(value))
        .map(|(_, value)| value)
        .chain(url.path().split('/').filter(|segment| is_token(segment)))
        .chain([url.password().unwrap_or(url.username())]);
    let variables = from_env
        .iter()
        .filter(|value| tail.contains(*value) && !url[..Position::BeforePath].contains(*value));
    parts.flat_map(|part| [part.to_owned(), decode(part)]).chain(variables.cloned()).collect()
}
