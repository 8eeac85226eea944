//! What the configuration says about upstreams, and about how a tool's input travels to one.

use std::{fmt, path::PathBuf};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// One entry of `upstreams`, with its environment variables already read.
#[derive(Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UpstreamSpec {
    /// The base of an HTTP API.
    pub url: Option<String>,
    /// Sent with every request.
    pub headers: IndexMap<String, String>,
    pub oauth: Option<OAuthSpec>,
    /// PEM certificates to trust beside the system's.
    pub ca_file: Option<PathBuf>,
    pub mcp: Option<McpSpec>,
    /// The environment of `mcp.command`.
    pub env: IndexMap<String, String>,
}

impl fmt::Debug for UpstreamSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("UpstreamSpec(..)")
    }
}

/// An MCP server: a child process, or a streamable HTTP endpoint.
#[derive(Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct McpSpec {
    pub command: Option<Vec<String>>,
    pub url: Option<String>,
}

/// An OAuth 2 client credentials grant.
#[derive(Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OAuthSpec {
    pub token_url: String,
    pub client_id: String,
    pub client_secret: String,
    #[serde(default)]
    pub scopes: Vec<String>,
    pub audience: Option<String>,
    pub resource: Option<String>,
    #[serde(default)]
    pub client_auth: ClientAuth,
}

/// Where the token endpoint expects the client's id and secret.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClientAuth {
    #[default]
    Basic,
    Body,
}

/// What a tool asks of its upstream.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    /// `METHOD /path`, for an HTTP upstream.
    pub request: Option<&'a str>,
    pub send: Option<&'a SendSpec>,
    /// The server's name for the tool, for an MCP upstream.
    pub remote: Option<&'a str>,
    /// The server's definition of the tool when it was imported.
    pub remote_digest: Option<&'a str>,
    pub description: &'a str,
    pub input_schema: &'a Value,
    /// The keys of `bind`.
    pub bound: &'a [&'a str],
}

/// A tool's `send`: where its request differs from the default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SendSpec {
    /// A JSON, form or text media type, or `none` for a request with no body.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<String>,
    /// By the input field's name.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub fields: IndexMap<String, FieldSpec>,
}

/// How one input field travels.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FieldSpec {
    #[serde(rename = "in", skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    /// The upstream's name for it, if that differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub style: Option<Style>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explode: Option<bool>,
}

/// A part of a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Path,
    Query,
    Header,
    /// One member of the body.
    Body,
    /// The body itself, such as an array.
    WholeBody,
}

/// OpenAPI's parameter styles, and `json` for a parameter that holds JSON text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Style {
    Simple,
    Label,
    Matrix,
    Form,
    SpaceDelimited,
    PipeDelimited,
    DeepObject,
    Json,
}

impl Style {
    /// The style of a field in `place` that names none.
    pub fn usual(place: Place) -> Self {
        match place {
            Place::Path | Place::Header => Self::Simple,
            Place::Query | Place::Body | Place::WholeBody => Self::Form,
        }
    }

    /// Whether a value in `place` can be written this way.
    pub fn suits(self, place: Place) -> bool {
        match self {
            Self::Json => true,
            Self::Label | Self::Matrix => place == Place::Path,
            Self::Simple => Self::usual(place) == Self::Simple,
            Self::Form | Self::SpaceDelimited | Self::PipeDelimited | Self::DeepObject => {
                Self::usual(place) == Self::Form
            }
        }
    }
}
