//! What holds after any history of commands.

mod histories;
mod world;

use std::collections::HashMap;

use proptest::{
    prelude::*,
    test_runner::{Config, RngAlgorithm, TestRng, TestRunner},
};

use self::world::{PENDING_LIMIT, SUBJECT, World, step};
use crate::{
    journal::{Body, Disposition, Sealed, leaf_hash},
    model::{Policy, Status, Timestamp},
};

/// Checks `property` after the same histories each time, and that enough of them start a write.
fn holds(property: impl Fn(&World)) {
    let config = Config { cases: 120, failure_persistence: None, ..Config::default() };
    let permits = std::cell::Cell::new(0);
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let checked = runner.run(&prop::collection::vec(step(), 1..70), |steps| {
        let world = World::after(&steps);
        permits.update(|permits| permits + world.permits.len());
        property(&world);
        Ok(())
    });
    checked.unwrap();
    assert!(permits.get() > 100, "only {} writes were started", permits.get());
}

#[test]
fn each_permit_is_a_recorded_start_and_a_retry_follows_a_recorded_failure() {
    holds(|world| {
        for call in &world.calls {
            let (records, mut attempts) = (world.records_of(call.id), Vec::new());
            for pair in records.windows(2) {
                match (&pair[0].body, &pair[1].body) {
                    (Body::ConfirmationApproved { .. }, Body::EffectStarted { attempt: 1, .. }) => {
                        attempts.push(1)
                    }
                    (
                        Body::EffectFailed { attempt: Some(failed), .. },
                        Body::EffectStarted { attempt, .. },
                    ) if *attempt == failed + 1 => attempts.push(*attempt),
                    (before, Body::EffectStarted { .. }) => {
                        panic!("a start follows {}", before.kind())
                    }
                    _ => {}
                }
            }
            let permits: Vec<u8> = world
                .permits
                .iter()
                .filter(|permit| permit.0 == call.id)
                .map(|permit| permit.1)
                .collect();
            assert_eq!(attempts, permits);
            assert!(permits.iter().copied().eq(1..=permits.len() as u8));
        }
    });
}

#[test]
fn a_write_starts_only_in_time_and_with_a_quorum_of_distinct_people_and_keys() {
    holds(|world| {
        for (call, _) in &world.permits {
            let (mut votes, mut policy, mut expiry) =
                (Vec::new(), Policy::default(), Timestamp::default());
            for record in world.records_of(*call) {
                match record.body {
                    Body::ConfirmationIssued { expires_at, .. } => expiry = expires_at,
                    Body::ConfirmationApproved {
                        approvers, quorum, capacity, voter, key, ..
                    } => {
                        policy = Policy { approvers, quorum };
                        votes.push((capacity, voter, key));
                    }
                    Body::EffectStarted { .. } => {
                        assert!(record.at < expiry);
                        break;
                    }
                    other => panic!("a call started after {}", other.kind()),
                }
            }
            votes.retain(|vote| policy.approvers.admit(vote.0));
            let two = votes
                .iter()
                .any(|one| votes.iter().any(|other| one.1 != other.1 && one.2 != other.2));
            assert!(if policy.quorum == 2 { two } else { !votes.is_empty() });
        }
    });
}

#[test]
fn nothing_starts_under_a_halt_or_is_sealed_after_an_erasure() {
    holds(|world| {
        let (mut halted, mut erased) = (false, false);
        for (record, line) in world.records().iter().zip(&world.batch.lines) {
            match record.body {
                Body::HaltSet { .. } => halted = true,
                Body::HaltLifted { .. } => halted = false,
                Body::ErasureRequested { .. } => erased = true,
                Body::EffectStarted { .. } => assert!(!halted && !erased),
                _ => assert!(!erased || memchr::memmem::find(&line.bytes, b"$sealed").is_none()),
            }
        }
    });
}

#[test]
fn a_call_ends_as_its_records_say_and_only_an_operator_turns_doubt_into_failure() {
    holds(|world| {
        for call in &world.calls {
            let (records, status) = (world.records_of(call.id), world.state.calls[&call.id].status);
            let has = |test: &dyn Fn(&Body<Sealed>) -> bool| {
                records.iter().any(|record| test(&record.body))
            };
            let found = |finding| {
                has(
                    &|body| matches!(body, Body::EffectReconciled { disposition, .. } if *disposition == finding),
                )
            };
            assert_eq!(
                status == Status::Succeeded,
                has(&|body| body.kind() == "EffectDone") || found(Disposition::Landed)
            );
            if has(&|body| matches!(body, Body::EffectFailed { outcome: Status::InDoubt, .. })) {
                assert!(status != Status::Failed || found(Disposition::DidNotHappen));
            }
            let events = world
                .batch
                .lines
                .iter()
                .filter(|line| line.call == Some(call.id))
                .filter_map(|line| line.event);
            let events: Vec<Status> = events.collect();
            assert_eq!(events.last(), Some(&status));
            assert!(events.windows(2).all(|pair| pair[0] != pair[1] && pair[1] != Status::Pending));
            let outcomes = records
                .iter()
                .filter(|record| matches!(record.body.kind(), "EffectDone" | "EffectFailed"));
            assert!(outcomes.count() <= usize::from(world.state.calls[&call.id].attempt));
        }
    });
}

#[test]
fn an_idempotency_key_names_one_call_and_the_pending_count_is_kept() {
    holds(|world| {
        let mut keys = HashMap::new();
        for call in world.state.calls.values() {
            assert!(call.idempotency.is_none_or(|key| keys.insert(key, call.id).is_none()));
        }
        let pending =
            world.state.calls.values().filter(|call| call.status == Status::Pending).count() as u32;
        assert_eq!(world.state.pending[&SUBJECT], pending);
        assert!(pending <= PENDING_LIMIT);
    });
}

#[test]
fn both_chains_have_no_gap_or_fork() {
    holds(|world| {
        let (mut last, mut runs) = (None, HashMap::new());
        for (index, (record, line)) in
            world.records().into_iter().zip(&world.batch.lines).enumerate()
        {
            let hash = Some(leaf_hash(&line.bytes));
            assert_eq!(
                (record.index, record.prev),
                (index as u64, std::mem::replace(&mut last, hash))
            );
            let (seq, before) = runs.insert(record.run, (record.seq, hash)).unwrap_or((0, None));
            assert_eq!((record.seq, record.run_prev), (seq + 1, before));
        }
    });
}
