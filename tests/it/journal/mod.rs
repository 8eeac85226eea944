//! The journal, runs, and erasure.

mod erased_calls;
mod erasure;
mod opening;
mod places;
mod records;
mod recovery;
mod runs;
mod secrecy;
