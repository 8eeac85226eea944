//! The journal's format: records, what is sealed in them, the Merkle tree and the verifier.

mod body;
mod form;
pub mod proof;
mod record;
mod sealing;

pub use body::{Body, Disposition, Mark};
pub use form::{Form, Opened, Plain, Sealed};
pub use record::{Draft, Record, Scope, VERSION, leaf_hash};
