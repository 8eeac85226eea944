//! OIDC access tokens and single sign-on, against a scripted provider.

mod issuer;
mod sign_in;
mod tokens;
