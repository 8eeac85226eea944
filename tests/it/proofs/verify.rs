//! `countersign verify` on the golden export and on damaged copies, with no database.

use std::collections::HashMap;

use base64::{Engine, prelude::BASE64_STANDARD};
use ed25519_dalek::SigningKey;
use serde_json::{Value, json};
use signed_note::{Note, StandardSigner};
use tlog_tiles::record_hash;

use super::{assert_says, split, tree::root};
use crate::support::{Output, Workspace};

const EXPORT: &str = include_str!("../../golden/export.ndjson");
const KEY: &str = include_str!("../../golden/verifier.key");
/// The seed of [`KEY`].
const SEED: [u8; 32] = [7; 32];

async fn verify(export: impl AsRef<[u8]>, args: &[&str]) -> Output {
    verify_since(export, "", args).await
}

/// `earlier` is in the file `kept`.
async fn verify_since(export: impl AsRef<[u8]>, earlier: &str, args: &[&str]) -> Output {
    let workspace = Workspace::new();
    workspace.write("export", export);
    workspace.write("kept", earlier);
    workspace.run(&[&["verify", "export"], args].concat()).await
}

#[track_caller]
fn refusal(output: Output) -> String {
    assert_eq!((output.code, &*output.stdout), (Some(1), ""), "{output:?}");
    output.stderr
}

fn edited(edit: impl FnOnce(&mut Vec<String>)) -> String {
    let mut lines = EXPORT.lines().map(String::from).collect();
    edit(&mut lines);
    lines.join("\n") + "\n"
}

fn checkpoint(records: &[impl AsRef<str>], seed: [u8; 32]) -> String {
    let public = SigningKey::from_bytes(&seed).verifying_key();
    let id = signed_note::key_id("countersign/acme", &[&[1][..], public.as_bytes()].concat());
    let secret = BASE64_STANDARD.encode([&[1][..], &seed].concat());
    let signer = StandardSigner::new(&format!("PRIVATE+KEY+countersign/acme+{id:08x}+{secret}"));
    let text = format!("countersign/acme\n{}\n{}\n", records.len(), root(records));
    let mut note = Note::new(text.as_bytes(), &[]).unwrap();
    note.add_sigs(&[&signer.unwrap()]).unwrap();
    String::from_utf8(note.to_bytes()).unwrap()
}

/// The golden export without the records that `drop` picks, chained and signed anew.
fn rewritten(seed: [u8; 32], drop: impl Fn(&Value) -> bool) -> String {
    let records = split(EXPORT).0.into_iter().map(|line| serde_json::from_str(line).unwrap());
    let (mut lines, mut prev, mut runs) = (Vec::new(), Value::Null, HashMap::new());
    for mut record in records.filter(|record| !drop(record)) {
        let (seq, run_prev) = runs.entry(record["run"].to_string()).or_insert((0, Value::Null));
        *seq += 1;
        (record["index"], record["prev"]) = (json!(lines.len()), prev);
        (record["seq"], record["runPrev"]) = (json!(seq), run_prev.take());
        lines.push(record.to_string());
        prev = json!(hex::encode(record_hash(record.to_string().as_bytes()).0));
        *run_prev = prev.clone();
    }
    format!("{}\n{}\n", lines.join("\n"), json!({"checkpoint": checkpoint(&lines, seed)}))
}

#[tokio::test]
async fn a_sound_export_is_described_with_what_was_not_checked() {
    let bare = verify(EXPORT, &[]).await.success();
    assert_says(&bare, &format!("Sound: the journal of `acme`, {} records", split(EXPORT).0.len()));
    assert_says(&bare, "Not checked: the checkpoint's signature");

    let kept = checkpoint(&split(EXPORT).0[..20], SEED);
    let full = verify_since(EXPORT, &kept, &["--key", KEY, "--since", "kept"]).await.success();
    assert_says(&full, "signed by countersign/acme+349d13fc");
    assert_says(&full, "extends the earlier checkpoint of 20 records");
    assert!(!full.contains("Not checked"), "{full}");
}

#[tokio::test]
async fn tampering_is_refused_at_the_place_where_the_chain_breaks() {
    let last = split(EXPORT).0.len() - 1;
    let change = |at: usize| edited(|lines| lines[at] = lines[at].replace("2027", "2026"));
    let cancelled = EXPORT.lines().position(|line| line.contains("RunCancelled")).unwrap();
    for (export, line, words) in [
        (change(0), 2, "record 1 does not link to record 0 on line 1"),
        (change(9), 11, "record 10 does not link to record 9 on line 10"),
        (change(last), last + 2, "The last record"),
        (edited(|lines| drop(lines.remove(0))), 1, "record 1 is where record 0 belongs"),
        (edited(|lines| drop(lines.remove(9))), 10, "record 10 is where record 9 belongs"),
        (edited(|lines| lines.swap(9, 10)), 10, "record 10 is where record 9 belongs"),
        (edited(|lines| lines.insert(9, lines[9].clone())), 11, "repeated"),
        (edited(|lines| lines.retain(|line| !line.contains("r-81"))), 3, "removed"),
        (edited(|lines| drop(lines.remove(cancelled))), cancelled + 1, "removed"),
        (edited(|lines| drop(lines.drain(30..=last))), 31, "Its tail was removed"),
        (edited(|lines| drop(lines.drain(..=last))), 1, "Its tail was removed"),
        (edited(|lines| lines.push(lines[3].clone())), last + 3, "Nothing may follow"),
    ] {
        let message = refusal(verify(export, &[]).await);
        assert_says(&message, &format!("NOT SOUND at line {line}."));
        assert_says(&message, words);
    }
}

