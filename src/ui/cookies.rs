//! Cookies sealed under the deployment's key, so that any replica can read them and no browser can.

use std::time::Duration;

use axum::response::{IntoResponse, Response};
use cookie::{Cookie, SameSite};
use http::{HeaderMap, header};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    keyring::Envelope,
    model::{Json, Timestamp},
    service::Services,
};

/// What one cookie holds.
pub(super) trait Sealed: Serialize + DeserializeOwned {
    const NAME: &str;
    /// It opens under no other name, and nothing else that the key seals opens as a cookie.
    const PLACE: &[&[u8]] = &[b"cookie", Self::NAME.as_bytes()];

    fn read(app: &Services, headers: &HeaderMap) -> Option<Self> {
        let name = full_name(app, Self::NAME);
        let cookie = (headers.get_all(header::COOKIE).iter())
            .flat_map(|line| {
                Cookie::split_parse(String::from_utf8_lossy(line.as_bytes())).flatten()
            })
            .find(|cookie| cookie.name() == name)?;
        let sealed = Envelope::from_base64(cookie.value());
        let plain = app.keyring.deployment_key().open(Self::PLACE, &sealed).ok()?;
        let (expires, content): (Timestamp, Self) = serde_json::from_slice(&plain).ok()?;
        (Timestamp::now() < expires).then_some(content)
    }

    fn set(&self, app: &Services, lifetime: Duration, response: impl IntoResponse) -> Response {
        let plain = Json::of(&(Timestamp::now() + lifetime, self));
        let sealed = app.keyring.deployment_key().seal(Self::PLACE, plain.as_str().as_bytes());
        with_cookie(app, Self::NAME, sealed.as_base64(), lifetime, response)
    }

    fn remove(app: &Services, response: impl IntoResponse) -> Response {
        with_cookie(app, Self::NAME, "", Duration::ZERO, response)
    }
}

fn with_cookie(
    app: &Services,
    name: &str,
    value: &str,
    lifetime: Duration,
    response: impl IntoResponse,
) -> Response {
    let cookie = Cookie::build((full_name(app, name), value))
        .path("/")
        .http_only(true)
        .secure(is_https(app))
        // Not `Strict`: people arrive by links in chat, and from their identity provider.
        .same_site(SameSite::Lax)
        .max_age(lifetime.try_into().unwrap_or_default());
    ([(header::SET_COOKIE, cookie.to_string())], response).into_response()
}

/// The prefix keeps a sibling domain from planting the cookie.
fn full_name(app: &Services, name: &str) -> String {
    format!("{}countersign-{name}", if is_https(app) { "__Host-" } else { "" })
}

fn is_https(app: &Services) -> bool {
    app.settings.public_url.starts_with("https:")
}
