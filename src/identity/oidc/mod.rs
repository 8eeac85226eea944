//! OIDC access tokens and sign-in.

mod spec;

pub use spec::OidcSpec;
