//! Who may see a call, and who may decide it.

use super::{Gate, load::Loaded};
use crate::{
    model::{Approvers, CallId, Capacity, Error, Principal, Result, Role, UserId},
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

/// In what capacity `person`, with this credential, may decide a call of `requester`.
pub(super) fn capacity(
    who: &Principal,
    person: Option<&UserId>,
    requester: Option<&UserId>,
    approvers: Approvers,
) -> Option<Capacity> {
    let capacity = if person.is_some() && person == requester {
        let may = speaks_for_requester(who)
            || (who.roles.has(Role::Operator) && approvers == Approvers::Either);
        may.then_some(Capacity::Requester)
    } else {
        who.roles.has(Role::Operator).then_some(Capacity::Operator)
    };
    capacity.filter(|capacity| approvers.admit(*capacity))
}

/// A service that is only an operator cannot become the requester by naming them.
pub(super) fn speaks_for_requester(who: &Principal) -> bool {
    who.roles.has(Role::Approver) || (who.roles.has(Role::Operator) && who.user.is_some())
}

impl Gate {
    /// A call that the credential may not see answers like one that does not exist.
    pub(super) async fn load_visible(&self, who: &Principal, id: CallId) -> Result<Loaded> {
        self.visible(who, self.load(&who.org, id).await?).await
    }

    pub(super) async fn visible(&self, who: &Principal, loaded: Loaded) -> Result<Loaded> {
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
