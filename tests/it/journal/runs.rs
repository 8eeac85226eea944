//! Runs: admission, cases, the orchestrator's records, budgets, epochs and endings.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::gate::desk::{Desk, column, ending, find, succeeded};
use crate::support::{Answer, Hold, Request};

impl Desk {
    fn to_run(&self, path: &str, body: Value) -> Request {
        self.bot.post(&format!("/runs/{path}"), body)
    }

    /// Each way of adding to the run `r`, with more `fields`.
    fn additions(&self, fields: &Value) -> [Request; 3] {
        let (mut dispatch, mut records) = (fields.clone(), fields.clone());
        dispatch["run"] = json!("r");
        records["user"] = json!("alice");
        records["records"] = json!([{"kind": "Released"}]);
        [
            self.bot.dispatch_with("search", json!({}), dispatch.clone()),
            self.bot.dispatch_with("send", json!({"more": true}), dispatch),
            self.to_run("r/records", records),
        ]
    }
}

#[tokio::test]
async fn a_runs_first_record_fixes_its_case() {
    let desk = Desk::open().await;
    let admission = json!({"run": "r", "user": "alice", "case": "c", "input": {"goal": "refund"}});
    let run = desk.bot.post("/runs", admission.clone()).await.expect(201);
    assert_eq!([&run["run"], &run["case"], &run["epoch"]], [&json!("r"), &json!("c"), &json!(1)]);
    assert_eq!(desk.bot.post("/runs", admission).await.problem(409), "run_exists");
    assert_eq!(desk.read(json!({}), json!({"run": "r"})).await["case"], "c");
    desk.read(json!({}), json!({"run": "caseless"})).await;

    for (run, tool) in [("r", "search"), ("r", "send"), ("caseless", "search")] {
        let other = desk.bot.dispatch_with(tool, json!({}), json!({"run": run, "case": "d"})).await;
        assert_eq!(other.problem(409), "case_mismatch");
    }
    assert_eq!(desk.upstream.count(""), 2);
    let opened = desk.opened(json!({"run": "r"})).await;
    assert_eq!(column(&opened, "case"), ["c"; 5]);
    assert_eq!(find(&opened, "RunAdmitted")["input"], json!({"goal": "refund"}));
    assert_eq!(find(&opened, "IdentityBound")["user"], "alice");
}

#[tokio::test]
async fn the_orchestrator_writes_its_own_kinds_and_no_other() {
    let desk = Desk::open().await;
    let write = |records| desk.to_run("r/records", json!({"user": "alice", "records": records}));
    let records = json!([
        {"kind": "Note", "text": "$sealed:AAAA"},
        {"kind": "PlanFrozen", "plan": {"$sealed": "AAAA"}},
        {"kind": "GroupOpened", "name": "g"},
        {"kind": "StepStarted", "step": "refund", "phase": "act"},
        {"kind": "StepFinished", "step": "refund", "outcome": "ok"},
        {"kind": "StepCompensated", "step": "refund"},
        {"kind": "GroupSettled", "name": "g", "outcome": "undone", "detail": "It was undone."},
        {"kind": "DeadlineRegistered", "name": "sla", "due": "2030-01-02T03:04:05.000006Z"},
        {"kind": "DeadlineTransition", "name": "sla", "outcome": "met"},
        {"kind": "RunSuspended"},
        {"kind": "Released"},
    ]);
    write(records.clone()).await.expect(200);
    let opened = desk.opened(json!({"run": "r"})).await;
    assert_eq!(opened.len(), 11);
    for (sent, kept) in records.as_array().unwrap().iter().zip(&opened) {
        let mut fields = sent.as_object().unwrap().iter();
        assert!(fields.all(|(name, value)| kept[name] == *value), "{sent} became {kept}");
    }
    let sealed = desk.journal("run=r").await;
    let note = find(&sealed, "Note")["text"].as_str().unwrap();
    assert!(note.starts_with("$sealed:") && note != "$sealed:AAAA", "{note}");
    let deep = (0..101).fold(json!(0), |plan, _| json!([plan]));

    for bad in [
        json!({"kind": "ConfirmationApproved"}),
        json!({"kind": "RunSealed", "outcome": "done"}),
        json!({"kind": "Note"}),
        json!({"kind": "PlanFrozen", "plan": deep}),
        json!({"kind": "Note", "text": "x", "actor": "olga"}),
        json!({"kind": "StepStarted", "text": "it would be lost"}),
        json!({"kind": "StepFinished", "outcome": "free text, in the clear"}),
    ] {
        write(json!([{"kind": "Released"}, bad])).await.problem(422);
    }
    let org = desk.to_run("_org/records", json!({"user": "alice", "records": records})).await;
    assert!(matches!(org.status, 404 | 422), "{org:?}");
    assert_eq!(desk.journal("run=r").await, sealed);
    desk.read(json!({}), json!({"run": "r"})).await;
    desk.verify().await;
}

