//! What approving a pending call would lead to, under the tools and rules as they are now.

use std::sync::Arc;

use super::{Gate, outcome};
use crate::{
    journal::{Body, Plain},
    ledger::CallRow,
    model::{Error, Failure, FailureCode, Input, Json, OrgName, Policy, Result, UserId},
    tool::{Context, Tool},
};

pub(super) struct Prospect {
    pub context: Context,
    /// The stricter of the stored and the present policy.
    pub policy: Policy,
    pub fate: Fate,
}

pub(super) enum Fate {
    Runs(Arc<Tool>, Input),
    Ends(Box<Body<Plain>>),
}

const CHANGED: &str = "The tool was withdrawn or changed after this call was proposed, so it did not run. Propose it again if it is still wanted.";

impl Gate {
    pub(super) fn prospect(
        &self,
        org: &OrgName,
        row: &CallRow,
        user: &UserId,
        args: &Json,
    ) -> Result<Prospect> {
        let context = Context {
            call: row.id,
            org: org.clone(),
            user: user.clone(),
            agent: row.agent.clone(),
            run: row.run.clone(),
            case: row.case_name.clone(),
            traceparent: None,
        };
        let ends = |body| (row.policy(), Fate::Ends(Box::new(body)));
        let tool = self.registry().get(org, &row.tool).cloned();
        let (policy, fate) = match tool {
            Some(tool) if tool.definition() == row.definition && tool.needs_confirmation() => {
                let input = Input::parse(Some(args), Input::DEEPEST)
                    .map_err(|_| Error::internal("a stored input does not parse"))?;
                match tool.judge(&context, &input) {
                    Ok(present) => (present.stricter(row.policy()), Fate::Runs(tool, input)),
                    Err(denial) => ends(outcome::stopped(&tool, denial)),
                }
            }
            _ => {
                ends(outcome::refused(None, Failure::permanent(FailureCode::Unavailable, CHANGED)))
            }
        };
        Ok(Prospect { context, policy, fate })
    }
}
