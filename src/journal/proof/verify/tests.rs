//! Journals that the service would never write, well chained and signed.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{Trust, report::Rejection, verify};
use crate::journal::{
    leaf_hash,
    proof::{Frontier, Signer},
};

/// Chains and signs the records. A field that a record already has is left as it is.
fn export(records: &[Value]) -> String {
    let (mut text, mut leaves, mut runs) = (String::new(), Vec::new(), HashMap::new());
    for (index, fields) in records.iter().enumerate() {
        let run = fields["run"].as_str().unwrap_or("r");
        let (seq, run_prev) = runs.get(run).map_or((1, None), |(seq, hash)| (seq + 1, Some(*hash)));
        let mut record = json!({"v": 1, "org": "acme", "index": index, "prev": leaves.last(),
            "run": run, "seq": seq, "runPrev": run_prev, "effectKey": "call"});
        record.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let line = record.to_string();
        leaves.push(leaf_hash(line.as_bytes()));
        runs.insert(run, (seq, leaves[index]));
        text += &(line + "\n");
    }
    let signer = Signer::new(&"acme".parse().unwrap(), &[7; 32]);
    let checkpoint = signer.sign(leaves.len() as u64, Frontier::root_of(leaves));
    text + &json!({ "checkpoint": checkpoint }).to_string()
}

fn with(mut record: Value, field: &str, value: impl Into<Value>) -> Value {
    record[field] = value.into();
    record
}

fn kind(kind: &str) -> Value {
    json!({ "kind": kind })
}

fn issued(approvers: &str, quorum: u8) -> Value {
    json!({"kind": "ConfirmationIssued", "tool": "pay", "effect": "write", "definition": "d",
        "approvers": approvers, "quorum": quorum})
}

/// An operator's vote, under the laxest policy.
fn vote(voter: &str, key: &str) -> Value {
    json!({"kind": "ConfirmationApproved", "approvers": "either", "quorum": 1,
        "capacity": "operator", "voter": voter, "key": key})
}

fn start(attempt: u8) -> Value {
    json!({"kind": "EffectStarted", "tool": "pay", "effect": "write", "definition": "d", "attempt": attempt})
}

fn failed(attempt: u8) -> Value {
    json!({"kind": "EffectFailed", "attempt": attempt})
}

fn approved_then(rest: &[Value]) -> Vec<Value> {
    [&[issued("either", 1), vote("ana", "k1")], rest].concat()
}

#[track_caller]
fn assert_sound(records: &[Value], writes: u64) {
    assert_eq!(verify(export(records).as_bytes(), &Trust::default()).unwrap().writes, writes);
}

