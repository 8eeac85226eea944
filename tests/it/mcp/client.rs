//! A bare MCP client for `/mcp`.

use serde_json::{Value, json};

use super::mock::REVISIONS;
use crate::support::{Client, Request, Response};

#[derive(Clone)]
pub struct Mcp {
    pub http: Client,
    pub revision: &'static str,
    pub path: &'static str,
    /// Sent with each request of the stateless revision.
    pub capabilities: Value,
}

impl Mcp {
    pub fn new(http: &Client, revision: &'static str) -> Self {
        Self { http: http.clone(), revision, path: "/mcp", capabilities: json!({}) }
    }

    pub fn declaring(self, capabilities: Value) -> Self {
        Self { capabilities, ..self }
    }

    pub fn request(&self, method: &str, mut params: Value) -> Request {
        let mut headers = vec![("mcp-protocol-version", self.revision.to_owned())];
        if self.revision == REVISIONS[0] {
            params["_meta"]["io.modelcontextprotocol/protocolVersion"] = json!(self.revision);
            params["_meta"]["io.modelcontextprotocol/clientCapabilities"] =
                self.capabilities.clone();
            headers.push(("mcp-method", method.to_owned()));
            let name = params["name"].as_str().or(params["taskId"].as_str());
            headers.extend(name.map(|name| ("mcp-name", name.to_owned())));
        }
        let body = json!({ "jsonrpc": "2.0", "id": 7, "method": method, "params": params });
        let request = self.http.post(self.path, body);
        headers.iter().fold(request, |request, (name, value)| request.header(name, value))
    }

    pub fn call(&self, tool: &str, arguments: Value) -> Request {
        self.request("tools/call", json!({ "name": tool, "arguments": arguments }))
    }

    pub async fn tools(&self) -> Vec<Value> {
        let list = self.request("tools/list", json!({})).await.expect(200);
        list["result"]["tools"].as_array().unwrap_or_else(|| panic!("{list:?}")).clone()
    }
}

/// The id and the status of the call behind a tool result.
#[track_caller]
pub fn standing(answer: &Response) -> (&str, &str) {
    let field = |name| answer.str(&format!("/result/_meta/countersign~1call/{name}"));
    (field("id"), field("status"))
}

#[track_caller]
pub fn text(answer: &Response) -> &str {
    answer.str("/result/content/0/text")
}
