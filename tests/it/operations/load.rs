//! The limits on what is in flight: excess is refused, and nobody is starved.

use futures_util::future::join_all;
use http::Method;
use serde_json::json;
use tokio::{io::AsyncWriteExt, net::TcpStream, task::JoinHandle};

use super::{assert_may_retry, assert_refused};
use crate::{
    support::{Answer, Client, Hold, Request, Response, TestApp, until},
    ui::Browser,
};

/// More than the sockets between a client and the service can buffer.
const UNREAD: usize = 15_000_000;
const EDITOR: &str = "https://editor.example.com";

/// Three orgs, and the reads `a`, `b` and `c` and the write `pay` on upstreams of their own.
struct Busy {
    app: TestApp,
    orgs: Vec<Client>,
    hold: Hold,
    held: Vec<JoinHandle<Response>>,
}

impl Busy {
    async fn start(limits: serde_json::Value) -> Self {
        let mut config = json!({"limits": limits, "cors_origins": [EDITOR]});
        for (name, effect) in [("a", "read"), ("b", "read"), ("c", "read"), ("pay", "write")] {
            config["upstreams"][name] = json!({"url": "${UPSTREAM}"});
            config["tools"][name] = json!({
                "description": "Slow or quick.",
                "effect": effect,
                "upstream": name,
                "request": "POST /{pace}",
                "input_schema": {"type": "object", "properties": {"pace": {"type": "string"}, "filler": {}}, "required": ["pace"]},
            });
        }
        config["tools"]["pay"]["confirm"] = json!({"title": "Pay"});
        let (app, hold) = (TestApp::start(&config.to_string()).await, Hold::new());
        app.upstream.on("POST /slow", Answer::json(json!({})).held(&hold));
        let mut orgs = Vec::new();
        for admin in [app.admin.clone(), app.org("second").await, app.org("third").await] {
            orgs.push(admin.create_key(json!({"roles": ["orchestrator"]})).await);
        }
        Self { app, orgs, hold, held: Vec::new() }
    }

    fn call(&self, org: usize, tool: &str, pace: &str, bytes: usize) -> Request {
        self.orgs[org].dispatch(tool, json!({"pace": pace, "filler": "x".repeat(bytes)}))
    }

    /// Starts a call that stays in flight.
    async fn occupy(&mut self, org: usize, tool: &str, bytes: usize) {
        let before = self.app.upstream.count("");
        self.held.push(self.call(org, tool, "slow", bytes).spawn());
        self.app.upstream.received(before + 1).await;
    }

    async fn assert_full(&self, org: usize, tool: &str, bytes: usize, limit: &str) {
        let answer = self.call(org, tool, "quick", bytes).await;
        assert_refused(&answer, 503, "overloaded", limit);
        assert_may_retry(&answer);
    }

    async fn assert_served(&self, org: usize, tool: &str, bytes: usize) {
        assert_eq!(self.call(org, tool, "quick", bytes).await["status"], "succeeded");
    }

    /// Has the first org ask for a large result, and read none of it. Gives its path too.
    async fn leave_unread(&self) -> (TcpStream, String) {
        self.app.upstream.on("POST /large", Answer::bytes("text/plain", vec![b'x'; UNREAD]));
        let path = format!("/calls/{}/result", self.call(0, "a", "large", 0).await.id());
        let key = &self.orgs[0].key;
        let request =
            format!("GET {path} HTTP/1.1\r\nhost: x\r\nauthorization: Bearer {key}\r\n\r\n");
        let mut socket = TcpStream::connect(self.app.address()).await.unwrap();
        socket.write_all(request.as_bytes()).await.unwrap();
        socket.peek(&mut [0]).await.unwrap();
        (socket, path)
    }

    /// Lets the calls in flight end. None of them was shed.
    async fn release(&mut self) {
        self.hold.release();
        for call in self.held.drain(..) {
            assert_eq!(call.await.unwrap()["status"], "succeeded");
        }
    }
}

#[tokio::test]
async fn one_org_takes_half_of_the_calls_in_flight_and_two_take_all() {
    let mut busy = Busy::start(json!({"in_flight_calls": 4})).await;
    busy.occupy(0, "a", 0).await;
    busy.occupy(0, "b", 0).await;
    busy.assert_full(0, "c", 0, "in_flight_calls").await;
    busy.assert_served(1, "c", 0).await;

    busy.occupy(1, "a", 0).await;
    busy.occupy(1, "b", 0).await;
    busy.assert_full(2, "c", 0, "in_flight_calls").await;
    busy.app.anonymous().get("/healthz").await.expect(200);
    busy.release().await;
    busy.assert_served(0, "a", 0).await;
}

