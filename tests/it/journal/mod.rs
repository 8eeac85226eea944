//! The journal, runs, and erasure.

mod erasure;
mod opening;
mod records;
mod recovery;
mod runs;
mod secrecy;
