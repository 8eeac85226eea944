//! The RFC 6962 tree over an org's records.

use std::{cell::RefCell, ops::Range};

use serde::{Deserialize, Serialize, Serializer};
use tlog_tiles::{Hash, HashReader};

use crate::model::Digest;

/// A complete subtree: the `index`th of those with 2^`level` leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub level: u8,
    pub index: u64,
}

impl Node {
    /// The indexes of the records under it.
    pub fn leaves(self) -> Range<u64> {
        self.index << self.level..(self.index + 1) << self.level
    }
}

/// The right edge of a tree: all that is needed to add leaves and to compute the root.
#[derive(Default)]
pub struct Frontier {
    size: u64,
    /// One hash per set bit of `size`, the largest subtree first.
    edge: Vec<Hash>,
}

impl Frontier {
    /// Picks up a tree of `size` leaves from the hashes of [`Question::Root`]'s nodes, in order.
    pub fn resume(size: u64, edge: impl IntoIterator<Item = Digest>) -> Self {
        Self { size, edge: edge.into_iter().map(|hash| Hash(hash.0)).collect() }
    }

    /// The root of the tree that has just these leaves.
    pub fn root_of(leaves: impl IntoIterator<Item = Digest>) -> Digest {
        let mut tree = Self::default();
        leaves.into_iter().for_each(|leaf| tree.push(leaf, |_, _| {}));
        tree.root()
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    /// Adds a leaf, and tells `completed` of each inner node that it completes.
    pub fn push(&mut self, leaf: Digest, mut completed: impl FnMut(Node, Digest)) {
        let mut node = Node { level: 0, index: self.size };
        let mut hash = Hash(leaf.0);
        while let Some(left) = self.edge.pop_if(|_| node.index % 2 == 1) {
            node = Node { level: node.level + 1, index: node.index / 2 };
            hash = tlog_tiles::node_hash(left, hash);
            completed(node, Digest(hash.0));
        }
        self.edge.push(hash);
        self.size += 1;
    }

    pub fn root(&self) -> Digest {
        let edge = self.edge.iter().rev().copied();
        let root = edge.reduce(|right, left| tlog_tiles::node_hash(left, right));
        Digest(root.unwrap_or(tlog_tiles::EMPTY_HASH).0)
    }
}

/// An inclusion or consistency proof, written as a list of base64 hashes.
#[derive(Debug, Deserialize)]
pub struct Proof(Vec<Hash>);

impl Proof {
    pub fn hashes(&self) -> impl Iterator<Item = Digest> {
        self.0.iter().map(|hash| Digest(hash.0))
    }

    /// Whether this proves that `leaf` is at `index` in the tree of `size` leaves with this `root`.
    pub fn includes(&self, index: u64, leaf: Digest, size: u64, root: Digest) -> bool {
        tlog_tiles::check_record(&self.0, size, Hash(root.0), index, Hash(leaf.0)).is_ok()
    }
}

impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(Hash::to_string))
    }
}

/// What can be asked of a tree. Sizes must not exceed the journal's.
#[derive(Clone, Copy, Debug)]
pub enum Question {
    /// The answer is one hash.
    Root {
        size: u64,
    },
    Inclusion {
        index: u64,
        size: u64,
    },
    Consistency {
        from: u64,
        to: u64,
    },
}

impl Question {
    /// The size of the tree that is asked about.
    pub fn size(self) -> u64 {
        match self {
            Self::Root { size } | Self::Inclusion { size, .. } => size,
            Self::Consistency { to, .. } => to,
        }
    }

    /// The nodes that the answer is made from: at most two per level.
    pub fn nodes(self) -> Vec<Node> {
        let asked = RefCell::new(Vec::new());
        self.answer(|node| {
            asked.borrow_mut().push(node);
            Some(Digest([0; 32]))
        });
        asked.into_inner()
    }

    /// The answer, or `None` if the question makes no sense or `hash_of` lacks a node.
    pub fn answer(self, hash_of: impl Fn(Node) -> Option<Digest>) -> Option<Proof> {
        let nodes = Lookup(hash_of);
        let hashes = match self {
            Self::Root { size } => tlog_tiles::tree_hash(size, &nodes).map(|root| vec![root]),
            Self::Inclusion { index, size } => tlog_tiles::prove_record(size, index, &nodes),
            // Every tree extends the empty one.
            Self::Consistency { from: 0, .. } => Ok(Vec::new()),
            Self::Consistency { from, to } => tlog_tiles::prove_tree(to, from, &nodes),
        };
        hashes.ok().map(Proof)
    }
}

struct Lookup<F>(F);

impl<F: Fn(Node) -> Option<Digest>> HashReader for Lookup<F> {
    fn read_hashes(&self, positions: &[u64]) -> Result<Vec<Hash>, tlog_tiles::Error> {
        let hash_at = |position: &u64| {
            let (level, index) = tlog_tiles::split_stored_hash_index(*position);
            self.0(Node { level, index }).map(|hash| Hash(hash.0))
        };
        positions
            .iter()
            .map(hash_at)
            .collect::<Option<_>>()
            .ok_or(tlog_tiles::Error::IndexesNotInTree)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    fn leaf(index: u64) -> Digest {
        Digest::of(&index.to_be_bytes())
    }

    #[test]
    fn a_tree_resumed_at_every_leaf_proves_each_of_them() {
        let mut nodes = HashMap::new();
        for old in 0..40 {
            let edge = Question::Root { size: old }.nodes();
            let mut tree = Frontier::resume(old, edge.iter().map(|node| nodes[node]));
            nodes.insert(Node { level: 0, index: old }, leaf(old));
            tree.push(leaf(old), |node, hash| assert!(nodes.insert(node, hash).is_none()));

            let (size, root) = (tree.size(), tree.root());
            assert_eq!(root, Frontier::root_of((0..size).map(leaf)));
            for index in 0..size {
                let question = Question::Inclusion { index, size };
                let proof = question.answer(|node| nodes.get(&node).copied()).unwrap();
                assert!(proof.includes(index, leaf(index), size, root));
                assert!(!proof.includes(index, leaf(index + 1), size, root));
            }
        }
    }

    #[test]
    fn a_proof_needs_logarithmically_many_nodes() {
        let size = (1 << 40) - 1;
        for at in [1, 12_345_678_901, size - 1] {
            assert!((1..=80).contains(&Question::Inclusion { index: at, size }.nodes().len()));
            assert!((1..=80).contains(&Question::Consistency { from: at, to: size }.nodes().len()));
        }
    }
}
