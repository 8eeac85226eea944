//! Pins the format to an export that holds every kind of record. Journals like it exist for good,
//! so its lines are never edited: a new kind adds one.

use std::collections::BTreeSet;

use base64::{Engine, prelude::BASE64_STANDARD};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use uuid::Uuid;

use super::{Frontier, Signer, Trailer, Trust, verify};
use crate::{
    journal::{Body, Record, Sealed, leaf_hash},
    keyring::{Envelope, Key},
    model::KeyId,
};

const EXPORT: &str = include_str!("../../../tests/golden/export.ndjson");
const OPENED: &str = include_str!("../../../tests/golden/opened.ndjson");
const VERIFIER_KEY: &str = include_str!("../../../tests/golden/verifier.key");

fn data_key() -> Key {
    Key::new(KeyId(Uuid::from_bytes([2; 16])), [1; 32])
}

fn lines() -> impl Iterator<Item = &'static str> {
    EXPORT.lines().filter(|line| line.starts_with(r#"{"v":"#))
}

fn record(line: &str) -> Record<Sealed> {
    serde_json::from_str(line).unwrap()
}

fn trust() -> Trust {
    Trust { key: Some(VERIFIER_KEY.parse().unwrap()), since: None }
}

/// One change of the kinds that disks, editors and transfers make.
fn damage(random: &mut StdRng, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let at = random.random_range(0..bytes.len());
    let span = at..bytes.len().min(at + random.random_range(1..600));
    match random.random_range(0..5) {
        0 => bytes[at] ^= 1 << random.random_range(0..8),
        1 => bytes.insert(at, random.random()),
        2 => bytes.truncate(at),
        3 => drop(bytes.drain(span)),
        _ => drop(bytes.splice(at..at, bytes[span].to_vec())),
    }
    bytes
}

#[test]
fn every_kind_of_record_is_written_as_these_bytes() {
    for line in lines() {
        assert_eq!(serde_json::to_string(&record(line)).unwrap(), line);
    }
    let kinds: BTreeSet<_> = lines().map(|line| record(line).body.kind()).collect();
    assert_eq!(kinds, Body::<Sealed>::KINDS.iter().copied().collect());
}

#[test]
fn every_envelope_keeps_opening() {
    let open = |line| serde_json::to_string(&record(line).open(Some(&data_key())).unwrap().0.body);
    let opened: Vec<_> = lines().map(|line| open(line).unwrap()).collect();
    assert_eq!(opened, OPENED.lines().collect::<Vec<_>>());
}

#[test]
fn the_checkpoint_and_its_key_are_written_as_these_bytes() {
    let signer = Signer::new(&"acme".parse().unwrap(), &[7; 32]);
    let root = Frontier::root_of(lines().map(|line| leaf_hash(line.as_bytes())));
    let trailer = Trailer { checkpoint: signer.sign(lines().count() as u64, root), proof: None };
    assert_eq!(serde_json::to_string(&trailer).unwrap(), EXPORT.lines().last().unwrap());
    assert_eq!(signer.verifier_key(), VERIFIER_KEY.trim());
}

#[test]
fn the_export_keeps_verifying() {
    let report = verify(EXPORT.as_bytes(), &trust()).unwrap();
    assert_eq!((report.records, report.runs, report.writes), (lines().count() as u64, 3, 1));
}

#[test]
fn a_damaged_export_never_verifies() {
    let (mut random, trust) = (StdRng::seed_from_u64(1), trust());
    let meaning = |line: &[u8]| serde_json::from_slice::<serde_json::Value>(line).ok();
    let records = EXPORT.rfind(r#"{"checkpoint""#).unwrap();
    for round in 0..800 {
        // The last line is short and has the most parsing behind it, so it gets half of the rounds.
        let (kept, rest) = EXPORT.as_bytes().split_at(round % 2 * records);
        let damaged = [kept, &damage(&mut random, rest)].concat();
        if verify(&damaged[..], &trust).is_ok() {
            let (found, trailer) = damaged.split_at(records);
            assert_eq!(found, &EXPORT.as_bytes()[..records], "round {round}");
            assert_eq!(meaning(trailer), meaning(&EXPORT.as_bytes()[records..]), "round {round}");
        }
    }
}

#[test]
fn a_damaged_envelope_never_opens() {
    let (mut random, key) = (StdRng::seed_from_u64(2), data_key());
    let place: &[&[u8]] = &[b"here"];
    let sound = key.seal(place, b"a payload");
    let bytes = BASE64_STANDARD.decode(sound.as_base64()).unwrap();
    for _ in 0..2000 {
        let as_text = damage(&mut random, sound.as_base64().as_bytes());
        let as_bytes = BASE64_STANDARD.encode(damage(&mut random, &bytes));
        for text in [&*String::from_utf8_lossy(&as_text), &as_bytes] {
            let damaged = Envelope::from_base64(text);
            assert!(damaged.key_id().and_then(|_| key.open(place, &damaged)).is_err(), "{text}");
        }
    }
}