/// The last record is at fault, and without it the journal is sound.
#[track_caller]
fn assert_last_refused(records: &[Value], words: &str) {
    verify(export(&records[..records.len() - 1]).as_bytes(), &Trust::default()).unwrap();
    match verify(export(records).as_bytes(), &Trust::default()) {
        Err(Rejection::At { line, what })
            if line == records.len() as u64 && what.contains(words) => {}
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_empty_journal_is_sound() {
    assert_sound(&[], 0);
}

#[test]
fn retries_and_late_outcomes_are_sound() {
    let late = ["Swept", "EffectReconciled", "RunSealed", "EffectDone"].map(kind);
    assert_sound(&approved_then(&[&[start(1), failed(1), start(2)], &late[..]].concat()), 1);
}

#[test]
fn a_read_needs_approval_only_if_it_asked_for_it() {
    let read = |record| with(record, "effect", "read");
    assert_sound(&[read(start(1)), kind("EffectDone")], 0);
    assert_last_refused(&[read(issued("either", 1)), read(start(1))], "without its approval");
}

#[test]
fn a_write_needs_an_approval_of_its_own_call() {
    assert_last_refused(&[start(1)], "none was asked for");
    assert_last_refused(&[vote("ana", "k1"), start(1)], "none was asked for");
    assert_last_refused(&[issued("either", 1), start(1)], "has 0");
    assert_last_refused(&[issued("either", 0), start(1)], "has 0");
    assert_last_refused(
        &approved_then(&[with(start(1), "effectKey", "other")]),
        "none was asked for",
    );
    assert_last_refused(&approved_then(&[with(start(1), "effectKey", Value::Null)]), "no call");
}

#[test]
fn a_quorum_is_of_distinct_people_on_distinct_credentials() {
    let after = |second| [issued("either", 2), vote("ana", "k1"), second, start(1)];
    assert_sound(&after(vote("bo", "k2")), 1);
    assert_last_refused(&after(vote("ana", "k2")), "has 1");
    assert_last_refused(&after(vote("bo", "k1")), "has 1");
    let nobody = with(with(vote("", ""), "voter", Value::Null), "key", Value::Null);
    assert_last_refused(&after(nobody), "has 1");
}

#[test]
fn votes_count_under_the_stricter_of_the_issued_and_the_last_policy() {
    let requester = with(vote("ana", "k1"), "capacity", "requester");
    assert_sound(&[issued("requester", 1), requester.clone(), start(1)], 1);
    assert_last_refused(&[issued("requester", 1), vote("bo", "k2"), start(1)], "has 0");
    assert_last_refused(&[issued("operator", 1), requester.clone(), start(1)], "has 0");
    let tightened = with(vote("bo", "k2"), "approvers", "operator");
    assert_last_refused(&[issued("either", 2), requester, tightened, start(1)], "has 1");
    assert_last_refused(
        &[issued("either", 1), with(vote("bo", "k2"), "quorum", 2), start(1)],
        "has 1",
    );
}

#[test]
fn what_starts_is_what_was_approved() {
    for (field, value) in [("tool", "drop"), ("definition", "e"), ("run", "s"), ("effect", "read")]
    {
        assert_last_refused(
            &approved_then(&[with(start(1), field, value)]),
            "not what was approved",
        );
    }
}

#[test]
fn a_call_that_has_ended_starts_nothing() {
    for end in
        ["ConfirmationDenied", "ConfirmationCancelled", "Swept", "PolicyDenied", "EffectFailed"]
    {
        assert_last_refused(&approved_then(&[kind(end), start(1)]), "ended on line 3");
    }
}

#[test]
fn an_approval_buys_one_write() {
    assert_last_refused(&approved_then(&[start(2)]), "no attempt before it");
    assert_last_refused(&approved_then(&[start(1), start(1)]), "again");
    assert_last_refused(&approved_then(&[start(1), start(2)]), "again");
    assert_last_refused(&approved_then(&[start(1), failed(1), start(1)]), "again");
    assert_last_refused(&approved_then(&[start(1), failed(1), start(3)]), "again");
    assert_last_refused(
        &approved_then(&[start(1), kind("EffectDone"), failed(1), start(2)]),
        "ended",
    );
    assert_last_refused(&approved_then(&[start(1), issued("either", 1)]), "already on line 3");
}

#[test]
fn a_fault_is_found_however_many_runs_lie_between() {
    let other = |n: u32| json!({"kind": "Note", "run": n.to_string()});
    let after_many = |last| {
        let mut records = approved_then(&[start(1)]);
        records.extend((0..1500).map(other).chain([last]));
        records
    };
    assert_last_refused(&after_many(start(1)), "started on line 3");
    assert_last_refused(&after_many(with(kind("Note"), "seq", 5)), "the one on line 3");
}

#[test]
fn each_run_has_one_chain() {
    let after_note = |field, value: Value| [kind("Note"), with(kind("Note"), field, value)];
    assert_last_refused(&after_note("runPrev", "00".into()), "does not follow");
    assert_last_refused(&after_note("seq", 0.into()), "does not follow");
    assert_last_refused(
        &[kind("Note"), json!({"kind": "Note", "seq": 1, "runPrev": null})],
        "begins again",
    );
    assert_last_refused(&[with(kind("Note"), "seq", 2)], "missing");
}

#[test]
fn nothing_new_begins_in_a_closed_run() {
    assert_last_refused(&[kind("RunSealed"), kind("Note")], "closed on line 1");
    assert_last_refused(&approved_then(&[kind("RunCancelled"), start(1)]), "closed on line 3");
}

#[test]
fn an_unknown_kind_gets_no_verdict() {
    let verdict = verify(export(&[kind("Note"), kind("Novel")]).as_bytes(), &Trust::default());
    assert!(matches!(verdict, Err(Rejection::Newer { line: 2, .. })));
}

#[test]
fn a_record_may_be_longer_than_a_block() {
    assert_sound(&[with(kind("Note"), "text", "x".repeat(300_000)), kind("Note")], 0);
}
