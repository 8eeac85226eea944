//! Dispatch and approval.

mod decisions;
pub mod desk;
mod endings;
mod halts;
mod input;
mod lists;
mod repeats;
mod results;
mod stale;
mod tokens;
mod turns;
mod votes;
