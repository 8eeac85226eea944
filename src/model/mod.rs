//! The vocabulary that every layer shares. Nothing here does I/O.

mod call;
mod digest;
mod error;
mod id;
mod input;
mod json;
mod limits;
mod name;
mod page;
mod permission;
mod policy;
mod principal;
mod target;
mod text;
mod time;

pub use call::{
    Call, Confirmation, Decision, Detail, Effect, Failure, FailureCode, Preview, Status, Verdict,
};
pub use digest::{Digest, frame};
pub use error::{Code, Error, Result};
pub use id::{CallId, CredentialId, ErasureId, HoldId, KeyId, RecordId, SubjectId};
pub use input::Input;
pub use json::Json;
pub use limits::{Limits, duration};
pub use name::{
    Actor, AgentName, CaseName, HaltTarget, InvalidName, KeyName, Label, OrgName, RunName,
    ToolName, UserId,
};
pub use page::{Page, Paging};
pub use permission::{Allowed, Permission, may};
pub use policy::{Approvers, Capacity, Policy};
pub use principal::{Principal, Role, Roles};
pub use target::Target;
pub use text::{shorten, string_end};
pub use time::Timestamp;
