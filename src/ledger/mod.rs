//! The one writer of audited state.

mod permit;

pub use permit::{Permit, SEND_WINDOW};
