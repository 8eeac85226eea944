//! The Merkle tree, signed checkpoints and the offline verifier.
