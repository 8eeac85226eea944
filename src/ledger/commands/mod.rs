//! The commands, one family to a file. None does I/O.

mod decide;
mod erasure;
mod issue;
mod org;
mod outcome;
mod place;
mod reads;
mod runs;

pub use decide::{CallRef, Cancel, Moved, Say, Then};
pub use erasure::{CloseErasure, PlaceHold, ReleaseHold, RequestErasure};
pub use issue::{Collect, Issue, Issued, Repeat};
pub use org::{AgentEdit, CreateKey, RecordAboutOrg, RevokeKey, SetHalt};
pub use outcome::{Finish, Finished, Reconcile, Start, Sweep};
pub use place::Place;
pub use reads::{RecordCall, RecordOutcome, Recorded};
pub use runs::{Admit, Append, Control, ControlRun};
