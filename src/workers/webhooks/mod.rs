//! Webhook delivery, driven from the journal.

mod event;
mod sender;
mod slack;
mod spec;

pub use spec::WebhookSpec;