#[tokio::test]
async fn a_budget_is_never_overspent_and_can_be_raised() {
    let desk = Desk::open().await;
    let admission = json!({"run": "r", "user": "alice", "budget": {"calls": 4}});
    desk.bot.post("/runs", admission).await.expect(201);
    let dispatch = |tool| desk.bot.dispatch_with(tool, json!({}), json!({"run": "r"}));
    assert_eq!(ending(&dispatch("get_order").await).1, "invalid_input");
    let write = dispatch("send").await.expect(202);

    let reads = join_all((0..10).map(|_| dispatch("search").into_future())).await;
    let refused: Vec<_> = reads.iter().filter(|read| read["status"] != "succeeded").collect();
    assert_eq!(Vec::from_iter(refused.iter().map(|it| ending(it).1)), ["budget_exceeded"; 7]);
    assert_eq!(desk.upstream.count(""), 3);
    assert_eq!(ending(&dispatch("send_mine").await), ("failed", "budget_exceeded"));
    assert_eq!(desk.kinds("kind=BudgetRefused").await.len(), 8);
    assert_eq!(dispatch("send").await.id(), write.id());
    succeeded(desk.operator.approve(write.id()).await);

    desk.to_run("r/budget", json!({"calls": 5})).await.expect(200);
    succeeded(dispatch("search").await);
    assert_eq!(ending(&dispatch("search").await).1, "budget_exceeded");
    assert_eq!(desk.journal("kind=BudgetReadmitted").await[0]["budget"], 5);
    desk.verify().await;
}

#[tokio::test]
async fn a_takeover_fences_the_older_epoch_on_every_replica() {
    let desk = Desk::open().await;
    let replica = desk.replica().await;
    desk.read(json!({}), json!({"run": "r", "epoch": 1})).await;
    let taken = desk.bot.at(&replica).post_raw("/runs/r/takeover", "").await.expect(200);
    assert_eq!(taken["epoch"], 2);
    let endings = [
        desk.to_run("r/seal", json!({"outcome": "done", "epoch": 1})),
        desk.to_run("r/cancel", json!({"epoch": 1})),
    ];
    for stale in desk.additions(&json!({"epoch": 1})).into_iter().chain(endings) {
        assert_eq!(stale.await.problem(409), "stale_epoch");
    }
    for fields in [json!({"epoch": 2}), json!({})] {
        for current in desk.additions(&fields) {
            assert!(current.await.status < 300);
        }
    }
    assert_eq!(desk.journal("run=r").await.last().unwrap()["epoch"], 2);
    desk.verify().await;
}

