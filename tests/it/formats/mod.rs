//! Tool definitions and batches in the formats of model APIs.

mod batch;
mod definitions;
