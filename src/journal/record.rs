//! A record: one line of JSON that is stored, hashed and exported as the same bytes.

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use super::{Body, Form, Sealed};
use crate::model::{Actor, CallId, CaseName, Digest, Label, OrgName, RecordId, RunName, Timestamp};

/// The version of the record format.
pub const VERSION: u32 = 1;

/// A record's hash: the RFC 6962 leaf hash of its bytes.
pub fn leaf_hash(record: &[u8]) -> Digest {
    Digest(Sha256::new().chain_update([0]).chain_update(record).finalize().into())
}

/// A record in its place in both chains. Fields are written in this order.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[serde(bound(serialize = "", deserialize = "Body<F>: Deserialize<'de>"))]
pub struct Record<F: Form> {
    pub v: u32,
    pub org: OrgName,
    pub index: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prev: Option<Digest>,
    pub id: RecordId,
    pub at: Timestamp,
    pub run: RunName,
    pub seq: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_prev: Option<Digest>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub case: Option<CaseName>,
    pub epoch: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effect_key: Option<CallId>,
    pub actor: Actor,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<Label>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<Label>,
    #[serde(flatten)]
    pub body: Body<F>,
}

/// A record that is sealed and has its id, but no place in the chains yet.
#[derive(Clone, Serialize, Deserialize)]
pub struct Draft {
    pub id: RecordId,
    pub body: Body<Sealed>,
    #[serde(skip)]
    pub(super) bytes: usize,
}

impl Draft {
    /// Drafts a record that has nothing to seal.
    pub fn new(body: Body<Sealed>) -> Self {
        Self { id: RecordId::generate(), body, bytes: 0 }
    }

    /// The size of its envelopes.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

/// The run that a record is sealed for. Its envelopes open nowhere else.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub org: &'a OrgName,
    pub run: &'a RunName,
}
