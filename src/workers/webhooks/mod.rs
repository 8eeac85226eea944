//! Webhook delivery, driven from the journal.
