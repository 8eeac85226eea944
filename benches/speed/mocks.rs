//! What the features are timed against: an MCP server, an identity provider and a webhook's receiver.

use std::{
    io::{BufRead, Write},
    net::SocketAddr,
    time::SystemTime,
};

use anyhow::Result;
use axum::{Json, Router, response::IntoResponse, routing::post};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use ed25519_dalek::{Signer, SigningKey};
use http::StatusCode;
use serde_json::{Value, json};
use tokio::{net::TcpListener, sync::watch};

use crate::nginx::Nginx;

/// An MCP server whose one tool returns as many bytes as it is asked for.
fn answer(request: &Value) -> Option<Value> {
    let result = match request["method"].as_str()? {
        "initialize" => {
            json!({"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}, "serverInfo": {"name": "bench", "version": "1"}})
        }
        "tools/list" => json!({"tools": [{"name": "fill", "inputSchema": {"type": "object"}}]}),
        "tools/call" => {
            json!({"content": [{"type": "text", "text": "x".repeat(request["params"]["arguments"]["bytes"].as_u64()? as usize)}]})
        }
        _ => {
            return Some(
                json!({"jsonrpc": "2.0", "id": request.get("id")?, "error": {"code": -32601, "message": "unknown method"}}),
            );
        }
    };
    Some(json!({"jsonrpc": "2.0", "id": request.get("id")?, "result": result}))
}

pub fn serve_mcp_on_stdio() -> Result<()> {
    for line in std::io::stdin().lock().lines() {
        if let Some(answer) = answer(&serde_json::from_str(&line?)?) {
            std::io::stdout().write_all(format!("{answer}\n").as_bytes())?;
        }
    }
    Ok(())
}

/// Serves MCP at `/mcp`, and counts the deliveries to `/hook`.
pub async fn serve_http() -> Result<(SocketAddr, watch::Receiver<u64>)> {
    let (count, delivered) = watch::channel(0);
    let mcp = async |Json(request): Json<Value>| {
        answer(&request)
            .map_or(StatusCode::ACCEPTED.into_response(), |answer| Json(answer).into_response())
    };
    let hook = move || {
        count.send_modify(|count| *count += 1);
        async {}
    };
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    tokio::spawn(
        axum::serve(listener, Router::new().route("/mcp", post(mcp)).route("/hook", post(hook)))
            .into_future(),
    );
    Ok((address, delivered))
}

/// An identity provider, of which nginx serves the public part.
pub struct Issuer {
    pub url: String,
    key: SigningKey,
}

impl Issuer {
    pub fn publish(nginx: &Nginx) -> Result<Self> {
        let (url, key) =
            (format!("http://{}/files", nginx.address), SigningKey::from_bytes(&rand::random()));
        let public = BASE64_URL_SAFE_NO_PAD.encode(key.verifying_key().as_bytes());
        let discovery = json!({"issuer": url, "jwks_uri": format!("{url}/jwks"), "authorization_endpoint": url, "token_endpoint": url});
        nginx.publish(".well-known/openid-configuration", discovery.to_string().as_bytes())?;
        nginx.publish("jwks", json!({"keys": [{"kty": "OKP", "crv": "Ed25519", "kid": "1", "alg": "EdDSA", "x": public}]}).to_string().as_bytes())?;
        Ok(Self { url, key })
    }

    /// A token that has never been seen.
    pub fn token(&self) -> Result<String> {
        let expiry = SystemTime::UNIX_EPOCH.elapsed()?.as_secs() + 3600;
        let claims = json!({"iss": self.url, "aud": "countersign", "sub": "user-0", "roles": ["orchestrator"], "exp": expiry, "jti": rand::random::<u64>().to_string()});
        let signed = [json!({"alg": "EdDSA", "kid": "1"}), claims]
            .map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string()))
            .join(".");
        Ok(format!(
            "{signed}.{}",
            BASE64_URL_SAFE_NO_PAD.encode(self.key.sign(signed.as_bytes()).to_bytes())
        ))
    }
}
