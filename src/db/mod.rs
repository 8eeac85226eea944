//! Connections, migrations and the private PostgreSQL.

pub mod private;
