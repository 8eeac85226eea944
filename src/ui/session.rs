//! Who is looking at a page. A session is checked against its key or its user at every request.

use std::{sync::Arc, time::Duration};

use axum::{
    extract::FromRequestParts,
    response::{IntoResponse, Redirect, Response},
};
use http::{HeaderMap, request::Parts};
use minijinja::{Value, context};
use serde::{Deserialize, Serialize};

use super::{
    cookies::Sealed,
    form::new_csrf_token,
    render::{Page, Refusal, render},
};
use crate::{
    api::marks::Marks,
    model::{Allowed, Code, Error, Permission, Principal, Result, Role, SubjectId, may},
    service::Services,
};

/// Path, label, and the roles that it is for.
const SECTIONS: [(&str, &str, &[Role]); 5] = [
    ("/ui", "Approvals", may::Decide::ROLES),
    ("/ui/in-doubt", "In doubt", may::Operate::ROLES),
    ("/ui/timeline", "Timeline", may::SeeTimeline::ROLES),
    ("/ui/tools", "Tools", may::Browse::ROLES),
    ("/ui/halts", "Halts", may::Operate::ROLES),
];

#[derive(Serialize, Deserialize)]
pub(super) struct Session {
    credential: Credential,
    csrf: String,
}

impl Sealed for Session {
    const NAME: &str = "session";
}

#[derive(Serialize, Deserialize)]
pub(super) enum Credential {
    Key(String),
    /// What the identity provider said, and the subject that stood for the user then.
    Person(Principal, SubjectId),
}

impl Session {
    pub fn begin(app: &Services, credential: Credential, next: &str) -> Response {
        let hours = match credential {
            Credential::Key(_) => 8,
            // Roles that the provider takes away are noticed only at the next sign-in.
            Credential::Person(..) => 1,
        };
        let session = Self { credential, csrf: new_csrf_token() };
        session.set(app, Duration::from_hours(hours), Redirect::to(next))
    }
}

/// A person who is signed in. Anyone else is sent to sign in, and then back.
pub(super) struct Visitor {
    pub who: Arc<Principal>,
    pub csrf: String,
}

impl Visitor {
    pub async fn find(app: &Services, headers: &HeaderMap) -> Result<Self> {
        let signed_out = || Error::new(Code::Unauthenticated, "Your session has ended.");
        let Session { credential, csrf } = Session::read(app, headers).ok_or_else(signed_out)?;
        let who = match credential {
            Credential::Key(key) => app.identity.authenticate(&key).await?,
            Credential::Person(who, subject) => {
                let user = who.acting_as(None)?;
                // An erased user has no subject, and one who has come back has another.
                if app.keyring.find_subject(&who.org, &user).await? != Some(subject) {
                    return Err(signed_out());
                }
                Arc::new(who)
            }
        };
        Ok(Self { who, csrf })
    }

    pub fn may<P: Permission>(&self) -> Result<Allowed<P>> {
        Allowed::check(self.who.clone())
    }

    pub fn render(&self, template: &str, variables: Value) -> Page {
        let tabs: Value =
            sections(&self.who).map(|(path, label)| context! { path, label }).collect();
        let name = self.who.signature();
        let me = context! { name => &*name, org => &*self.who.org, csrf => &*self.csrf, tabs };
        render(template, context! { me, ..variables })
    }
}

impl FromRequestParts<Arc<Services>> for Visitor {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<Services>) -> Result<Self, Response> {
        let visitor = Self::find(app, &parts.headers).await.map_err(|error| {
            if error.code != Code::Unauthenticated {
                return Refusal::from(error).into_response();
            }
            // A form is never sent again: the person is taken to the page that it was on.
            let back = match parts.uri.path_and_query() {
                Some(page) if parts.method.is_safe() => page.as_str(),
                _ => parts.uri.path().rsplit_once('/').map_or("/ui", |(page, _)| page),
            };
            let back: String = form_urlencoded::byte_serialize(back.as_bytes()).collect();
            Redirect::to(&format!("/ui/sign-in?next={back}")).into_response()
        })?;
        Marks::of(&parts.extensions).org.get_or_init(|| visitor.who.org.clone());
        Ok(visitor)
    }
}

fn sections(who: &Principal) -> impl Iterator<Item = (&'static str, &'static str)> {
    let open = SECTIONS.into_iter().filter(|(.., roles)| who.roles.any(roles));
    open.map(|(path, label, _)| (path, label))
}

/// The first section that is of use to `who`.
pub(super) fn home(who: &Principal) -> Result<&'static str> {
    sections(who).map(|(path, _)| path).next().ok_or_else(|| {
        let detail =
            "You have no role that uses the inbox. To decide, you need `approver` or `operator`.";
        Error::new(Code::Forbidden, detail)
    })
}
