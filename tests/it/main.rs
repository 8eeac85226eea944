//! Tests of the real binary, over real HTTP and real PostgreSQL.
#![expect(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod catalogue;
mod config;
mod faults;
mod formats;
mod gate;
mod journal;
mod mcp;
mod oidc;
mod operations;
mod project;
mod proofs;
mod startup;
mod support;
mod ui;
mod upstream;
mod webhooks;
