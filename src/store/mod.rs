//! Reads of the journal's database, and the few writes that are not audited state.

mod blobs;
mod calls;
mod credentials;
mod erasures;
mod feed;
mod journal;
mod runs;
pub mod tree;
mod turns;
mod view;
pub mod webhooks;

use std::sync::Arc;

pub use calls::{CallFilter, Decidable, StoredCall};
pub use credentials::orgs;
pub use feed::Feed;
pub use journal::{RecordFilter, StoredRecord};
pub use runs::RunFilter;
use sqlx::{Postgres, QueryBuilder};
use turns::{LARGE_BYTES, Turn, Turns};
pub use view::OrgView;

use crate::{
    db::{self, Db},
    ledger::Ledger,
    model::{OrgName, Page, Result},
};

/// A page is cut short once its records reach this size, so its memory is bounded.
pub const PAGE_BYTES: usize = 8 << 20;

pub struct Store {
    db: Db,
    ledger: Arc<Ledger>,
    views: view::Views,
    feed: Feed,
    loader: calls::Loader,
    turns: Turns,
}

impl Store {
    pub fn new(db: Db, ledger: Arc<Ledger>) -> Self {
        Self {
            ledger,
            feed: Feed::start(db.clone()),
            loader: calls::loader(db.clone()),
            views: view::Views::default(),
            turns: Turns::new(),
            db,
        }
    }

    pub fn db(&self) -> &Db {
        &self.db
    }

    pub fn feed(&self) -> &Feed {
        &self.feed
    }

    /// Cuts a page of at most `limit` from the keys `found`, each with its records' size. A large
    /// page comes with the turn to read it.
    async fn page<K: ToString>(
        &self,
        org: &OrgName,
        found: Vec<(K, i64)>,
        limit: usize,
    ) -> Result<(Page<K>, Option<Turn>)> {
        let sizes = || found.iter().map(|(_, size)| *size);
        let limit = fitting(sizes(), limit);
        let is_large = sizes().take(limit).sum::<i64>() > LARGE_BYTES;
        let turn = if is_large { Some(self.turns.take(org).await?) } else { None };
        Ok((Page::cut(found.into_iter().map(|(key, _)| key).collect(), limit, K::to_string), turn))
    }
}

/// Adds `AND <condition> <value>` to a list's query if there is a value.
fn and<'t, T>(sql: &mut QueryBuilder<Postgres>, condition: &'static str, value: Option<T>)
where
    T: sqlx::Encode<'t, Postgres> + sqlx::Type<Postgres>,
{
    if let Some(value) = value {
        sql.push(" AND ").push(condition).push_bind(value);
    }
}

/// A list's query, planned afresh each time: the best index depends on its values.
fn planned(sql: &mut QueryBuilder<Postgres>) -> db::Query<'_> {
    sql.build().persistent(false)
}

/// How many of `sizes` fit one page: at least one, and at most `limit`.
fn fitting(sizes: impl Iterator<Item = i64>, limit: usize) -> usize {
    db::fitting(sizes.take(limit).map(|size| size as usize), PAGE_BYTES)
}
