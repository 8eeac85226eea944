//! Countersign is a gate between AI agents and their tools. No write runs until a person approves
//! exactly that call, and everything goes into a sealed journal that anyone can verify.
//!
//! As a library it serves a program's own tools, under the same checks as configured ones. Describe
//! each with [`RustTool`], then hand them to [`main`] for the whole command line, or to
//! [`Server::start`] to run the service inside the program.

#![warn(missing_docs)]

mod api;
mod app;
mod cli;
mod config;
mod db;
mod demo;
mod format;
mod gate;
mod identity;
mod import;
mod journal;
mod keyring;
mod ledger;
mod mcp;
mod model;
mod service;
mod store;
mod telemetry;
mod tool;
mod ui;
mod upstream;
mod workers;

pub use app::{Options, Server};
pub use cli::main;
pub use model::{AgentName, Approvers, CallId, CaseName, InvalidName, OrgName, RunName, UserId};
pub use tool::{Context, Prompt, RustTool, ToolError};

/// The manual's examples compile.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
