//! The one list of what is sealed, and the conversions that follow it.

use std::{
    cell::{Cell, RefCell},
    convert::Infallible,
};

use super::{
    Body, Draft, Form, Opened, Plain, Record, Scope, Sealed,
    form::{SealedJson, SealedText},
};
use crate::{
    keyring::{DoesNotOpen, Envelope, Key},
    model::{Json, RecordId},
};

impl<A: Form> Body<A> {
    /// Converts each payload. It names every kind and every field, with no `_` and no `..`, so
    /// that a new one does not compile until someone has decided whether it is sealed.
    #[rustfmt::skip]
    fn try_map<B: Form, E>(
        self,
        json: impl Fn(&'static str, A::Json) -> Result<B::Json, E>,
        text: impl Fn(&'static str, A::Text) -> Result<B::Text, E>,
    ) -> Result<Body<B>, E> {
        use Body::*;
        let some_json = |field, value: Option<_>| value.map(|value| json(field, value)).transpose();
        let some_text = |field, value: Option<_>| value.map(|value| text(field, value)).transpose();
        Ok(match self {
            EffectStarted { tool, effect, definition, attempt, args } =>
                EffectStarted { tool, effect, definition, attempt, args: json("args", args)? },
            EffectDone { attempt, withheld, lost, output } =>
                EffectDone { attempt, withheld, lost, output: json("output", output)? },
            EffectFailed { tool, effect, attempt, outcome, code, permanent, error } =>
                EffectFailed { tool, effect, attempt, outcome, code, permanent, error: text("error", error)? },
            EffectReconciled { disposition, output, detail } =>
                EffectReconciled { disposition, output: some_json("output", output)?, detail: some_text("detail", detail)? },
            PolicyDenied { tool, effect, code, detail } =>
                PolicyDenied { tool, effect, code, detail: text("detail", detail)? },
            BudgetRefused { tool, effect, budget } => BudgetRefused { tool, effect, budget },

            ConfirmationIssued { tool, effect, definition, approvers, quorum, expires_at, repeat, args, preview } =>
                ConfirmationIssued {
                    tool, effect, definition, approvers, quorum, expires_at, repeat,
                    args: json("args", args)?,
                    preview: json("preview", preview)?,
                },
            ConfirmationApproved { approvers, quorum, capacity, voter, key, reason } =>
                ConfirmationApproved { approvers, quorum, capacity, voter, key, reason: some_text("reason", reason)? },
            ConfirmationDenied { reason } => ConfirmationDenied { reason: some_text("reason", reason)? },
            ConfirmationCancelled => ConfirmationCancelled,
            Swept { outcome } => Swept { outcome },

            RunAdmitted { agent, budget, input } => RunAdmitted { agent, budget, input: some_json("input", input)? },
            IdentityBound { user } => IdentityBound { user: text("user", user)? },
            CaseBound => CaseBound,
            BudgetReadmitted { budget } => BudgetReadmitted { budget },
            RunTakenOver => RunTakenOver,
            RunCancelled { reason } => RunCancelled { reason: some_text("reason", reason)? },
            RunSealed { outcome } => RunSealed { outcome },

            Note { mark, text: note } => Note { mark, text: text("text", note)? },
            PlanFrozen { mark, plan } => PlanFrozen { mark, plan: json("plan", plan)? },
            GroupSettled { mark, detail } => GroupSettled { mark, detail: some_text("detail", detail)? },
            StepStarted(mark) => StepStarted(mark),
            StepFinished(mark) => StepFinished(mark),
            StepCompensated(mark) => StepCompensated(mark),
            GroupOpened(mark) => GroupOpened(mark),
            DeadlineRegistered(mark) => DeadlineRegistered(mark),
            DeadlineTransition(mark) => DeadlineTransition(mark),
            RunSuspended(mark) => RunSuspended(mark),
            Released(mark) => Released(mark),

            BreakGlass { selection, reason } =>
                BreakGlass { selection: json("selection", selection)?, reason: text("reason", reason)? },
            ErasureRequested { erasure, target } => ErasureRequested { erasure, target },
            Erased { erasure, keys_destroyed, reason } =>
                Erased { erasure, keys_destroyed, reason: text("reason", reason)? },
            HoldPlaced { hold, target, reason } => HoldPlaced { hold, target, reason: text("reason", reason)? },
            HoldReleased { hold, reason } => HoldReleased { hold, reason: some_text("reason", reason)? },
            HaltSet { tool, reason } => HaltSet { tool, reason: some_text("reason", reason)? },
            HaltLifted { tool } => HaltLifted { tool },
            KeyCreated { key, roles, agent } => KeyCreated { key, roles, agent },
            KeyRevoked { key } => KeyRevoked { key },
            AgentPublished { agent, tools } => AgentPublished { agent, tools },
            AgentWithdrawn { agent } => AgentWithdrawn { agent },
        })
    }
}

impl From<Body<Plain>> for Body<Opened> {
    fn from(body: Body<Plain>) -> Self {
        let Ok(body) =
            body.try_map::<_, Infallible>(|_, json| Ok(Some(json)), |_, text| Ok(Some(text)));
        body
    }
}

impl<'a> Scope<'a> {
    /// An envelope's associated data.
    fn place(self, id: &'a RecordId, kind: &'a str, field: &'a str) -> [&'a [u8]; 5] {
        [
            self.org.as_bytes(),
            self.run.as_bytes(),
            id.0.as_bytes(),
            kind.as_bytes(),
            field.as_bytes(),
        ]
    }

    /// Gives `body` an id and seals its payloads for this run.
    pub fn seal(self, key: &Key, body: Body<Plain>) -> Draft {
        let (id, kind) = (RecordId::generate(), body.kind());
        let bytes = Cell::new(0);
        let seal = |field, plain: &str| {
            let envelope = key.seal(&self.place(&id, kind, field), plain.as_bytes());
            bytes.update(|bytes| bytes + envelope.as_base64().len());
            Some(envelope)
        };
        let Ok(body) = body.try_map::<Sealed, Infallible>(
            |field, json| Ok(SealedJson(seal(field, json.as_str()))),
            |field, text| Ok(SealedText(seal(field, &text))),
        );
        Draft { id, body, bytes: bytes.get() }
    }
}

impl Draft {
    /// A copy of the record, without its payloads if their key has been `erased`.
    pub fn unless_erased(&self, erased: bool) -> Self {
        if !erased {
            return self.clone();
        }
        let Ok(body) = self.body.clone().try_map::<Sealed, Infallible>(
            |_, _| Ok(SealedJson(None)),
            |_, _| Ok(SealedText(None)),
        );
        Self { id: self.id, body, bytes: 0 }
    }

    /// Opens the payloads with `key`, or with none if it was erased. Also names the erased fields.
    pub fn open(
        self,
        scope: Scope<'_>,
        key: Option<&Key>,
    ) -> Result<(Body<Opened>, Vec<&'static str>), DoesNotOpen> {
        let kind = self.body.kind();
        let erased = RefCell::new(Vec::new());
        let open = |field, envelope: Option<Envelope>| match key.zip(envelope) {
            Some((key, envelope)) => {
                key.open_text(&scope.place(&self.id, kind, field), &envelope).map(Some)
            }
            None => {
                erased.borrow_mut().push(field);
                Ok(None)
            }
        };
        let body = self.body.try_map(
            |field, json| {
                open(field, json.0)?.map(Json::parse).transpose().map_err(|_| DoesNotOpen)
            },
            |field, text| open(field, text.0),
        )?;
        Ok((body, erased.into_inner()))
    }
}

impl Record<Sealed> {
    /// As [`Draft::open`], keeping the record's clear fields.
    pub fn open(
        self,
        key: Option<&Key>,
    ) -> Result<(Record<Opened>, Vec<&'static str>), DoesNotOpen> {
        let Self {
            v,
            org,
            index,
            prev,
            id,
            at,
            run,
            seq,
            run_prev,
            case,
            epoch,
            effect_key,
            actor,
            step,
            phase,
            body,
        } = self;
        let (body, erased) =
            Draft { id, body, bytes: 0 }.open(Scope { org: &org, run: &run }, key)?;
        Ok((
            Record {
                v,
                org,
                index,
                prev,
                id,
                at,
                run,
                seq,
                run_prev,
                case,
                epoch,
                effect_key,
                actor,
                step,
                phase,
                body,
            },
            erased,
        ))
    }
}
