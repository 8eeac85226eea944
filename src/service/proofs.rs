//! Checkpoints, proofs and exports.
