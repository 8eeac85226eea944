//! Handlers that reach other systems: HTTP and MCP.

pub mod mcp;
