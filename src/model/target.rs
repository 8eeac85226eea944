//! What an erasure or a legal hold is about.

use serde::{Deserialize, Serialize};

use super::{CaseName, SubjectId};

/// One user, or one case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// The user that this subject stands for.
    Subject(SubjectId),
    /// Everyone's data in this case.
    Case(CaseName),
}
