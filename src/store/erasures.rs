//! Erasures and legal holds.

use sqlx::{QueryBuilder, query, types::Json};

use super::{Store, and, planned};
use crate::{
    ledger::{ErasureRow, HoldRow},
    model::{ErasureId, HoldId, KeyId, OrgName, Page, Paging, Result, Target},
};

impl Store {
    pub async fn erasure(&self, org: &OrgName, id: ErasureId) -> Result<Option<ErasureRow>> {
        let select = query("SELECT to_json(e) FROM erasures e WHERE org = $1 AND id = $2")
            .bind(org)
            .bind(id);
        Ok(self.db.optional::<(Json<ErasureRow>,)>(select).await?.map(|(row,)| row.0))
    }

    /// The erasures of every org: all of them, or those whose last step is still to come.
    pub async fn erasures(&self, only_unfinished: bool) -> Result<Vec<(OrgName, ErasureId)>> {
        let unfinished = "SELECT org, id FROM erasures WHERE closing IS NOT NULL";
        self.db
            .all(query(if only_unfinished { unfinished } else { "SELECT org, id FROM erasures" }))
            .await
    }

    /// A checksum of every erasure's id, to compare with the key store's.
    pub async fn erasures_checksum(&self) -> Result<Option<i64>> {
        let select = "SELECT bit_xor(uuid_hash_extended(id, 0)) FROM erasures";
        Ok(self.db.one::<(Option<i64>,)>(query(select)).await?.0)
    }

    /// The keys that an erasure destroys.
    pub async fn tombstones(&self, org: &OrgName, erasure: ErasureId) -> Result<Vec<KeyId>> {
        let select = query("SELECT id FROM tombstones WHERE org = $1 AND erasure = $2")
            .bind(org)
            .bind(erasure);
        Ok(self
            .db
            .all::<(KeyId,)>(select.persistent(false))
            .await?
            .into_iter()
            .map(|row| row.0)
            .collect())
    }

    /// The org's holds, or those on `target`, oldest first.
    pub async fn holds(
        &self,
        org: &OrgName,
        target: Option<&Target>,
        paging: &Paging,
    ) -> Result<Page<HoldRow>> {
        let (limit, after) = paging.read::<HoldId>()?;
        let mut sql = QueryBuilder::new("SELECT to_json(h) FROM holds h WHERE org = ");
        sql.push_bind(org);
        and(&mut sql, "target = ", target.map(Json));
        and(&mut sql, "id > ", after);
        sql.push(format_args!(" ORDER BY id LIMIT {}", limit + 1));
        let rows = self.db.all::<(Json<HoldRow>,)>(planned(&mut sql)).await?;
        Ok(Page::cut(rows.into_iter().map(|(row,)| row.0).collect(), limit, |row| row.id))
    }
}
