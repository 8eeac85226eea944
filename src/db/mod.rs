//! Connections, migrations and the private PostgreSQL.

mod batcher;
mod connect;
mod lanes;
mod migrate;
mod pool;
pub mod private;

pub use batcher::Batcher;
pub use lanes::{Lanes, fitting};
pub use migrate::Schema;
pub use pool::{Db, Query, Session};
