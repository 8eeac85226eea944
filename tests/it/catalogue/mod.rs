//! Credentials, the catalogue, and the manners of every route.

mod agents;
mod keys;
mod manual;
mod protocol;
mod reach;
mod tools;
