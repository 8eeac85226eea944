//! Webhook delivery, driven from the journal.

mod spec;

pub use spec::WebhookSpec;
