//! Deciding a call by its id or its token: finds the call and the person, then votes.

use std::sync::Arc;

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Gate, vote::Vote};
use crate::model::{
    Allowed, Call, CallId, Code, Digest, Error, Principal, Result, Role, UserId, Verdict, may,
};

/// What goes with a decision. Both fields are optional, and so is the body.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Ballot {
    /// Why. A denial's reason is given to the model.
    pub reason: Option<String>,
    /// The person whose decision a service relays.
    pub user: Option<UserId>,
    #[serde(skip)]
    pub traceparent: Option<String>,
}

/// An approval by token.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Redemption {
    /// The token of the pending call.
    pub token: String,
    /// The person whose approval a service relays.
    pub user: Option<UserId>,
    #[serde(skip)]
    pub traceparent: Option<String>,
}

impl Gate {
    /// Approves or denies a call. The last approval of its quorum runs it, and answers once it has run.
    pub async fn decide(
        self: &Arc<Self>,
        who: &Allowed<may::Decide>,
        id: CallId,
        verdict: Verdict,
        ballot: Ballot,
    ) -> Result<Call> {
        let person = self.decider(who, ballot.user)?;
        let loaded = self.load_visible(who, id).await?;
        if !who.roles.has(Role::Operator) && person != loaded.call.user && !loaded.call.erased {
            return Err(Error::not_found("call"));
        }
        self.vote(
            who,
            loaded,
            Vote { person, verdict, reason: ballot.reason, traceparent: ballot.traceparent },
            None,
        )
        .await
    }

    /// Approves the call that has this token. Every token that redeems nothing gets the same answer.
    pub async fn redeem(
        self: &Arc<Self>,
        who: &Allowed<may::Decide>,
        redemption: Redemption,
    ) -> Result<Call> {
        let Redemption { token, user, traceparent } = redemption;
        let user = self.decider(who, user)?;
        let redeemed = match self
            .store
            .call_with_token(&who.org, Digest::of(token.as_bytes()))
            .await?
        {
            Some(id) => {
                self.decide(who, id, Verdict::Approved, Ballot { reason: None, user, traceparent })
                    .await
            }
            None => Err(Error::not_found("call")),
        };
        redeemed.map_err(|error| match error.code {
            Code::NotFound | Code::Forbidden | Code::NotPending => Error::new(
                Code::NotFound,
                "No pending call that this credential may decide has this token.",
            ),
            _ => error,
        })
    }

    /// Only an operator can decide in no one's name.
    fn decider(&self, who: &Principal, named: Option<UserId>) -> Result<Option<UserId>> {
        self.limits.check_name("user", named.as_ref().map(UserId::as_str))?;
        if who.roles.has(Role::Operator) {
            who.person(named)
        } else {
            who.acting_as(named).map(Some)
        }
    }
}
