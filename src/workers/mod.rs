//! Background work.

pub mod webhooks;
