//! Grows each org's Merkle tree.

use std::sync::Arc;

use crate::service::Services;

pub async fn run(_services: Arc<Services>) {}