#[tokio::test]
async fn a_sealed_or_cancelled_run_takes_nothing_more() {
    for (verb, body, kind) in [
        ("r/seal", json!({"outcome": "refunded"}), "RunSealed"),
        ("r/cancel", json!({"reason": "She left."}), "RunCancelled"),
    ] {
        let desk = Desk::open().await;
        let call = desk.propose(json!({}), json!({"run": "r"})).await;
        let elsewhere = desk.propose(json!({}), json!({"run": "another"})).await;
        if kind == "RunSealed" {
            assert_eq!(desk.to_run(verb, body.clone()).await.problem(409), "calls_open");
            desk.bot.post_raw(&format!("/calls/{}/cancel", call.id()), "").await.expect(200);
        }
        desk.to_run(verb, body.clone()).await.expect(200);
        assert_eq!(desk.status(&call).await, "cancelled");
        assert_eq!(desk.status(&elsewhere).await, "pending");
        desk.operator.approve(call.id()).await.problem(409);

        let changes = [
            desk.to_run(verb, body),
            desk.to_run("r/takeover", json!({})),
            desk.to_run("r/budget", json!({"calls": 9})),
        ];
        for late in desk.additions(&json!({})).into_iter().chain(changes) {
            assert_eq!(late.await.problem(409), "run_closed");
        }
        assert_eq!(desk.upstream.count(""), 0);
        assert_eq!(desk.kinds("run=r").await.last().unwrap(), kind);
        desk.verify().await;
    }
}

#[tokio::test]
async fn runs_are_found_by_outcome_and_case_with_no_data_key() {
    let desk = Desk::open().await;
    let runs = [("a", "c", "won"), ("b/é ?", "c", "lost"), ("d", "e", "won"), ("f", "c", "")];
    for (run, case, outcome) in runs {
        desk.read(json!({}), json!({"run": run, "case": case})).await;
        if !outcome.is_empty() {
            let run =
                percent_encoding::utf8_percent_encode(run, percent_encoding::NON_ALPHANUMERIC);
            desk.to_run(&format!("{run}/seal"), json!({"outcome": outcome})).await.expect(200);
        }
    }
    desk.admin.post("/erasures", json!({"user": "alice", "reason": "asked"})).await.expect(200);
    let cases: [(_, &[_]); _] = [
        ("", &["a", "b/é ?", "d", "f"]),
        ("outcome=won", &["a", "d"]),
        ("case=c", &["a", "b/é ?", "f"]),
        ("case=c&outcome=won", &["a"]),
    ];
    for (filter, expected) in cases {
        let found = desk.auditor.list(&format!("/runs?limit=1&{filter}"), "runs").await;
        assert_eq!(column(&found, "run"), expected, "{filter}");
    }
    assert_eq!(desk.auditor.get("/runs/d").await.expect(200)["outcome"], "won");
}

#[tokio::test]
async fn a_read_that_outlasts_its_run_or_epoch_is_recorded_and_verifies() {
    let desk = Desk::open().await;
    let changes =
        [("seal", json!({"outcome": "done"})), ("cancel", json!({})), ("takeover", json!({}))];
    for ((verb, body), budgeted) in changes.iter().flat_map(|it| [(it, true), (it, false)]) {
        let (run, hold) = (format!("{verb}-{budgeted}"), Hold::new());
        let budget = budgeted.then(|| json!({"calls": 5}));
        let admission = json!({"run": run, "user": "alice", "budget": budget});
        desk.bot.post("/runs", admission).await.expect(201);
        desk.upstream.next("", [Answer::json(json!("found")).held(&hold)]);
        let sent = desk.upstream.count("") + 1;
        let read = desk.bot.dispatch_with("search", json!({}), json!({"run": run, "epoch": 1}));
        let read = read.spawn();
        desk.upstream.received(sent).await;
        desk.to_run(&format!("{run}/{verb}"), body.clone()).await.expect(200);
        hold.release();

        assert_eq!(read.await.unwrap().status, if budgeted { 200 } else { 409 }, "{run}");
        let done = desk.journal("kind=EffectDone").await.pop().unwrap();
        let home = if budgeted { &run } else { done["effectKey"].as_str().unwrap() };
        let call = desk.journal(&format!("call={}", done["effectKey"].as_str().unwrap())).await;
        assert_eq!(column(&call, "run"), [home; 2], "{run}");
        let export = desk.run(&["export", "--org", "acme", "--run", home]).await.success();
        desk.workspace.write("run.ndjson", export);
        desk.run(&["verify", "run.ndjson"]).await.success();
    }
    assert_eq!(desk.kinds("kind=EffectDone").await.len(), 6);
    desk.verify().await;
}
