//! MCP servers as upstreams, over stdio or streamable HTTP.
//!
//! rmcp runs the protocol. The two transports under it are ours, because they must keep a result's
//! digits, send a call at most once, and know whether a call that failed had been sent.

mod child;
mod content;
mod definition;
mod handler;
mod server;
mod session;
mod stdio;
mod streamable;
mod wire;

pub use content::Content;
pub use definition::RemoteTool;
pub use server::{PATIENCE, START_TIMEOUT, Server};
pub use session::Listing;
