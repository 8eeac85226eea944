//! Webhook cursors and events.
