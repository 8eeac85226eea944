//! MCP servers as upstreams.
