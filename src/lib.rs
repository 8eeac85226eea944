//! Countersign: a gate between AI agents and their tools.

pub mod config;
pub mod db;
pub mod demo;
pub mod format;
pub mod identity;
pub mod import;
pub mod journal;
pub mod keyring;
pub mod ledger;
pub mod model;
pub mod telemetry;
pub mod tool;
pub mod upstream;
pub mod workers;
pub mod gate;
pub mod store;
