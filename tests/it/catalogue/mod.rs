//! Credentials, the catalogue, and the manners of every route.

mod agents;
mod keys;
mod protocol;
mod reach;
mod roles;
mod tools;
