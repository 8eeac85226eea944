//! Importers, which write a tools file for a person to review.

pub mod mcp;
pub mod openapi;
