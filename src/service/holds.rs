//! Legal holds.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Services, audit::stated};
use crate::{
    journal::Body,
    ledger::{
        HoldRow,
        commands::{PlaceHold, ReleaseHold},
    },
    model::{
        Allowed, CaseName, Code, Error, HoldId, OrgName, Page, Paging, Result, Target, Timestamp,
        UserId, may,
    },
};

/// A hold on one `user` or one `case`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HoldRequest {
    user: Option<UserId>,
    case: Option<CaseName>,
    /// Needed to place a hold.
    reason: Option<String>,
}

/// A legal hold. While it stands, none of its user's or case's data can be erased.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Hold {
    id: HoldId,
    #[serde(skip_serializing_if = "Option::is_none")]
    user: Option<UserId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    case: Option<CaseName>,
    reason: String,
    created_at: Timestamp,
}

fn reason_place<'a>(org: &'a OrgName, hold: &'a HoldId) -> [&'a [u8]; 3] {
    [b"hold", org.as_bytes(), hold.0.as_bytes()]
}

impl Services {
    /// A hold can be placed before there is any data for it to cover.
    pub async fn place_hold(
        &self,
        who: &Allowed<may::Administer>,
        request: HoldRequest,
    ) -> Result<Hold> {
        let (org, HoldRequest { user, case, reason }) = (&who.org, request);
        let reason = stated(reason.unwrap_or_default())?;
        if let (Some(user), None) = (&user, &case) {
            self.settings.limits.check_name("user", Some(user.as_str()))?;
            self.subject(org, user).await?;
        }
        let (id, target) =
            (HoldId::generate(), self.target(org, user.as_ref(), case.clone()).await?);
        let sealed =
            self.keyring.org_key(org).await?.seal(&reason_place(org, &id), reason.as_bytes());
        let record = self
            .seal_for_org(
                org,
                Body::HoldPlaced { hold: id, target: target.clone(), reason: reason.clone() },
            )
            .await?;
        let row = HoldRow { id, target, reason: sealed, created_at: Timestamp::default() };
        let created_at = self
            .ledger
            .submit_as(org, who.key, PlaceHold { actor: who.administrator(), row, record })
            .await?
            .at;
        Ok(Hold { id, user, case, reason, created_at })
    }

    /// Releases every hold on the user or the case.
    pub async fn release_holds(
        &self,
        who: &Allowed<may::Administer>,
        request: HoldRequest,
    ) -> Result<()> {
        let target = self.target(&who.org, request.user.as_ref(), request.case).await?;
        loop {
            let page = self.store.holds(&who.org, Some(&target), &Paging::default()).await?;
            let mut holds = Vec::new();
            for HoldRow { id, .. } in page.items {
                holds.push((
                    id,
                    self.seal_for_org(
                        &who.org,
                        Body::HoldReleased { hold: id, reason: request.reason.clone() },
                    )
                    .await?,
                ));
            }
            self.ledger
                .submit_as(&who.org, who.key, ReleaseHold { actor: who.administrator(), holds })
                .await?;
            if page.next.is_none() {
                return Ok(());
            }
        }
    }

    pub async fn holds(
        &self,
        who: &Allowed<may::Administer>,
        paging: &Paging,
    ) -> Result<Page<Hold>> {
        let page = self.store.holds(&who.org, None, paging).await?;
        let parts = |hold: &HoldRow| match hold.target.clone() {
            Target::Subject(subject) => (Some(subject), None),
            Target::Case(case) => (None, Some(case)),
        };
        let users = self
            .keyring
            .users(&who.org, page.items.iter().filter_map(|hold| parts(hold).0).collect())
            .await?;
        let key = self.keyring.org_key(&who.org).await?;
        let show = |hold: &HoldRow| {
            let (subject, case) = parts(hold);
            let reason = key.open_text(&reason_place(&who.org, &hold.id), &hold.reason)?;
            Ok(Hold {
                id: hold.id,
                user: subject.and_then(|subject| users.get(&subject).cloned()),
                case,
                reason,
                created_at: hold.created_at,
            })
        };
        page.try_map(show)
    }

    /// The one user, who must be known, or the one case that a request names.
    pub(super) async fn target(
        &self,
        org: &OrgName,
        user: Option<&UserId>,
        case: Option<CaseName>,
    ) -> Result<Target> {
        self.settings.limits.check_name("case", case.as_deref())?;
        match (user, case) {
            (Some(user), None) => self
                .keyring
                .find_subject(org, user)
                .await?
                .map(Target::Subject)
                .ok_or_else(|| Error::not_found("user")),
            (None, Some(case)) => Ok(Target::Case(case)),
            _ => Err(Error::new(Code::InvalidRequest, "Name either a `user` or a `case`.")),
        }
    }
}