#[tokio::test]
async fn a_slow_upstream_takes_half_of_the_calls_in_flight() {
    let mut busy = Busy::start(json!({"in_flight_calls": 4})).await;
    busy.occupy(0, "a", 0).await;
    busy.occupy(1, "a", 0).await;
    busy.assert_full(2, "a", 0, "in_flight_calls").await;
    busy.assert_served(2, "b", 0).await;
    busy.release().await;
}

#[tokio::test]
async fn an_approval_is_never_spent_on_a_call_that_there_is_no_room_for() {
    let mut busy = Busy::start(json!({"in_flight_calls": 2})).await;
    let operator = busy.app.key(&["operator"]).await;
    let write = busy.call(0, "pay", "quick", 0).await.expect(202);
    busy.occupy(0, "a", 0).await;
    assert_refused(&operator.approve(write.id()).await, 503, "overloaded", "in_flight_calls");
    busy.release().await;
    assert_eq!(operator.approve(write.id()).await["status"], "succeeded");
}

#[tokio::test]
async fn a_full_upstream_holds_up_an_approval_and_not_a_denial() {
    let mut busy = Busy::start(json!({"in_flight_calls": 2})).await;
    let roles = json!({"roles": ["operator"]});
    let ours = busy.app.key_with(roles.clone()).await;
    let theirs = busy.app.org("second").await.create_key(roles).await;
    let write = busy.call(0, "pay", "quick", 0).await.expect(202);
    let slow = busy.call(1, "pay", "slow", 0).await.expect(202);
    busy.held.push(theirs.approve(slow.id()).spawn());
    busy.app.upstream.received(1).await;

    assert_refused(&ours.approve(write.id()).await, 503, "overloaded", "in_flight_calls");
    assert_eq!(ours.deny(write.id()).await["status"], "denied");
    busy.release().await;
}

#[tokio::test]
async fn a_full_org_can_still_deny() {
    let mut busy = Busy::start(json!({"in_flight_calls": 2})).await;
    let write = busy.call(0, "pay", "quick", 0).await.expect(202);
    busy.occupy(0, "a", 0).await;
    assert_eq!(busy.app.key(&["operator"]).await.deny(write.id()).await["status"], "denied");
    busy.release().await;
}

#[tokio::test]
async fn one_org_takes_half_of_the_bytes_in_flight() {
    const LARGE: usize = 200_000;
    let mut busy =
        Busy::start(json!({"in_flight_bytes": 16_000_000, "body_bytes": 1_000_000})).await;
    while busy.call(0, "c", "quick", LARGE).await.status == 200 {
        // A request needs many times its size.
        assert!(busy.held.len() * LARGE * 8 < 8_000_000);
        busy.occupy(0, "a", LARGE).await;
    }
    assert!(!busy.held.is_empty());
    busy.assert_full(0, "c", LARGE, "in_flight_bytes").await;
    busy.assert_served(1, "c", LARGE).await;
    busy.release().await;
    busy.assert_served(0, "c", LARGE).await;
}

#[tokio::test]
async fn an_input_that_parses_to_more_than_half_of_the_bytes_is_served_but_never_two() {
    let mut busy = Busy::start(json!({"in_flight_bytes": 16_000_000})).await;
    let dense = |pace| json!({"pace": pace, "filler": vec![0; 100_000]});
    busy.held.push(busy.orgs[0].dispatch("a", dense("slow")).spawn());
    busy.app.upstream.received(1).await;
    let second = busy.orgs[1].dispatch("b", dense("quick")).await;
    assert_refused(&second, 503, "overloaded", "in_flight_bytes");
    busy.assert_served(1, "b", 0).await;
    busy.release().await;
    assert_eq!(busy.orgs[1].dispatch("b", dense("quick")).await["status"], "succeeded");
}

