//! Histories whose outcome turns on one instant, or on an order that is hard to bring about.

use super::world::{Step, World};
use crate::{
    journal::{Body, Disposition},
    model::{Policy, Status},
};

fn issue(input: u8) -> Step {
    Step::Issue { input, key: None, run: 0, policy: Policy::default() }
}

/// The same operator approves the newest call, while the rules ask for `quorum`.
fn approve(quorum: u8) -> Step {
    Step::Approve { call: 0, person: 1, key: 1, present: Policy { quorum, ..Policy::default() } }
}

fn finish(attempt: u8, outcome: Status, retry: bool) -> Step {
    Step::Finish { call: 0, attempt, outcome, retry }
}

/// Each status that a call was given, in order.
fn events(steps: &[Step]) -> Vec<Status> {
    World::after(steps).batch.lines.iter().filter_map(|line| line.event).collect()
}

#[test]
fn a_call_is_swept_at_its_deadline_and_no_sooner() {
    assert_eq!(events(&[issue(0), Step::Wait(59), Step::Sweep]), [Status::Pending]);
    assert_eq!(events(&[issue(0), Step::Wait(60), Step::Sweep])[1..], [Status::Expired]);

    // The send window, the timeout and the grace.
    let running_for = |seconds| events(&[issue(0), approve(1), Step::Wait(seconds), Step::Sweep]);
    assert_eq!(running_for(19).last(), Some(&Status::Running));
    assert_eq!(running_for(20).last(), Some(&Status::InDoubt));
}

#[test]
fn an_overdue_call_stands_for_no_repeat_even_before_it_is_swept() {
    let calls = |seconds| World::after(&[issue(0), Step::Wait(seconds), issue(0)]).calls.len();
    assert_eq!([calls(59), calls(60)], [1, 2]);
}

#[test]
fn only_an_identical_call_that_succeeded_within_a_day_makes_a_repeat_warn() {
    let warns = |outcome, seconds, input| {
        let steps =
            [issue(0), approve(1), finish(1, outcome, false), Step::Wait(seconds), issue(input)];
        let last = World::after(&steps).records().pop().unwrap();
        matches!(last.body, Body::ConfirmationIssued { repeat: true, .. })
    };
    assert!(warns(Status::Succeeded, 86_399, 0));
    assert!(!warns(Status::Succeeded, 86_400, 0));
    assert!(!warns(Status::Succeeded, 1, 1));
    assert!(!warns(Status::Failed, 1, 0));
}

#[test]
fn a_repeated_vote_starts_a_call_only_once_the_quorum_has_come_down_to_it() {
    let permits = |quorum| World::after(&[issue(0), approve(2), approve(quorum)]).permits.len();
    assert_eq!([permits(2), permits(1)], [0, 1]);
}

#[test]
fn a_call_stays_running_between_its_attempts() {
    let (failure, success) = (finish(1, Status::Failed, true), finish(2, Status::Succeeded, false));
    assert_eq!(
        events(&[issue(0), approve(1), failure, success]),
        [Status::Pending, Status::Running, Status::Succeeded]
    );
}

#[test]
fn a_late_failure_does_not_undo_an_operators_finding() {
    for outcome in [Status::Failed, Status::InDoubt] {
        let (found, late) = (Step::Reconcile(0, Disposition::Landed), finish(1, outcome, true));
        let steps = [issue(0), approve(1), Step::Wait(20), Step::Sweep, found, late];
        assert_eq!(events(&steps)[2..], [Status::InDoubt, Status::Succeeded]);
    }
}

#[test]
fn no_call_is_issued_under_a_key_that_was_erased_meanwhile() {
    assert!(World::after(&[Step::Erase, issue(0)]).calls.is_empty());
}
