//! OIDC access tokens and sign-in.
