//! Handlers that reach other systems: HTTP and MCP.

mod connections;
mod endpoint;
mod http;
pub mod mcp;
mod oauth;
mod redact;
mod spec;
mod tls;

use std::{
    collections::HashMap,
    error::Error,
    path::{Path, PathBuf},
    sync::Arc,
};

use indexmap::IndexMap;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC};

pub use self::http::{BodyKind, is_ours, validate_request};
use crate::{model::Limits, tool::Handler};
pub use endpoint::{Credentials, Endpoint};
pub use redact::Redactor;
pub use spec::{FieldSpec, McpSpec, Place, SendSpec, Style, Target, UpstreamSpec};

/// Everything that can have a meaning in a URL.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// How an MCP server is reached.
#[expect(clippy::large_enum_variant, reason = "made once for each upstream")]
pub enum Transport {
    /// A child process, started in `dir`.
    Command {
        argv: Vec<String>,
        env: IndexMap<String, String>,
        dir: PathBuf,
        redactor: Redactor,
    },
    Http(Endpoint),
}

#[derive(Clone)]
enum Upstream {
    Http(Arc<http::Api>),
    Mcp(Arc<mcp::Server>),
}

/// Everything that an upstream is made from. While it stays the same, so does the upstream.
#[derive(Clone, PartialEq)]
struct Source {
    spec: UpstreamSpec,
    dir: PathBuf,
    ca_pem: Option<Vec<u8>>,
    limits: Limits,
}

/// The upstreams of one configuration. Each connects when it is first called.
#[derive(Clone, Default)]
pub struct Upstreams {
    /// `None` for one that is declared with a fault.
    by_name: HashMap<String, Option<(Source, Upstream)>>,
}

impl Upstreams {
    /// Makes the upstreams, and gives each fault with its upstream's name.
    ///
    /// `secrets` are the values read from the environment. An upstream that is the same in
    /// `previous` keeps its connections, token and process.
    pub fn build(
        specs: &IndexMap<String, UpstreamSpec>,
        dir: &Path,
        limits: &Limits,
        secrets: &[String],
        previous: Option<&Self>,
    ) -> (Self, Vec<(String, String)>) {
        let mut faults = Vec::new();
        let mut by_name = HashMap::new();
        for (name, spec) in specs {
            let built = Source::read(spec, dir, limits).and_then(|source| {
                let kept = previous.and_then(|previous| previous.by_name.get(name)?.as_ref());
                let upstream = match kept {
                    Some((before, upstream)) if *before == source => upstream.clone(),
                    _ => source.build(name, secrets)?,
                };
                Ok((source, upstream))
            });
            let built = built.map_err(|fault| faults.push((name.clone(), fault)));
            by_name.insert(name.clone(), built.ok());
        }
        (Self { by_name }, faults)
    }

    /// Whether `name` is declared, with a fault that [`Upstreams::build`] has reported.
    pub fn is_faulty(&self, name: &str) -> bool {
        self.by_name.get(name).is_some_and(Option::is_none)
    }

    /// The handler that runs `target` on the upstream `name`.
    pub fn handler(&self, name: &str, target: &Target) -> Result<Arc<dyn Handler>, String> {
        match self.get(name)? {
            Upstream::Http(api) => api.handler(target),
            Upstream::Mcp(server) => server.handler(target),
        }
    }

    /// The upstream `name`, which must be an MCP server.
    pub fn mcp(&self, name: &str) -> Result<&Arc<mcp::Server>, String> {
        match self.get(name)? {
            Upstream::Http(_) => Err(format!("the upstream `{name}` is not an MCP server")),
            Upstream::Mcp(server) => Ok(server),
        }
    }

    /// Ends every child process and session.
    pub fn shutdown(&self) {
        self.by_name.keys().filter_map(|name| self.mcp(name).ok()).for_each(|it| it.shutdown());
    }

    fn get(&self, name: &str) -> Result<&Upstream, String> {
        match self.by_name.get(name) {
            Some(Some((_, upstream))) => Ok(upstream),
            Some(None) => Err(format!("the upstream `{name}` has a fault")),
            None => Err(format!("the upstream `{name}` is not declared under `upstreams`")),
        }
    }
}

impl Source {
    fn read(spec: &UpstreamSpec, dir: &Path, limits: &Limits) -> Result<Self, String> {
        let ca_pem = spec.ca_file.as_ref().map(|file| dir.join(file)).map(|file| {
            std::fs::read(&file)
                .map_err(|error| format!("`ca_file` {} cannot be read: {error}", file.display()))
        });
        Ok(Self {
            spec: spec.clone(),
            dir: dir.into(),
            ca_pem: ca_pem.transpose()?,
            limits: *limits,
        })
    }

    fn build(&self, name: &str, secrets: &[String]) -> Result<Upstream, String> {
        match (&self.spec.url, &self.spec.mcp) {
            (Some(url), None) => {
                Ok(Upstream::Http(http::Api::new(self.endpoint(url, secrets)?, &self.limits)))
            }
            (None, Some(mcp)) => Ok(Upstream::Mcp(mcp::Server::new(
                name,
                self.transport(mcp, secrets)?,
                &self.limits,
            ))),
            _ => Err("give either `url`, for an HTTP API, or `mcp`, for an MCP server".into()),
        }
    }

    fn endpoint(&self, url: &str, secrets: &[String]) -> Result<Endpoint, String> {
        if !self.spec.env.is_empty() {
            return Err("`env` is only for an upstream with `mcp.command`".into());
        }
        Endpoint::new(url, &self.spec, self.ca_pem.as_deref(), secrets)
    }

    fn transport(&self, mcp: &McpSpec, secrets: &[String]) -> Result<Transport, String> {
        let UpstreamSpec { headers, oauth, ca_file, env, .. } = &self.spec;
        let argv = match (&mcp.command, &mcp.url) {
            (None, Some(url)) => return self.endpoint(url, secrets).map(Transport::Http),
            (Some(argv), None) if !argv.is_empty() => argv,
            _ => return Err("give either `mcp.command`, as a list of words, or `mcp.url`".into()),
        };
        if !headers.is_empty() || oauth.is_some() || ca_file.is_some() {
            return Err("a command takes `env`, and no `headers`, `oauth` or `ca_file`".into());
        }
        // A directory that comes from the environment is no secret, and results are full of it.
        let given = secrets.iter().filter(|secret| !Path::new(secret).exists()).filter(|secret| {
            argv.iter().chain(env.values()).any(|value| value.contains(secret.as_str()))
        });
        let named = env.iter().filter(|(name, _)| redact::names_a_credential(name));
        let redactor = Redactor::default().with(given).with(named.map(|(_, value)| value));
        Ok(Transport::Command {
            argv: argv.clone(),
            env: env.clone(),
            dir: self.dir.clone(),
            redactor,
        })
    }
}

/// The innermost error, which says what happened and, unlike the outer ones, names no URL.
fn root_cause<'a>(error: &'a (dyn Error + 'static)) -> &'a (dyn Error + 'static) {
    error.source().map_or(error, root_cause)
}
