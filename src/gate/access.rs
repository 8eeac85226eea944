//! Who may see a call, and who may decide it.

use super::{Gate, load::Loaded};
use crate::{
    model::{Approvers, CallId, Capacity, Error, Principal, Result, Role},
    store::OrgView,
};

fn may_see(who: &Principal, loaded: &Loaded, within_reach: bool, view: &OrgView) -> bool {
    let confirmed = loaded.row.is_some();
    let by_role = (who.roles.has(Role::Operator) && confirmed)
        || (who.roles.has(Role::Approver) && confirmed && within_reach)
        || (who.roles.has(Role::Orchestrator) && within_reach);
    // A call that named no tool shows nothing of any.
    by_role && (loaded.call.effect.is_none() || view.offers(who.agent.as_ref(), &loaded.call.tool))
}

/// In what capacity this credential may decide a call, if it decides for the call's requester or not.
pub(super) fn capacity(who: &Principal, own: bool, approvers: Approvers) -> Option<Capacity> {
    let operator = who.roles.has(Role::Operator);
    let capacity = if own {
        // A service that is only an operator cannot become the requester by naming them.
        let may = who.roles.has(Role::Approver)
            || (operator && (who.user.is_some() || approvers == Approvers::Either));
        may.then_some(Capacity::Requester)
    } else {
        operator.then_some(Capacity::Operator)
    };
    capacity.filter(|capacity| approvers.admit(*capacity))
}

/// Whether the credential may decide a call that is its user's `own`, or another's. A service may
/// name the requester.
pub(super) fn may_decide(who: &Principal, own: bool, approvers: Approvers) -> bool {
    capacity(who, own, approvers).is_some()
        || (who.user.is_none() && capacity(who, true, approvers).is_some())
}

impl Gate {
    /// A call that the credential may not see answers like one that does not exist.
    pub(super) async fn load_visible(&self, who: &Principal, id: CallId) -> Result<Loaded> {
        let loaded = self.load(&who.org, id).await?;
        let within_reach = match (&who.user, &loaded.call.user) {
            (None, _) => true,
            (Some(own), Some(user)) => own == user,
            (Some(own), None) => self.keyring.find_subject(&who.org, own).await? == loaded.subject,
        };
        if may_see(who, &loaded, within_reach, &*self.store.view(&who.org).await?) {
            Ok(loaded)
        } else {
            Err(Error::not_found("call"))
        }
    }
}
