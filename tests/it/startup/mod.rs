//! Starting and stopping: the private PostgreSQL, an outside one, signals and restores.

mod data_dir;
mod database;
mod download;
mod mistakes;
mod private;
mod restore;
mod roles;
mod shutdown;
