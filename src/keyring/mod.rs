//! The key hierarchy and its store.

mod envelope;

pub use envelope::{DoesNotOpen, Envelope, Key};