#[tokio::test]
async fn clients_that_stall_take_no_calls_place() {
    let busy = Busy::start(json!({"in_flight_calls": 4})).await;
    let key = &busy.orgs[0].key;
    let request = format!(
        "POST /dispatch HTTP/1.1\r\nhost: x\r\nauthorization: Bearer {key}\r\ncontent-length: 100\r\n\r\n{{"
    );
    let mut stalled = Vec::new();
    for sent in [&request[..30], &request].repeat(20) {
        let mut socket = TcpStream::connect(busy.app.address()).await.unwrap();
        socket.write_all(sent.as_bytes()).await.unwrap();
        stalled.push(socket);
    }
    busy.assert_served(1, "a", 0).await;
    busy.assert_served(0, "a", 0).await;
}

#[tokio::test]
async fn an_answer_that_nobody_reads_counts_against_its_org_alone() {
    let busy = Busy::start(json!({"in_flight_bytes": 20_000_000})).await;
    let small = busy.call(0, "c", "quick", 0).await;
    let (stalled, path) = busy.leave_unread().await;

    let ours = &busy.orgs[0];
    let second = ours.get(&path).header("origin", EDITOR).await;
    assert_refused(&second, 503, "overloaded", "in_flight_bytes");
    assert_may_retry(&second);
    assert_eq!(second.header("access-control-allow-origin"), Some(EDITOR));
    busy.assert_full(0, "b", 0, "in_flight_bytes").await;
    ours.call(small.id()).await.expect(200);
    busy.assert_served(1, "b", 0).await;

    drop(stalled);
    until("the room is free", async || busy.call(0, "b", "quick", 0).await.status == 200).await;
    let whole = ours.get(&path).await.expect(200);
    assert_eq!(whole.header("content-length"), Some(&*(UNREAD + 2).to_string()));
    assert_eq!(whole.str("").len(), UNREAD);
}

#[tokio::test]
async fn an_org_that_is_full_of_unread_answers_can_still_halt_and_deny() {
    let busy = Busy::start(json!({"in_flight_bytes": 20_000_000})).await;
    let operator = busy.app.key(&["operator"]).await;
    let browser = Browser::holding(&busy.app, &operator).await;
    let write = busy.call(0, "pay", "quick", 100_000).await.expect(202);
    let _stalled = busy.leave_unread().await;

    let page = browser.request(Method::GET, &format!("/ui/approvals/{}", write.id())).await;
    assert_eq!((page.status, page.header("content-type")), (503, Some("text/html; charset=utf-8")));
    assert!(page.header("content-security-policy").is_some());

    operator.put("/halts/*", json!({"reason": "A flood."})).await.expect(200);
    assert_eq!(operator.deny(write.id()).await["status"], "denied");
    // The second changes nothing, and its answer would hold the call.
    assert_refused(&operator.deny(write.id()).await, 503, "overloaded", "in_flight_bytes");
}

#[tokio::test]
async fn an_export_or_an_opening_needs_room_before_it_begins() {
    let mut busy = Busy::start(json!({"in_flight_bytes": 4_000_000})).await;
    let officer = busy.app.key(&["auditor", "admin"]).await;
    let open = || officer.post("/journal/open", json!({"user": "alice", "reason": "An audit."}));
    let openings = async || officer.list("/journal?kind=BreakGlass", "records").await.len();
    busy.occupy(0, "a", 100_000).await;
    for refused in [officer.get("/journal/export").await, open().await] {
        assert_refused(&refused, 503, "overloaded", "in_flight_bytes");
    }
    assert_eq!(openings().await, 0);

    busy.release().await;
    officer.get("/journal/export").await.expect(200);
    open().await.expect(200);
    assert_eq!(openings().await, 1);
}

#[tokio::test]
async fn more_large_calls_than_there_are_turns_are_each_read_whole() {
    let busy = Busy::start(json!({})).await;
    let operator = busy.app.key(&["operator"]).await;
    let sizes: Vec<_> = (300_000..300_008).collect();
    let mut calls = Vec::new();
    for size in &sizes {
        calls.push(busy.call(0, "pay", "quick", *size).await.expect(202));
    }
    let size = |call: &serde_json::Value| call["input"]["filler"].as_str().unwrap().len();
    let (singly, listed) = tokio::join!(
        join_all(calls.iter().map(async |call| size(&operator.call(call.id()).await.json))),
        operator.list("/approvals", "approvals"),
    );
    assert_eq!(singly, sizes);
    assert_eq!(listed.iter().map(size).collect::<Vec<_>>(), sizes);
}
