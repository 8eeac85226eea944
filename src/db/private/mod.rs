//! The PostgreSQL server that runs in the data directory when no other is named.
