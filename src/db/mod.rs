//! Connections, migrations and the private PostgreSQL.

mod batcher;
mod migrate;
mod pool;
pub mod private;

pub use batcher::Batcher;
pub use migrate::Schema;
pub use pool::{Db, Query, Session};
