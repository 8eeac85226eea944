//! What the extractors learn of a request, for the layer around every route.

use std::sync::{Arc, OnceLock};

use http::Extensions;

use crate::model::OrgName;

#[derive(Default)]
pub struct Marks {
    /// Set once the credential has been accepted.
    pub org: OnceLock<OrgName>,
    /// Set once the body has been read to its end.
    pub body_read: OnceLock<()>,
}

impl Marks {
    /// The marks of the request that has these extensions.
    pub fn of(extensions: &Extensions) -> Arc<Self> {
        extensions.get().cloned().unwrap_or_default()
    }
}
