//! A call is the fold of its records. Fresh answers and stored calls are built by the same steps.

use super::Gate;
use crate::{
    journal::{Body, Form, Opened},
    model::{
        Actor, Call, CallId, CaseName, Confirmation, Decision, Failure, FailureCode, Json, Preview,
        RunName, Status, Timestamp, UserId, Verdict,
    },
};

const RAN_RECENTLY: &str = "An identical call has already run in the last day.";

/// A call of which no record has been read yet.
pub(super) fn blank(
    id: CallId,
    run: RunName,
    case: Option<CaseName>,
    user: Option<UserId>,
    at: Timestamp,
) -> Call {
    Call {
        id,
        tool: String::new(),
        effect: None,
        status: Status::Running,
        user,
        run,
        case,
        created_at: at,
        input: None,
        confirmation: None,
        data: None,
        truncated: None,
        error: None,
        erased: false,
    }
}

/// Leaves only what is stored in the clear.
pub(super) fn erased(call: Call) -> Call {
    let Call { id, tool, effect, status, run, case, created_at, .. } = call;
    Call { tool, effect, status, erased: true, ..blank(id, run, case, None, created_at) }
}

impl Gate {
    /// Takes one record into `call`. `event` is the status that the ledger gave a confirmed call with it.
    pub(super) fn absorb(
        &self,
        call: &mut Call,
        at: Timestamp,
        actor: &Actor,
        body: Body<Opened>,
        event: Option<Status>,
    ) {
        if let Body::EffectStarted { tool, effect, .. }
        | Body::ConfirmationIssued { tool, effect, .. }
        | Body::PolicyDenied { tool, effect, .. }
        | Body::BudgetRefused { tool, effect, .. }
        | Body::EffectFailed { tool: Some(tool), effect: Some(effect), .. } = &body
        {
            (call.tool, call.effect) = (tool.to_string(), Some(*effect));
        }
        let decision = |decision, reason: &Option<Option<String>>| Decision {
            by: actor.clone(),
            at,
            decision,
            reason: reason.clone().flatten(),
        };
        match (&body, &mut call.confirmation) {
            (
                Body::ConfirmationIssued {
                    approvers,
                    quorum,
                    expires_at,
                    repeat,
                    args,
                    preview,
                    ..
                },
                _,
            ) => {
                let mut preview: Preview =
                    preview.as_ref().and_then(|preview| preview.read().ok()).unwrap_or_default();
                preview.warnings.extend(repeat.then(|| RAN_RECENTLY.to_owned()));
                call.input.clone_from(args);
                call.confirmation = Some(Confirmation {
                    token: None,
                    preview,
                    approvers: *approvers,
                    quorum: *quorum,
                    decisions: Vec::new(),
                    expires_at: *expires_at,
                    url: format!("{}/ui/approvals/{}", self.public_url, call.id),
                });
            }
            (Body::ConfirmationApproved { approvers, quorum, reason, .. }, Some(confirmation)) => {
                (confirmation.approvers, confirmation.quorum) = (*approvers, *quorum);
                confirmation.decisions.push(decision(Verdict::Approved, reason));
            }
            (Body::ConfirmationDenied { reason }, Some(confirmation)) => {
                confirmation.decisions.push(decision(Verdict::Denied, reason));
            }
            _ => {}
        }
        if let Some(status) =
            if call.confirmation.is_some() { event } else { unconfirmed_status(&body) }
        {
            conclude(call, status, body);
        }
    }
}

/// The status that a record gives a call which needs no confirmation.
pub(super) fn unconfirmed_status<F: Form>(body: &Body<F>) -> Option<Status> {
    match body {
        Body::EffectDone { .. } => Some(Status::Succeeded),
        Body::PolicyDenied { code: FailureCode::Forbidden, .. } => Some(Status::Denied),
        Body::EffectFailed { .. } | Body::PolicyDenied { .. } | Body::BudgetRefused { .. } => {
            Some(Status::Failed)
        }
        _ => None,
    }
}

pub(super) fn conclude(call: &mut Call, status: Status, body: Body<Opened>) {
    (call.status, call.data, call.truncated, call.error) = (status, None, None, None);
    let said =
        |text: Option<String>| text.map(|text| format!(" They said: {text}")).unwrap_or_default();
    let permanent = |code, message: String| Some(Failure::permanent(code, message));
    match (status, body) {
        (Status::Pending | Status::Running, _) => {}
        (Status::Succeeded, Body::EffectDone { withheld, lost, output, .. }) => {
            (call.data, call.truncated) = (output, Some(withheld.is_some() || lost));
        }
        (Status::Succeeded, Body::EffectReconciled { output, .. }) => {
            (call.data, call.truncated) =
                (Some(output.flatten().unwrap_or_else(|| Json::of(&()))), Some(false));
        }
        (Status::InDoubt, body) => {
            let cause = match body {
                Body::EffectFailed { error: Some(error), .. } => error,
                _ => "The service stopped before it learned the outcome.".to_owned(),
            };
            let message = format!(
                "The write may or may not have happened. Do not repeat it: an operator must find out. Last report: {cause}"
            );
            call.error = permanent(FailureCode::InDoubt, message);
        }
        (_, Body::EffectFailed { code, permanent, error, .. }) => {
            call.error =
                Some(Failure { code, message: error.unwrap_or_default(), retryable: !permanent });
        }
        (_, Body::PolicyDenied { code, detail, .. }) => {
            call.error = Some(Failure {
                code,
                message: detail.unwrap_or_default(),
                retryable: status == Status::Failed,
            });
        }
        (_, Body::BudgetRefused { budget, .. }) => {
            let message = format!(
                "This run has used its budget of {budget} calls. Finish with what you have, or ask for more."
            );
            call.error = permanent(FailureCode::BudgetExceeded, message);
        }
        (_, Body::ConfirmationDenied { reason }) => {
            let message = format!(
                "A person denied this call, so it did not run. Do not repeat it.{}",
                said(reason.flatten())
            );
            call.error = permanent(FailureCode::Denied, message);
        }
        (_, Body::EffectReconciled { detail, .. }) => {
            let message = format!(
                "An operator found that the write did not happen.{}",
                said(detail.flatten())
            );
            call.error = Some(Failure::transient(FailureCode::Failed, message));
        }
        (Status::Cancelled, _) => {
            call.error =
                permanent(FailureCode::Cancelled, "The call was withdrawn before it ran.".into());
        }
        (Status::Expired, _) => {
            let message = "Nobody approved the call in time, so it did not run. Ask the user before proposing it again.";
            call.error = permanent(FailureCode::Expired, message.into());
        }
        _ => {
            let message =
                "The service stopped before this read returned. It can be dispatched again.";
            call.error = Some(Failure::transient(FailureCode::Timeout, message));
        }
    }
}
