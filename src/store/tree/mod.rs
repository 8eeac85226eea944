//! The stored levels of the Merkle tree.
//!
//! Only nodes over at least 256 records are stored: two rows per 256 records. A lower one is hashed
//! from its leaves when it is needed. Nodes follow from the journal, so any replica may write them.

mod export;

use std::{collections::HashMap, ops::Range};

use sqlx::query;

use super::Store;
use crate::{
    journal::proof::{Frontier, Node, Proof, Question},
    model::{Digest, Error, OrgName, Result},
};

const LOWEST_LEVEL: u8 = 8;
const LEAVES_PER_NODE: u64 = 1 << LOWEST_LEVEL;
const LEAVES_PER_STEP: u64 = 32 * LEAVES_PER_NODE;

impl Store {
    /// How many records the org has. All of them are committed.
    pub async fn journal_size(&self, org: &OrgName) -> Result<u64> {
        let select = query("SELECT size FROM orgs WHERE org = $1").bind(org);
        Ok(self.db.optional(select).await?.map_or(0, |(size,): (i64,)| size.cast_unsigned()))
    }

    /// Grows every tree that lags its journal by a whole node. One org's failure stops no other.
    pub async fn grow_trees(&self) -> Result<()> {
        let select = "SELECT org, size FROM orgs WHERE size / $2 >
            (SELECT coalesce(max(index) + 1, 0) FROM tree WHERE tree.org = orgs.org AND level = $1)";
        let select =
            query(select).bind(i16::from(LOWEST_LEVEL)).bind(LEAVES_PER_NODE.cast_signed());
        let mut outcome = Ok(());
        for (org, size) in self.db.all::<(OrgName, i64)>(select.persistent(false)).await? {
            outcome = outcome.and(self.grow_tree(&org, size.cast_unsigned()).await);
        }
        outcome
    }

    /// Answers a question about a size that the journal has reached, from logarithmically many
    /// nodes and at most 512 leaves. `None` if the question makes no sense.
    pub async fn prove(&self, org: &OrgName, question: Question) -> Result<Option<Proof>> {
        self.grow_tree(org, question.size()).await?;
        let hashes = self.nodes(org, &question.nodes()).await?;
        Ok(question.answer(|node| hashes.get(&node).copied()))
    }

    /// Stores the nodes over the first `size` records, going on from the last stored one.
    async fn grow_tree(&self, org: &OrgName, size: u64) -> Result<()> {
        let wanted = size - size % LEAVES_PER_NODE;
        loop {
            let select =
                "SELECT coalesce(max(index) + 1, 0) FROM tree WHERE org = $1 AND level = $2";
            let select = query(select).bind(org).bind(i16::from(LOWEST_LEVEL)).persistent(false);
            let grown = self.db.one::<(i64,)>(select).await?.0.cast_unsigned() * LEAVES_PER_NODE;
            if grown >= wanted {
                return Ok(());
            }
            self.add_leaves(org, grown..wanted.min(grown + LEAVES_PER_STEP)).await?;
        }
    }

    /// One statement stores a node with all those that it completes, so the tree has no holes.
    async fn add_leaves(&self, org: &OrgName, leaves: Range<u64>) -> Result<()> {
        let edge = Question::Root { size: leaves.start }.nodes();
        let stored = self.nodes(org, &edge).await?;
        let mut tree = Frontier::resume(leaves.start, edge.iter().map(|node| stored[node]));
        let (mut nodes, mut hashes) = (Vec::new(), Vec::new());
        for leaf in self.leaves(org, &[leaves]).await? {
            tree.push(leaf, |node, hash| {
                if node.level >= LOWEST_LEVEL {
                    nodes.push(node);
                    hashes.push(hash.0);
                }
            });
        }
        let (levels, indexes) = columns(&nodes);
        let insert = "INSERT INTO tree (org, level, index, hash)
            SELECT $1, * FROM unnest($2::smallint[], $3::bigint[], $4::bytea[]) ON CONFLICT DO NOTHING";
        self.db.execute(query(insert).bind(org).bind(levels).bind(indexes).bind(hashes)).await
    }

    /// The hash of each of `nodes`.
    async fn nodes(&self, org: &OrgName, nodes: &[Node]) -> Result<HashMap<Node, Digest>> {
        let (high, low): (Vec<Node>, Vec<Node>) =
            nodes.iter().partition(|node| node.level >= LOWEST_LEVEL);

        let (levels, indexes) = columns(&high);
        let select = "SELECT (SELECT hash FROM tree WHERE org = $1 AND level = l AND index = i)
            FROM unnest($2::smallint[], $3::bigint[]) WITH ORDINALITY node(l, i, n) ORDER BY n";
        let select = query(select).bind(org).bind(levels).bind(indexes).persistent(false);
        let stored = self.db.all::<(Digest,)>(select).await?.into_iter().map(|(hash,)| hash);

        let ranges: Vec<_> = low.iter().map(|node| node.leaves()).collect();
        let mut leaves = self.leaves(org, &ranges).await?.into_iter();
        let hashed = low
            .iter()
            .map(|node| (*node, Frontier::root_of(leaves.by_ref().take(1 << node.level))));
        Ok(high.into_iter().zip(stored).chain(hashed).collect())
    }

    /// The hashes of the records in each of `ranges`, one range after the other.
    async fn leaves(&self, org: &OrgName, ranges: &[Range<u64>]) -> Result<Vec<Digest>> {
        let bounds =
            ranges.iter().map(|range| (range.start.cast_signed(), range.end.cast_signed()));
        let (starts, ends): (Vec<i64>, Vec<i64>) = bounds.unzip();
        let select = "SELECT ARRAY(SELECT hash FROM journal WHERE org = $1 AND index >= s AND index < e ORDER BY index)
            FROM unnest($2::bigint[], $3::bigint[]) WITH ORDINALITY range(s, e, n) ORDER BY n";
        let select = query(select).bind(org).bind(starts).bind(ends).persistent(false);
        let found = self.db.all::<(Vec<[u8; 32]>,)>(select).await?;
        let leaves: Vec<Digest> =
            found.into_iter().flat_map(|(hashes,)| hashes).map(Digest).collect();
        if leaves.len() as u64 != ranges.iter().map(|range| range.end - range.start).sum::<u64>() {
            return Err(Error::internal(format_args!(
                "the journal of {org} lacks records in {ranges:?}"
            )));
        }
        Ok(leaves)
    }
}

fn columns(nodes: &[Node]) -> (Vec<i16>, Vec<i64>) {
    nodes.iter().map(|node| (i16::from(node.level), node.index.cast_signed())).unzip()
}
