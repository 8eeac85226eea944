//! Tools: what they declare, how they are checked, and the registry that holds them.

mod handler;

pub use handler::{Context, Handler, Invocation, ToolError};
