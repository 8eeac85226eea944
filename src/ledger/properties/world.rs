//! Random histories of commands, applied with no database.

use std::time::Duration;

use proptest::prelude::*;
use uuid::Uuid;

use crate::ledger::{
    Command, Vote,
    batch::Batch,
    change::Changes,
    commands::{
        CallRef, Cancel, Control, ControlRun, Finish, Issue, Issued, Place, Reconcile, Repeat,
        RequestErasure, Say, SetHalt, Start, Sweep, Then,
    },
    state::State,
};
use crate::{
    journal::{Body, Disposition, Draft, Plain, Record, Scope, Sealed},
    keyring::Key,
    model::{
        Actor, Approvers, CallId, Capacity, CredentialId, Digest, Effect, ErasureId, FailureCode,
        Json, OrgName, Policy, Result, RunName, Status, SubjectId, Target, Timestamp,
    },
};

const TTL: Duration = Duration::from_secs(60);
pub const PENDING_LIMIT: u32 = 4;
pub const SUBJECT: SubjectId = SubjectId(Uuid::from_u128(100));

#[derive(Clone, Debug)]
pub enum Step {
    Issue { input: u8, key: Option<u8>, run: u8, policy: Policy },
    Approve { call: usize, person: u8, key: u8, present: Policy },
    Deny(usize),
    Cancel(usize),
    Finish { call: usize, attempt: u8, outcome: Status, retry: bool },
    Reconcile(usize, Disposition),
    Sweep,
    Wait(u64),
    Halt(bool),
    CancelRun(u8),
    Erase,
}

fn policy() -> impl Strategy<Value = Policy> {
    let approvers =
        prop::sample::select(vec![Approvers::Either, Approvers::Either, Approvers::Operator]);
    (approvers, prop::sample::select(vec![1, 1, 2]))
        .prop_map(|(approvers, quorum)| Policy { approvers, quorum })
}

pub fn step() -> impl Strategy<Value = Step> {
    let outcome = prop::sample::select(vec![Status::Succeeded, Status::Failed, Status::InDoubt]);
    let disposition = prop::sample::select(vec![
        Disposition::Landed,
        Disposition::DidNotHappen,
        Disposition::InDoubt,
    ]);
    let call = || 0..3usize;
    prop_oneof![
        12 => (0..3u8, prop::option::of(0..6u8), 0..2u8, policy()).prop_map(|(input, key, run, policy)| Step::Issue { input, key, run, policy }),
        30 => (call(), 0..3u8, 0..3u8, policy()).prop_map(|(call, person, key, present)| Step::Approve { call, person, key, present }),
        2 => call().prop_map(Step::Deny),
        2 => call().prop_map(Step::Cancel),
        20 => (call(), 1..3u8, outcome, any::<bool>()).prop_map(|(call, attempt, outcome, retry)| Step::Finish { call, attempt, outcome, retry }),
        6 => (call(), disposition).prop_map(|(call, disposition)| Step::Reconcile(call, disposition)),
        4 => Just(Step::Sweep),
        6 => prop::sample::select(vec![1, 20, 30, 60]).prop_map(Step::Wait),
        4 => prop::bool::weighted(0.3).prop_map(Step::Halt),
        1 => (0..2u8).prop_map(Step::CancelRun),
        1 => Just(Step::Erase),
    ]
}

/// One org, with all of its state loaded.
pub struct World {
    org: OrgName,
    key: Key,
    pub state: State,
    pub batch: Batch,
    now: Timestamp,
    pub calls: Vec<CallRef>,
    /// Each permit that the ledger would have made.
    pub permits: Vec<(CallId, u8)>,
}

fn run(number: u8) -> RunName {
    format!("run-{number}").parse().unwrap()
}

impl World {
    pub fn after(steps: &[Step]) -> Self {
        let mut world = Self {
            org: "acme".parse().unwrap(),
            key: Key::generate(),
            state: State::default(),
            batch: Batch::default(),
            now: Timestamp::default(),
            calls: Vec::new(),
            permits: Vec::new(),
        };
        world.state.pending.insert(SUBJECT, 0);
        for step in steps {
            world.take(step.clone());
        }
        world
    }

    fn apply<C: Command>(&mut self, command: C) -> Result<C::Output> {
        let mut changes = Changes::default();
        let output = command.apply(&self.state, self.now, &mut changes)?;
        self.batch.absorb(&self.org, &mut self.state, self.now, &mut changes);
        Ok(output)
    }

    fn seal(&self, body: Body<Plain>) -> Draft {
        Scope { org: &self.org, run: &run(0) }.seal(&self.key, body)
    }

    fn start(&self, attempt: u8) -> Start {
        let (tool, definition, args) = ("pay".parse().unwrap(), Digest::of(b""), Json::of(&()));
        let record = self.seal(Body::EffectStarted {
            tool,
            effect: Effect::Write,
            definition,
            attempt,
            args,
        });
        Start { record, timeout: Duration::from_secs(10) }
    }

    /// One of the latest calls, counted from the newest.
    fn call(&self, back: usize) -> Option<CallRef> {
        self.calls.iter().rev().nth(back).cloned()
    }

