//! Signing in, with an API key or through the identity provider, and out.

use std::time::Duration;

use axum::{
    extract::{Request, State},
    response::{IntoResponse, Redirect, Response},
};
use http::HeaderMap;
use minijinja::context;
use serde::{Deserialize, Serialize};

use super::{
    cookies::Sealed,
    form::{self, Posted},
    guard::forged,
    render::{OrPage, Page, render},
    session::{Credential, Session, home},
};
use crate::{
    api::{App, extract::Query, problem},
    identity::oidc::{Attempt, Oidc},
    model::{Code, Error, Result},
    service::Services,
};

const TIME_TO_SIGN_IN: Duration = Duration::from_hours(1);
const LONGEST_DESTINATION: usize = 2000;

/// The sign-in form's CSRF token, so that no site can sign a person in as someone else.
#[derive(Serialize, Deserialize)]
struct FormToken(String);

impl Sealed for FormToken {
    const NAME: &str = "sign-in";
}

/// A visit to the identity provider, and the page to go to after it.
#[derive(Serialize, Deserialize)]
struct Journey(Attempt, Destination);

impl Sealed for Journey {
    const NAME: &str = "oidc";
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Destination {
    #[serde(default)]
    next: String,
}

impl Destination {
    /// It came from a link, so it is followed only if it stays in the inbox.
    fn page(&self) -> &str {
        let path = self.next.split('?').next().unwrap_or_default();
        let inside = (path == "/ui" || path.starts_with("/ui/"))
            && path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/-".contains(&byte))
            && self.next.bytes().all(|byte| byte.is_ascii_graphic())
            && self.next.len() <= LONGEST_DESTINATION;
        if inside { &self.next } else { "/ui" }
    }
}

#[derive(Deserialize)]
struct KeyForm {
    key: String,
    #[serde(flatten)]
    destination: Destination,
}

#[derive(Deserialize)]
pub(super) struct Callback {
    #[serde(default)]
    state: String,
    code: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct NoFields {}

pub(super) async fn show(
    State(app): App,
    headers: HeaderMap,
    OrPage(Query(destination)): OrPage<Query<Destination>>,
) -> Page<Response> {
    page(&app, &headers, &destination, None)
}

pub(super) async fn with_key(
    State(app): App,
    headers: HeaderMap,
    request: Request,
) -> Page<Response> {
    let FormToken(csrf) = FormToken::read(&app, &headers).ok_or_else(forged)?;
    let KeyForm { key, destination } = form::read(request, &csrf).await?;
    let outcome = key_holder(&app, key.trim()).await;
    conclude(&app, &headers, &destination, outcome)
}

pub(super) async fn to_provider(
    State(app): App,
    OrPage(Query(destination)): OrPage<Query<Destination>>,
) -> Page<Response> {
    let callback = format!("{}/ui/callback", app.settings.public_url);
    let (url, attempt) = provider(&app)?.begin_sign_in(callback).await?;
    let journey = Journey(attempt, Destination { next: destination.page().to_owned() });
    Ok(journey.set(&app, TIME_TO_SIGN_IN, Redirect::to(url.as_str())))
}

pub(super) async fn from_provider(
    State(app): App,
    headers: HeaderMap,
    OrPage(Query(callback)): OrPage<Query<Callback>>,
) -> Page<Response> {
    let Some(Journey(attempt, destination)) = Journey::read(&app, &headers) else {
        let detail = "This sign-in took too long, or was not begun in this browser.";
        return page(&app, &headers, &Destination::default(), Some(refused(detail)));
    };
    let outcome = person(&app, &attempt, callback).await;
    conclude(&app, &headers, &destination, outcome)
}

pub(super) async fn sign_out(State(app): App, _: Posted<NoFields>) -> Response {
    Session::remove(&app, Redirect::to("/ui/sign-in"))
}

async fn key_holder(app: &Services, key: &str) -> Result<Credential> {
    let who = app.identity.authenticate(key).await?;
    who.key.ok_or_else(|| refused("That is an access token, not an API key."))?;
    home(&who)?;
    Ok(Credential::Key(key.to_owned()))
}

async fn person(app: &Services, attempt: &Attempt, callback: Callback) -> Result<Credential> {
    let code =
        callback.code.ok_or_else(|| refused("The identity provider did not sign you in."))?;
    let who = provider(app)?.finish_sign_in(attempt, &callback.state, &code).await?;
    home(&who)?;
    app.identity.ensure_org(&who.org).await?;
    let subject = app.subject(&who.org, &who.acting_as(None)?).await?;
    Ok(Credential::Person(who, subject))
}

fn conclude(
    app: &Services,
    headers: &HeaderMap,
    destination: &Destination,
    outcome: Result<Credential>,
) -> Page<Response> {
    match outcome {
        Ok(credential) => Ok(Session::begin(app, credential, destination.page())),
        Err(error) => page(app, headers, destination, Some(error)),
    }
}

fn page(
    app: &Services,
    headers: &HeaderMap,
    destination: &Destination,
    refusal: Option<Error>,
) -> Page<Response> {
    // An existing token is kept, so that a form in another tab stays good.
    let token = FormToken::read(app, headers).unwrap_or_else(|| FormToken(form::new_csrf_token()));
    let variables = context! {
        csrf => &*token.0,
        next => destination.page(),
        single_sign_on => app.identity.oidc().is_some_and(Oidc::offers_sign_in),
        refusal => refusal.as_ref().map(|error| &*error.detail),
    };
    let html = render("sign_in.html", variables)?;
    let status = refusal.map(|error| problem::status(error.code)).unwrap_or_default();
    Ok(token.set(app, TIME_TO_SIGN_IN, (status, html).into_response()))
}

fn provider(app: &Services) -> Result<&Oidc> {
    app.identity.oidc().ok_or_else(|| Error::not_found("identity provider"))
}

fn refused(detail: &'static str) -> Error {
    Error::new(Code::Unauthenticated, detail)
}
