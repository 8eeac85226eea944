//! MCP on both sides of the gate: servers as upstreams, their import, and `/mcp`.

mod approval;
mod beside_rest;
mod client;
mod drift;
mod import;
mod mock;
mod over_http;
mod over_stdio;
mod protocol;
mod tools;
