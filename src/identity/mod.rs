//! Authentication.

pub mod oidc;
