//! Background work.

pub mod deliveries;
pub mod sweeper;
pub mod tree;
pub mod webhooks;