#[tokio::test]
async fn a_journal_rewritten_under_another_key_fails_with_the_orgs_key() {
    let forged = rewritten([8; 32], |record| record["kind"] == "PolicyDenied");
    assert_says(&verify(&forged, &[]).await.success(), "Not checked: the checkpoint's signature");
    assert_says(&refusal(verify(&forged, &["--key", KEY]).await), "signed with another key");
}

#[tokio::test]
async fn a_journal_rewritten_by_the_keys_holder_fails_against_a_kept_checkpoint() {
    let (records, since) = (split(EXPORT).0, ["--key", KEY, "--since", "kept"]);
    let forged = rewritten(SEED, |record| record["kind"] == "PolicyDenied");
    verify(&forged, &["--key", KEY]).await.success();
    for (export, kept, words) in [
        (&*forged, checkpoint(&records[..30], SEED), "was rewritten"),
        (&forged, checkpoint(&records, SEED), "has shrunk"),
        (
            EXPORT,
            checkpoint(&records[..30], [8; 32]),
            "The earlier checkpoint has no valid signature",
        ),
        (EXPORT, "not a note".into(), "expected a signed note"),
    ] {
        assert_says(&refusal(verify_since(export, &kept, &since).await), words);
    }
}

#[tokio::test]
async fn a_well_chained_and_signed_journal_with_an_unapproved_write_is_refused() {
    for (export, words) in [
        (
            rewritten(SEED, |record| record["actor"] == "omar"),
            "needs 2 approvals (approvers: operator) and has 1",
        ),
        (rewritten(SEED, |record| record["quorum"] == 2), "without an approval"),
        (rewritten(SEED, |record| record["code"] == "timeout"), "again on one approval"),
    ] {
        assert_says(&refusal(verify(export, &["--key", KEY]).await), words);
    }
}

#[tokio::test]
async fn a_record_of_a_newer_version_cannot_be_read_and_is_not_called_tampering() {
    for newer in [
        EXPORT.lines().nth(5).unwrap().replace(r#""v":1"#, r#""v":2"#),
        r#"{"v":2,"run":[]}"#.into(),
    ] {
        let message = refusal(verify(edited(|lines| lines[5] = newer), &[]).await);
        assert_says(&message, "cannot read line 6. The record has format version 2");
        assert!(!message.contains("SOUND") && !message.contains("tamper"), "{message}");
    }
}

#[tokio::test]
async fn files_saved_with_crlf_and_a_byte_order_mark_read_the_same() {
    let saved = |text: &str| format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    let kept = saved(&checkpoint(&split(EXPORT).0[..20], SEED));
    let output = verify_since(saved(EXPORT), &kept, &["--key", KEY, "--since", "kept"]).await;
    assert_says(&output.success(), "CRLF line endings were read as LF");
}

#[tokio::test]
async fn a_file_that_is_cut_off_or_no_export_gets_a_clear_message() {
    let bytes = EXPORT.as_bytes();
    for (file, words) in [
        (&b""[..], "The file is empty"),
        (&bytes[..3000], "cut off in the middle of this line"),
        (&bytes[..bytes.len() - 20], "cut off in the middle of this line"),
        (edited(|lines| lines.truncate(9)).as_bytes(), "line 9. The export is cut off"),
        (edited(|lines| lines[4].truncate(90)).as_bytes(), "line 5. This line is not a record"),
        (b"<html>Bad gateway</html>", "not a journal export"),
        (br#"{"status":401,"code":"unauthenticated"}"#, "not a journal export"),
        (b"\x1f\x8b\x08\xff", "not UTF-8"),
        (&vec![0; 1 << 20], "not a journal export"),
        (br#"{"checkpoint":"countersign/acme\n0\n"}"#, "The checkpoint is damaged"),
        (br#"{"v":1,"effect":"\u001b[2J"}"#, r"\u{1b}[2J"),
    ] {
        assert_says(&refusal(verify(file, &[]).await), words);
    }
    assert_says(&refusal(Workspace::new().run(&["verify", "absent"]).await), "absent");
    assert_says(&refusal(verify(EXPORT, &["--key", "acme"]).await), "GET /journal/key");
}
