//! Erasure, in three steps that can each be repeated: a tombstone, the keys' destruction, and `Erased`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Services, audit::stated};
use crate::{
    journal::Body,
    ledger::commands::{CloseErasure, RequestErasure},
    model::{
        Allowed, CaseName, Code, ErasureId, Error, KeyId, OrgName, Result, Target, UserId, may,
    },
};

/// An erasure of one `user` or one `case`.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ErasureRequest {
    user: Option<UserId>,
    case: Option<CaseName>,
    /// It is sealed under the org's key and outlives the erasure, so it should name no one.
    reason: String,
    /// Says what would be erased, or why it cannot be, and changes nothing.
    #[serde(default)]
    dry_run: bool,
}

/// How far an erasure has come.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ErasureState {
    /// Nothing was changed.
    DryRun,
    /// The data is out of reach, and its keys are about to be destroyed.
    Erasing,
    /// The keys are destroyed. A backup of the key store still holds them.
    Erased,
    /// The master key has been rotated since, so destroying the old one voids those backups too.
    Rotated,
}

/// The receipt for an erasure.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Receipt {
    /// A dry run has none.
    id: Option<ErasureId>,
    keys_destroyed: u32,
    calls_cancelled: u32,
    state: ErasureState,
}

impl Services {
    /// Answers once no replica can give the data out.
    pub async fn erase(
        self: &Arc<Self>,
        who: &Allowed<may::Administer>,
        request: ErasureRequest,
    ) -> Result<Receipt> {
        let ErasureRequest { user, case, reason, dry_run } = request;
        let reason = stated(reason)?;
        let target = self.target(&who.org, user.as_ref(), case).await?;
        let (services, who) = (self.clone(), who.clone());
        // A caller who hangs up must not lift the fence while the erasure is still queued.
        let erase = self.gate.detached(async move {
            // Holds are checked against the user's cases, so none may be added meanwhile.
            let fence = match target {
                Target::Subject(subject) if !dry_run => {
                    Some(services.keyring.fence(subject).await?)
                }
                _ => None,
            };
            let receipt = services.erase_target(&who, target, reason, dry_run).await;
            if let Some(fence) = fence {
                fence.lift().await;
            }
            receipt
        });
        erase.await
    }

    async fn erase_target(
        &self,
        who: &Allowed<may::Administer>,
        target: Target,
        reason: String,
        dry_run: bool,
    ) -> Result<Receipt> {
        let org = &who.org;
        let keys = self.keyring.keys_of(org, &target).await?;
        if keys.is_empty() {
            return Err(Error::new(
                Code::NotFound,
                "There is no data of that user or case to erase.",
            ));
        }
        let (id, keys_destroyed) = (ErasureId::generate(), keys.len() as u32);
        let ids: Vec<_> = keys.iter().map(|key| key.id).collect();
        let request = RequestErasure {
            id,
            actor: who.administrator(),
            target,
            keys: ids.iter().copied().collect(),
            touches: keys
                .into_iter()
                .flat_map(|key| [Some(Target::Subject(key.subject)), key.case.map(Target::Case)])
                .flatten()
                .collect(),
            closing: self
                .seal_for_org(org, Body::Erased { erasure: id, keys_destroyed, reason })
                .await?,
            dry_run,
        };
        let calls_cancelled = self.ledger.submit_as(org, who.key, request).await?.value;
        if dry_run {
            return Ok(Receipt {
                id: None,
                keys_destroyed,
                calls_cancelled,
                state: ErasureState::DryRun,
            });
        }
        // Not by its tombstones: an unfinished erasure of the same keys may own those.
        self.destroy_and_close(org, id, &ids).await?;
        Ok(Receipt { id: Some(id), keys_destroyed, calls_cancelled, state: ErasureState::Erased })
    }

    pub async fn receipt(&self, who: &Allowed<may::Administer>, id: ErasureId) -> Result<Receipt> {
        let erasure =
            self.store.erasure(&who.org, id).await?.ok_or_else(|| Error::not_found("erasure"))?;
        let state = match erasure.closing {
            Some(_) => ErasureState::Erasing,
            None if self.keyring.rotated_since(&who.org, id).await? => ErasureState::Rotated,
            None => ErasureState::Erased,
        };
        Ok(Receipt {
            id: Some(id),
            keys_destroyed: erasure.keys_destroyed,
            calls_cancelled: erasure.calls_cancelled,
            state,
        })
    }

    /// Finishes the erasures that were interrupted.
    pub async fn resume_erasures(&self) -> Result<()> {
        for (org, id) in self.store.erasures(true).await? {
            self.complete_erasure(&org, id).await?;
        }
        Ok(())
    }

    /// Applies again the erasures that the key store has forgotten, as after a restore.
    pub async fn replay_erasures(&self) -> Result<()> {
        if self.store.erasures_checksum().await? == self.keyring.applied_checksum().await? {
            return Ok(());
        }
        for (org, id) in self.keyring.unapplied(&self.store.erasures(false).await?).await? {
            tracing::warn!(%org, erasure = %id, "applying an erasure that the key store lacks");
            self.complete_erasure(&org, id).await?;
        }
        Ok(())
    }

    async fn complete_erasure(&self, org: &OrgName, id: ErasureId) -> Result<()> {
        self.destroy_and_close(org, id, &self.store.tombstones(org, id).await?).await
    }

    async fn destroy_and_close(&self, org: &OrgName, id: ErasureId, keys: &[KeyId]) -> Result<()> {
        self.keyring.destroy(org, id, keys).await?;
        self.ledger.submit(org, CloseErasure(id)).await.map(drop)
    }
}
