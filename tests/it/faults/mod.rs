//! An approval buys at most one write, and nothing goes unrecorded, whatever fails.

mod bank;
mod commits;
mod doubt;
mod outage;
mod races;
mod reconcile;
mod recording;
mod remembered;
mod replicas;
mod retries;
mod storm;
