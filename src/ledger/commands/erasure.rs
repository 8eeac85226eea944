//! Legal holds, and the ledger's two steps of an erasure.

use std::collections::HashSet;

use super::{decide::cancel, org::revoke};
use crate::{
    journal::{Body, Draft},
    ledger::{
        Command,
        change::{Change, Changes},
        rows::{CallRow, ErasureRow, HoldRow, Tombstone},
        state::{Need, State},
    },
    model::{
        Actor, Code, Effect, ErasureId, Error, HoldId, KeyId, Result, RunName, Status, Target,
        Timestamp,
    },
};

pub struct PlaceHold {
    pub actor: Actor,
    /// The ledger sets its time.
    pub row: HoldRow,
    /// `HoldPlaced`.
    pub record: Draft,
}

impl Command for PlaceHold {
    type Output = ();

    fn needs(&self, needs: &mut Vec<Need>) {
        needs.push(Need::Run(RunName::org()));
        if let Target::Subject(subject) = self.row.target {
            needs.push(Need::Tombstone(subject.into()));
        }
    }

    fn apply(&self, state: &State, now: Timestamp, out: &mut Changes) -> Result<()> {
        if let Target::Subject(subject) = self.row.target {
            state.require_key(subject, subject.into())?;
        }
        out.rows
            .push(Change::Hold(self.row.id, Some(HoldRow { created_at: now, ..self.row.clone() })));
        out.about_org(state, &self.actor, self.record.clone());
        Ok(())
    }
}

/// Releases holds, each with its `HoldReleased`.
pub struct ReleaseHold {
    pub actor: Actor,
    pub holds: Vec<(HoldId, Draft)>,
}

impl Command for ReleaseHold {
    type Output = ();

    fn needs(&self, needs: &mut Vec<Need>) {
        needs.extend([Need::Run(RunName::org()), Need::Holds]);
    }

    fn apply(&self, state: &State, _: Timestamp, out: &mut Changes) -> Result<()> {
        for (id, record) in self.holds.iter().filter(|(id, _)| state.holds.contains_key(id)) {
            out.rows.push(Change::Hold(*id, None));
            out.about_org(state, &self.actor, record.clone());
        }
        if out.rows.is_empty() { Err(Error::not_found("hold")) } else { Ok(()) }
    }
}

/// The first step: from this commit on, nothing is sealed or opened under the keys. Gives the number
/// of calls that it cancels.
pub struct RequestErasure {
    pub id: ErasureId,
    pub actor: Actor,
    pub target: Target,
    pub keys: HashSet<KeyId>,
    /// Every user and case that the keys belong to. A hold on any of them forbids the erasure.
    pub touches: Vec<Target>,
    /// `Erased`.
    pub closing: Draft,
    pub dry_run: bool,
}

impl RequestErasure {
    fn covers(&self, call: &CallRow) -> bool {
        self.keys.contains(&call.key) || self.target == Target::Subject(call.subject)
    }
}

impl Command for RequestErasure {
    type Output = u32;

    fn needs(&self, needs: &mut Vec<Need>) {
        needs.extend([Need::Run(RunName::org()), Need::Holds]);
        needs.extend(self.keys.iter().copied().map(Need::Tombstone));
        needs.push(match &self.target {
            Target::Subject(subject) => Need::Subject(*subject),
            Target::Case(case) => Need::UnsettledOfCase(case.clone()),
        });
    }

    fn apply(&self, state: &State, _: Timestamp, out: &mut Changes) -> Result<u32> {
        if let Some(hold) = state.holds.values().find(|hold| self.touches.contains(&hold.target)) {
            let detail = format!(
                "The legal hold {} covers data that this would erase. Release it first.",
                hold.id
            );
            return Err(Error::new(Code::LegalHold, detail));
        }
        let calls = || state.calls.values().filter(|call| self.covers(call));
        let unsettled = |call: &&CallRow| {
            call.effect == Effect::Write && matches!(call.status, Status::Running | Status::InDoubt)
        };
        if let Some(call) = calls().find(unsettled) {
            let detail = format!(
                "The write {} is `{}`. Let it end or reconcile it, then erase.",
                call.id, call.status
            );
            return Err(Error::new(Code::CallsOpen, detail));
        }
        let pending = || calls().filter(|call| call.status == Status::Pending);
        let calls_cancelled = pending().count() as u32;
        if self.dry_run {
            return Ok(calls_cancelled);
        }

        let requested = Body::ErasureRequested { erasure: self.id, target: self.target.clone() };
        out.about_org(state, &self.actor, Draft::new(requested));
        for call in pending() {
            cancel(call, &self.actor, out);
        }
        for key in state
            .credentials
            .values()
            .filter(|key| key.subject.map(Target::Subject).as_ref() == Some(&self.target))
        {
            revoke(state, key.id, &self.actor, out);
        }
        out.rows.extend(
            self.keys.iter().map(|id| Change::Tombstone(Tombstone { id: *id, erasure: self.id })),
        );
        out.rows.push(Change::Erasure(Box::new(ErasureRow {
            id: self.id,
            keys_destroyed: self.keys.len() as u32,
            calls_cancelled,
            actor: self.actor.clone(),
            closing: Some(self.closing.clone()),
        })));
        Ok(calls_cancelled)
    }
}

/// The last step, once the keys are destroyed. Repeating it only makes replicas drop their cached keys.
pub struct CloseErasure(pub ErasureId);

impl Command for CloseErasure {
    type Output = ();

    fn needs(&self, needs: &mut Vec<Need>) {
        needs.extend([Need::Run(RunName::org()), Need::Erasure(self.0)]);
    }

    fn apply(&self, state: &State, _: Timestamp, out: &mut Changes) -> Result<()> {
        let mut erasure =
            state.erasures.get(&self.0).ok_or_else(|| Error::not_found("erasure"))?.clone();
        if let Some(closing) = erasure.closing.take() {
            out.about_org(state, &erasure.actor, closing);
        }
        out.rows.push(Change::Erasure(Box::new(erasure)));
        Ok(())
    }
}
