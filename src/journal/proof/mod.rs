//! What makes the journal evidence: its Merkle tree, signed checkpoints and the offline verifier.

mod checkpoint;
#[cfg(test)]
mod golden;
mod trailer;
mod tree;
mod verify;

pub use checkpoint::{Checkpoint, SignedCheckpoint, Signer, VerifierKey};
pub use trailer::Trailer;
pub use tree::{Frontier, Node, Proof, Question};
pub use verify::{Trust, verify};
