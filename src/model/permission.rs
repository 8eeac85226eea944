//! What each role may do. A function that needs a permission takes an [`Allowed`], so no door can
//! forget the check.

use std::{marker::PhantomData, ops::Deref, sync::Arc};

use super::{Code, Error, Principal, Result, Role};

/// Something that any one of some roles may do.
pub trait Permission: Send + Sync + 'static {
    /// Those roles.
    const ROLES: &[Role];
}

macro_rules! permissions {
    ($($(#[$doc:meta])* $name:ident: $($role:ident)|+;)*) => {
        /// The permissions.
        pub mod may {$(
            $(#[$doc])*
            pub struct $name;

            impl super::Permission for $name {
                const ROLES: &[super::Role] = &[$(super::Role::$role),+];
            }
        )*}
    };
}

permissions! {
    /// Read tools and agents.
    Browse: Editor | Orchestrator | Operator;
    /// Publish and withdraw agents.
    Publish: Editor;
    /// Dispatch and cancel calls, and write to runs.
    Orchestrate: Orchestrator;
    /// Read the calls within the credential's reach.
    SeeCalls: Orchestrator | Approver | Operator;
    /// Approve and deny.
    Decide: Approver | Operator;
    /// Reconcile and halt.
    Operate: Operator;
    /// Read the runs within the credential's reach.
    SeeRuns: Orchestrator | Auditor;
    /// See one run's sealed records in the inbox.
    SeeTimeline: Operator | Auditor;
    /// Read the sealed journal, its checkpoints and proofs.
    Audit: Auditor;
    /// Manage keys, erasures and holds, and open payloads.
    Administer: Admin;
}

/// A principal that has been found to have the permission `P`.
pub struct Allowed<P>(Arc<Principal>, PhantomData<P>);

impl<P: Permission> Allowed<P> {
    /// Refuses a principal that has none of the permission's roles.
    pub fn check(principal: Arc<Principal>) -> Result<Self> {
        if principal.roles.any(P::ROLES) {
            return Ok(Self(principal, PhantomData));
        }
        let roles =
            P::ROLES.iter().map(|role| format!("`{role}`")).collect::<Vec<_>>().join(" or ");
        Err(Error::new(Code::Forbidden, format!("This needs a credential with the role {roles}.")))
    }

    /// Checks the same principal for another permission.
    pub fn also<Q: Permission>(&self) -> Result<Allowed<Q>> {
        Allowed::check(self.0.clone())
    }
}

impl<P> Clone for Allowed<P> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<P> Deref for Allowed<P> {
    type Target = Principal;

    fn deref(&self) -> &Principal {
        &self.0
    }
}