    fn take(&mut self, step: Step) -> Option<()> {
        let actor = Actor::system();
        match step {
            Step::Issue { input, key, run, policy } => self.issue(input, key, run, policy)?,
            Step::Approve { call, person, key, present } => {
                let call = self.call(call)?;
                let (policy, id) = (present.stricter(self.state.calls[&call.id].policy()), call.id);
                let capacity = if person == 0 { Capacity::Requester } else { Capacity::Operator };
                let (voter, key) = (
                    Some(SubjectId(Uuid::from_u128(person.into()))),
                    Some(CredentialId(Uuid::from_u128(key.into()))),
                );
                let Policy { approvers, quorum } = policy;
                let record = self.seal(Body::ConfirmationApproved {
                    approvers,
                    quorum,
                    capacity,
                    voter,
                    key,
                    reason: None,
                });
                let say = Say {
                    call,
                    vote: Vote { capacity, voter, key },
                    actor,
                    policy: present,
                    record,
                    then: Then::Start(self.start(1)),
                };
                let attempt = self.apply(say).ok()?.started?;
                self.permits.push((id, attempt));
            }
            Step::Deny(call) => {
                let (vote, record) = (
                    Vote { capacity: Capacity::Operator, voter: None, key: None },
                    self.seal(Body::ConfirmationDenied { reason: None }),
                );
                self.apply(Say {
                    call: self.call(call)?,
                    vote,
                    actor,
                    policy: Policy::default(),
                    record,
                    then: Then::Denied,
                })
                .ok()?;
            }
            Step::Cancel(call) => _ = self.apply(Cancel { call: self.call(call)?, actor }),
            Step::Finish { call, attempt, outcome, retry } => {
                let call = self.call(call)?;
                let record = self.seal(match outcome {
                    Status::Succeeded => Body::EffectDone {
                        attempt,
                        withheld: None,
                        lost: false,
                        output: Json::of(&()),
                    },
                    _ => Body::EffectFailed {
                        tool: None,
                        effect: None,
                        attempt: Some(attempt),
                        outcome,
                        code: FailureCode::Failed,
                        permanent: true,
                        error: String::new(),
                    },
                });
                let (id, retry) = (
                    call.id,
                    (retry && outcome != Status::Succeeded).then(|| self.start(attempt + 1)),
                );
                let attempt =
                    self.apply(Finish { call, attempt, record, outcome, retry }).ok()?.started?;
                self.permits.push((id, attempt));
            }
            Step::Reconcile(call, disposition) => {
                let record =
                    self.seal(Body::EffectReconciled { disposition, output: None, detail: None });
                self.apply(Reconcile { call: self.call(call)?, actor, disposition, record })
                    .ok()?;
            }
            Step::Sweep => _ = self.apply(Sweep { calls: self.calls.clone(), expire_all: false }),
            Step::Wait(seconds) => self.now = self.now + Duration::from_secs(seconds),
            Step::Halt(set) => {
                let record = set
                    .then(|| self.seal(Body::HaltSet { tool: "*".parse().unwrap(), reason: None }));
                self.apply(SetHalt { actor, tool: "*".parse().unwrap(), record }).ok()?;
            }
            Step::CancelRun(number) => {
                let control =
                    Control::Cancel(Draft::new(Body::RunCancelled { reason: None }), None);
                self.apply(ControlRun {
                    run: run(number),
                    owner: None,
                    epoch: None,
                    actor,
                    control,
                })
                .ok()?;
            }
            Step::Erase => {
                let (id, target, keys) =
                    (ErasureId::generate(), Target::Subject(SUBJECT), [self.key.id()].into());
                let closing = self.seal(Body::Erased {
                    erasure: id,
                    keys_destroyed: 1,
                    reason: String::new(),
                });
                self.apply(RequestErasure {
                    id,
                    actor,
                    target,
                    keys,
                    touches: Vec::new(),
                    closing,
                    dry_run: false,
                })
                .ok()?;
            }
        }
        Some(())
    }

    fn issue(
        &mut self,
        input: u8,
        key: Option<u8>,
        number: u8,
        Policy { approvers, quorum }: Policy,
    ) -> Option<()> {
        let (id, tool, definition) =
            (CallId::generate(), "pay".parse::<crate::model::ToolName>().unwrap(), Digest::of(b""));
        let place = Place {
            run: run(number),
            fresh: false,
            case: None,
            epoch: None,
            subject: SUBJECT,
            key: self.key.id(),
            own_runs_only: false,
            actor: Actor::system(),
            step: None,
            phase: None,
        };
        let repeat = Repeat {
            place,
            tool: Some(tool.clone()),
            definition: Some(definition),
            fingerprint: Digest::of(&[input]),
            twin: Digest::of(&[input, number]),
            idempotency: key.map(|key| Digest::of(&[key, number])),
            collecting: false,
        };
        let (args, preview, expires_at) = (Json::of(&input), Json::of(&()), Timestamp::default());
        let issued = self.seal(Body::ConfirmationIssued {
            tool,
            effect: Effect::Write,
            definition,
            approvers,
            quorum,
            expires_at,
            repeat: false,
            args,
            preview,
        });
        let issue = Issue {
            repeat,
            id,
            agent: None,
            token_hash: definition,
            token: self.key.seal(&[], b""),
            issued,
            ttl: TTL,
            pending_limit: PENDING_LIMIT,
        };
        if let Issued::New { .. } = self.apply(issue).ok()? {
            self.calls.push((&self.state.calls[&id]).into());
        }
        Some(())
    }

    pub fn records(&self) -> Vec<Record<Sealed>> {
        self.batch.lines.iter().map(|line| serde_json::from_slice(&line.bytes).unwrap()).collect()
    }

    pub fn records_of(&self, call: CallId) -> Vec<Record<Sealed>> {
        self.records().into_iter().filter(|record| record.effect_key == Some(call)).collect()
    }
}
