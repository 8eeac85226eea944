//! Wires everything together. This is the library's entry.

mod database;
mod listen;
mod server;
mod storage;

pub use server::{Options, Server};
pub use storage::Storage;
