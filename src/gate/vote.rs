//! The one path behind all three ways to say yes, and behind no.

use std::sync::Arc;

use super::{
    Gate, Ticket, access,
    execute::Execution,
    load::Loaded,
    outcome,
    prospect::{Fate, Prospect},
    view,
};
use crate::{
    journal::{Body, Scope},
    ledger::{
        self,
        commands::{Say, Start, Then},
    },
    model::{
        Actor, Allowed, Call, CallId, Capacity, Code, Error, OrgName, Policy, Result, Status,
        UserId, Verdict, may,
    },
    tool::Context,
};

pub(super) struct Vote {
    pub person: Option<UserId>,
    pub verdict: Verdict,
    pub reason: Option<String>,
    pub traceparent: Option<String>,
}

impl Gate {
    pub(super) async fn vote(
        self: &Arc<Self>,
        who: &Allowed<may::Decide>,
        loaded: Loaded,
        vote: Vote,
        ticket: Option<Ticket>,
    ) -> Result<Call> {
        let Loaded { mut call, row, key, .. } = loaded;
        let row = row.ok_or_else(|| Error::not_found("approval"))?;
        let capacity_under = |policy: Policy| {
            access::capacity(
                who,
                vote.person.is_some() && vote.person == call.user,
                policy.approvers,
            )
            .ok_or_else(|| {
                Error::new(
                    Code::Forbidden,
                    format!(
                        "This credential may not decide this call: its approvers are `{}`.",
                        policy.approvers
                    ),
                )
            })
        };
        let (Some(key), Some(args), Status::Pending) = (key, call.input.clone(), row.status) else {
            return Err(capacity_under(row.policy())
                .err()
                .filter(|_| !call.erased)
                .unwrap_or_else(|| not_pending(&call)));
        };
        let Prospect { context, policy, fate } = self.prospect(&who.org, &row, &key.user, &args)?;
        let context = Context { traceparent: vote.traceparent, ..context };
        let capacity = capacity_under(policy)?;
        let ticket = match (ticket, &fate, vote.verdict) {
            (None, Fate::Runs(tool, _), Verdict::Approved) => {
                Some(self.capacity.hold_call(&who.org, tool.upstream(), Some(&args))?)
            }
            // What runs nothing is not refused for load.
            (ticket, ..) => ticket,
        };

        let (voter, actor) = match (capacity, &vote.person) {
            (Capacity::Requester, _) => (Some(row.subject), Actor::requester()),
            (Capacity::Operator, None) => (None, who.signature()),
            (Capacity::Operator, Some(person)) => {
                let version = self.store.view(&who.org).await?.version;
                (
                    Some(self.keyring.user_keys(&who.org, version, person, None).await?.subject()),
                    person.into(),
                )
            }
        };
        let seal = |body| Scope { org: &who.org, run: &row.run }.seal(&key.key, body);
        let Policy { approvers, quorum } = policy;
        let (said, then) = match vote.verdict {
            Verdict::Denied => (Body::ConfirmationDenied { reason: vote.reason }, Then::Denied),
            Verdict::Approved => (
                Body::ConfirmationApproved {
                    approvers,
                    quorum,
                    capacity,
                    voter,
                    key: who.key,
                    reason: vote.reason,
                },
                match &fate {
                    Fate::Runs(tool, _) => Then::Start(Start {
                        record: seal(outcome::started(tool, 1, args.clone())),
                        timeout: tool.timeout(),
                    }),
                    Fate::Ends(end) => Then::Void(
                        seal((**end).clone()),
                        view::unconfirmed_status(end).unwrap_or(Status::Failed),
                    ),
                },
            ),
        };
        let vote = ledger::Vote { capacity, voter, key: who.key };
        let say = Say {
            call: (&row).into(),
            vote,
            actor: actor.clone(),
            policy,
            record: seal(said.clone()),
            then,
        };

        let gate = self.clone();
        self.detached(async move {
            let (committed, permit) = gate.ledger.decide(&context.org, say).await?;
            let (Some(permit), Fate::Runs(tool, input), Some(ticket)) = (permit, fate, ticket)
            else {
                return gate.after(&context.org, row.id, committed.value.was_pending).await;
            };
            gate.absorb(&mut call, committed.at, &actor, said.into(), Some(Status::Running));
            let current = committed.value.votes == row.votes.len() + 1;
            let execution = Execution {
                tool,
                context,
                input,
                args,
                key,
                stored: (&row).into(),
                call,
                current,
                ticket,
            };
            gate.execute(execution, permit).await
        })
        .await
    }

    /// The answer to a command that needed the call to be pending, and did not start it.
    pub(super) async fn after(&self, org: &OrgName, id: CallId, was_pending: bool) -> Result<Call> {
        let call = self.load(org, id).await?.call;
        if !was_pending {
            return Err(not_pending(&call));
        }
        Ok(call)
    }
}

pub(super) fn not_pending(call: &Call) -> Error {
    Error::new(Code::NotPending, format!("The call is no longer pending: it is `{}`.", call.status))
        .with("call", call)
}
