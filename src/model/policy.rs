//! Who must say yes to a call.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Who may decide a call, from the least strict to the most.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Approvers {
    /// The requester or an operator.
    #[default]
    Either,
    /// The user whom the call was made for.
    Requester,
    /// An operator who is not the requester.
    Operator,
}

/// What a person is to the call that they decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Capacity {
    /// The user whom the call was made for, whatever other roles they hold.
    Requester,
    /// Any other operator.
    Operator,
}

impl Approvers {
    /// Every value.
    pub const ALL: [Self; 3] = [Self::Either, Self::Requester, Self::Operator];

    /// Whether a decision in this capacity counts.
    pub fn admit(self, capacity: Capacity) -> bool {
        match self {
            Self::Either => true,
            Self::Requester => capacity == Capacity::Requester,
            Self::Operator => capacity == Capacity::Operator,
        }
    }
}

/// Who must approve, and how many of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Policy {
    /// Who may decide.
    pub approvers: Approvers,
    /// How many distinct people, on distinct credentials.
    pub quorum: u8,
}

impl Default for Policy {
    fn default() -> Self {
        Self { approvers: Approvers::Either, quorum: 1 }
    }
}

impl Policy {
    /// The stricter of the two in each respect.
    #[must_use]
    pub fn stricter(self, other: Self) -> Self {
        Self {
            approvers: self.approvers.max(other.approvers),
            quorum: self.quorum.max(other.quorum),
        }
    }
}
