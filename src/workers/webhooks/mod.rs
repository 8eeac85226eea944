//! Webhooks: what an endpoint is told, and how it reaches it.

mod courier;
mod event;
mod sender;
mod slack;
mod spec;

pub(super) use courier::Courier;
pub use spec::WebhookSpec;
