//! Checkpoints, proofs and exports.

use super::Routes;

pub(super) fn routes() -> Routes {
    Routes::new()
}
