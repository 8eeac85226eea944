//! Connections, migrations and the private PostgreSQL.

mod migrate;
mod pool;
pub mod private;

pub use migrate::Schema;
pub use pool::{Db, Query, Session};
