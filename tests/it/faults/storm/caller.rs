//! Agents and approvers who race each other, and retry whatever fails.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};
use serde_json::json;

use super::World;
use crate::support::{Client, PATIENCE, Request, Response};

/// What the callers did with one call, and what they were told.
#[derive(Debug)]
pub struct Story {
    pub n: usize,
    pub tool: &'static str,
    pub id: String,
    /// How many different people tried to approve it.
    pub approvers: usize,
    /// Each status that an answer gave it.
    pub told: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Move {
    Approve,
    Redeem,
    Confirm,
    SecondApprove,
    Deny,
    Cancel,
}

/// The moves on a pending call, made at the same time on alternating replicas.
const PLAYS: &[&[Move]] = {
    use Move::*;
    &[
        &[Approve],
        &[Redeem],
        &[Confirm],
        &[Approve, Approve],
        &[Approve, SecondApprove],
        &[Redeem, SecondApprove, Confirm, Approve],
        &[Approve, SecondApprove, Deny],
        &[Approve, SecondApprove, Cancel],
        &[Deny],
        &[],
    ]
};

/// Each credential, once for each replica.
pub struct Caller {
    bot: [Client; 2],
    /// It dispatches for its users and relays their own clicks.
    relay: [Client; 2],
    second: [Client; 2],
    pub operator: Client,
}

impl Caller {
    pub async fn new(world: &World) -> Self {
        let everywhere = |client: Client| world.replicas().map(|replica| client.at(replica));
        let operator = world.app.user_key("olga", &["operator"]).await;
        Self {
            bot: everywhere(world.app.key(&["orchestrator"]).await),
            relay: everywhere(world.app.key(&["orchestrator", "approver"]).await),
            second: everywhere(operator.clone()),
            operator,
        }
    }

    /// Takes call `n` as far as its dice say.
    pub async fn play(&self, n: usize, mut dice: StdRng) -> Story {
        let tools = ["balance", "pay", "pay", "pay", "pay_idempotently", "pay_jointly"];
        let tool = *tools.choose(&mut dice).unwrap();
        let user = format!("user-{}", n / 10 % 100);
        let body = json!({
            "tool": tool, "input": {"n": n}, "user": user,
            "run": format!("run-{}", n / 10), "idempotencyKey": n.to_string(),
        });
        let first = dice.random_range(..2_usize);
        let call = persist(first, |at| self.bot[at].post("/dispatch", body.clone())).await;
        let (id, mut told) = (call.id(), vec![call.str("/status").to_owned()]);

        let play = if told == ["pending"] { *PLAYS.choose(&mut dice).unwrap() } else { &[] };
        let request = |step: Move, at: usize| match step {
            Move::Approve => self.relay[at].approve(id).json(&json!({"user": user})),
            Move::Redeem => self.relay[at]
                .post("/approvals/redeem", json!({"token": call.token(), "user": user})),
            Move::Confirm => {
                let mut body = body.clone();
                body["confirmation"] = json!(call.token());
                self.relay[at].post("/dispatch", body)
            }
            Move::SecondApprove => self.second[at].approve(id),
            Move::Deny => self.second[at].deny(id),
            Move::Cancel => {
                self.bot[at].post(&format!("/calls/{id}/cancel"), json!({"user": user}))
            }
        };
        let moves = play.iter().zip(first..);
        for answer in join_all(moves.map(|(step, at)| persist(at, |at| request(*step, at)))).await {
            let shown = match answer.status {
                200 | 202 => &answer.json,
                404 | 409 => &answer["call"],
                _ => panic!("call {n}: {answer:?}"),
            };
            if let Some(status) = shown["status"].as_str() {
                assert_eq!(shown["id"], id, "call {n} became another");
                told.push(status.to_owned());
            }
        }

        let tried = |steps: &[Move]| usize::from(steps.iter().any(|step| play.contains(step)));
        let approvers =
            tried(&[Move::Approve, Move::Redeem, Move::Confirm]) + tried(&[Move::SecondApprove]);
        Story { n, tool, id: id.to_owned(), approvers, told }
    }
}

/// Sends a request to one replica after the other until one of them can deal with it.
async fn persist(first: usize, request: impl Fn(usize) -> Request) -> Response {
    let (began, mut replica) = (Instant::now(), first);
    loop {
        match request(replica % 2).try_send().await {
            Ok(answer) if answer.status != 503 => return answer,
            other => assert!(began.elapsed() < PATIENCE, "no replica recovered: {other:?}"),
        }
        replica += 1;
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}
