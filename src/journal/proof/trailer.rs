//! The last line of an export.

use serde::{Deserialize, Serialize};

use super::Proof;

/// What ties an export's records to the org's signed tree.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trailer {
    /// A signed note.
    pub checkpoint: String,
    /// Only for a single run: the inclusion proof of its last record.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
}
