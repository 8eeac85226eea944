//! The stored levels of the Merkle tree.
