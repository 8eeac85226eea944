//! The orchestrator's own records. They say what it did, and change no state.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{RunEntry, Services};
use crate::{
    gate::Seating,
    journal::{Body, Mark, Plain},
    ledger::commands::Append,
    model::{Allowed, CaseName, Code, Error, Json, Label, Result, RunName, Timestamp, UserId, may},
};

const MOST_RECORDS: usize = 1_000;

/// Records to append to a run, all or none.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Notes {
    user: Option<UserId>,
    /// The case, if these are the run's first records.
    case: Option<CaseName>,
    epoch: Option<u32>,
    #[schema(min_items = 1, max_items = 1000)]
    records: Vec<Note>,
}

/// The kinds of record that an orchestrator may write.
#[derive(Clone, Copy, Debug, Deserialize, ToSchema)]
enum NoteKind {
    Note,
    PlanFrozen,
    GroupSettled,
    StepStarted,
    StepFinished,
    StepCompensated,
    GroupOpened,
    DeadlineRegistered,
    DeadlineTransition,
    RunSuspended,
    Released,
}

/// One record. `text`, `plan` and `detail` are sealed; the rest is clear.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Note {
    kind: NoteKind,
    step: Option<Label>,
    phase: Option<Label>,
    name: Option<Label>,
    outcome: Option<Label>,
    due: Option<Timestamp>,
    /// A `Note` has one.
    text: Option<String>,
    /// A `PlanFrozen` has one.
    plan: Option<Json>,
    /// A `GroupSettled` may have one.
    detail: Option<String>,
}

impl Note {
    fn body(self) -> Result<Body<Plain>> {
        let mark = Mark { name: self.name, outcome: self.outcome, due: self.due };
        Ok(match (self.kind, self.text, self.plan, self.detail) {
            (NoteKind::Note, Some(text), None, None) => Body::Note { mark, text },
            (NoteKind::PlanFrozen, None, Some(plan), None) => Body::PlanFrozen { mark, plan },
            (NoteKind::GroupSettled, None, None, detail) => Body::GroupSettled { mark, detail },
            (NoteKind::StepStarted, None, None, None) => Body::StepStarted(mark),
            (NoteKind::StepFinished, None, None, None) => Body::StepFinished(mark),
            (NoteKind::StepCompensated, None, None, None) => Body::StepCompensated(mark),
            (NoteKind::GroupOpened, None, None, None) => Body::GroupOpened(mark),
            (NoteKind::DeadlineRegistered, None, None, None) => Body::DeadlineRegistered(mark),
            (NoteKind::DeadlineTransition, None, None, None) => Body::DeadlineTransition(mark),
            (NoteKind::RunSuspended, None, None, None) => Body::RunSuspended(mark),
            (NoteKind::Released, None, None, None) => Body::Released(mark),
            (kind, ..) => {
                let detail = format!(
                    "A `{kind:?}` has the wrong payload. A `Note` needs `text`, a `PlanFrozen` needs `plan`, \
                     a `GroupSettled` may have `detail`, and the other kinds have none."
                );
                return Err(Error::new(Code::InvalidRequest, detail));
            }
        })
    }
}

impl Services {
    pub async fn append(
        &self,
        who: &Allowed<may::Orchestrate>,
        run: RunName,
        notes: Notes,
    ) -> Result<RunEntry> {
        let Notes { user, case, epoch, records } = notes;
        if !(1..=MOST_RECORDS).contains(&records.len()) {
            return Err(Error::new(
                Code::InvalidRequest,
                format!("`records` holds from 1 to {MOST_RECORDS} records."),
            ));
        }
        for note in &records {
            self.check_payload("plan", note.plan.as_ref())?;
        }
        let seating = Seating {
            user,
            agent: None,
            run: run.clone(),
            fresh: false,
            case,
            epoch,
            step: None,
            phase: None,
        };
        let seat = self.gate.seat(who, seating).await?;
        let seal = |mut note: Note| {
            let (step, phase) = (note.step.take(), note.phase.take());
            Ok((seat.seal(note.body()?), step, phase))
        };
        let records = records.into_iter().map(seal).collect::<Result<_>>()?;
        self.ledger.submit_as(&who.org, who.key, Append { place: seat.place, records }).await?;
        self.present_run(&who.org, &run).await.map(RunEntry::from)
    }
}
