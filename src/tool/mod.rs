//! Tools: what they declare, how they are checked, and the registry that holds them.

mod arithmetic;
mod confirm;
mod contain;
mod definition;
mod expression;
mod fields;
mod handler;
mod preview;
mod registered;
mod registration;
mod registry;
mod rule;
mod rust;
mod schema;
mod spec;
mod template;

pub use confirm::Lookup;
pub use handler::{Context, Handler, Invocation, ToolError};
pub use preview::escape;
pub use registered::Tool;
pub use registration::{Draft, Subject};
pub use registry::Registry;
pub use rust::{Prompt, RustTool};
pub use spec::{ConfirmSpec, LookupSpec, RuleSpec, ToolSpec};

#[cfg(test)]
mod tests;
