//! The calls that are timed, on inputs drawn afresh each time.

use anyhow::{Context, Result};
use http::Method;

use crate::load::{Caller, request};

pub const SUCCEEDED: &str = r#""status":"succeeded""#;
pub const PENDING: &str = r#""status":"pending""#;

/// A read and a write on nginx, and `more` tools that are never called.
pub fn tools(upstream: std::net::SocketAddr, more: usize) -> String {
    let mut config =
        include_str!("tools.yaml").replace("${UPSTREAM}", &format!("http://{upstream}"));
    for n in 0..more {
        config += &format!(
            "  list_things_{n}:
    description: List the things of kind {n} that match a filter, newest first, a page at a time.
    effect: read
    upstream: shop
    request: GET /things/{n}
    input_schema:
      type: object
      properties:
        filter: {{ type: string, description: Words that the name of a thing must hold. }}
        limit: {{ type: integer, minimum: 1, maximum: 100 }}
"
        );
    }
    config
}

fn order() -> String {
    format!(r#""id":"A-{}""#, rand::random::<u32>())
}

pub async fn read_as(caller: &mut Caller, key: &str, seat: &str) -> Result<()> {
    caller
        .post(
            "/dispatch",
            key,
            format!(r#"{{"tool":"get_order","input":{{{}}},{seat}}}"#, order()),
            SUCCEEDED,
        )
        .await
        .map(drop)
}

pub async fn read(caller: &mut Caller, key: &str) -> Result<()> {
    let seat = caller.seat(u32::MAX);
    read_as(caller, key, &seat).await
}

/// Proposes a write with `more` fields in its input, and gives its id.
pub async fn propose(caller: &mut Caller, key: &str, tool: &str, more: &str) -> Result<String> {
    let (seat, amount) = (caller.seat(u32::MAX), rand::random_range(1..500));
    let body =
        format!(r#"{{"tool":"{tool}","input":{{{},"amount":{amount}{more}}},{seat}}}"#, order());
    let call = caller.post("/dispatch", key, body, PENDING).await?;
    Ok(str::from_utf8(
        call.strip_prefix(br#"{"id":""#).and_then(|rest| rest.get(..36)).context("no id")?,
    )?
    .to_owned())
}

pub async fn write(caller: &mut Caller, key: &str, tool: &str, more: &str) -> Result<()> {
    let id = propose(caller, key, tool, more).await?;
    caller.post(&format!("/approvals/{id}/approve"), key, "", SUCCEEDED).await.map(drop)
}

/// One MCP request, as most installed clients send it.
pub async fn mcp(
    caller: &mut Caller,
    key: &str,
    method: &str,
    params: &str,
    expected: &str,
) -> Result<()> {
    let request =
        request(Method::POST, "/mcp", key).header("accept", "application/json, text/event-stream");
    let body = format!(r#"{{"jsonrpc":"2.0","id":1,"method":"{method}","params":{params}}}"#);
    caller
        .send(request.header("mcp-protocol-version", "2025-11-25"), body, expected)
        .await
        .map(drop)
}

pub async fn mcp_read(caller: &mut Caller, key: &str) -> Result<()> {
    mcp(
        caller,
        key,
        "tools/call",
        &format!(r#"{{"name":"get_order","arguments":{{{}}}}}"#, order()),
        "Ana Silva",
    )
    .await
}
