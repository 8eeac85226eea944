//! API keys.

use sqlx::{query, types::Json};

use super::Store;
use crate::{
    ledger::CredentialRow,
    model::{CredentialId, Digest, OrgName, Page, Paging, Result},
};

impl Store {
    /// The key with this hash, its org, and the org's version at that moment.
    pub async fn credential(&self, hash: Digest) -> Result<Option<(OrgName, u64, CredentialRow)>> {
        let select = "SELECT org, version, to_json(c) FROM credentials c JOIN orgs USING (org) WHERE hash = $1";
        let row = self
            .db
            .optional::<(OrgName, i64, Json<CredentialRow>)>(query(select).bind(hash.to_string()))
            .await?;
        Ok(row.map(|(org, version, row)| (org, version.cast_unsigned(), row.0)))
    }

    /// The org's keys, oldest first.
    pub async fn credentials(&self, org: &OrgName, paging: &Paging) -> Result<Page<CredentialRow>> {
        let (limit, after) = paging.read::<CredentialId>()?;
        let select =
            "SELECT to_json(c) FROM credentials c WHERE org = $1 AND id > $2 ORDER BY id LIMIT $3";
        let select = query(select)
            .bind(org)
            .bind(after.map(|id| id.0).unwrap_or_default())
            .bind(limit as i64 + 1);
        let rows = self.db.all::<(Json<CredentialRow>,)>(select).await?;
        Ok(Page::cut(rows.into_iter().map(|(row,)| row.0).collect(), limit, |row| row.id))
    }
}

/// Every org, by name.
pub async fn orgs(db: &crate::db::Db) -> Result<Vec<OrgName>> {
    let orgs = db.all::<(OrgName,)>(query("SELECT org FROM orgs ORDER BY org")).await?;
    Ok(orgs.into_iter().map(|row| row.0).collect())
}
