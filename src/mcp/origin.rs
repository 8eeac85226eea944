//! Keeps out the pages of other sites, which DNS rebinding could point at this port.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use http::{header::ORIGIN, request::Parts};
use url::{Host, Url};

use crate::model::{Code, Error, Result};
use crate::service::{Services, Settings};

/// A request from no browser, or from a page that may call the service.
pub(super) struct KnownOrigin;

impl FromRequestParts<Arc<Services>> for KnownOrigin {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, services: &Arc<Services>) -> Result<Self> {
        let mut origins = parts.headers.get_all(ORIGIN).iter();
        if origins.all(|origin| origin.to_str().is_ok_and(|it| is_known(it, &services.settings))) {
            return Ok(Self);
        }
        let detail = "This Origin is neither that of `public_url` nor one of `cors_origins`.";
        Err(Error::new(Code::Forbidden, detail))
    }
}

fn is_known(origin: &str, settings: &Settings) -> bool {
    let (Ok(theirs), Ok(ours)) = (Url::parse(origin), Url::parse(&settings.public_url)) else {
        return false;
    };
    theirs.origin() == ours.origin()
        || (is_loopback(&theirs) && is_loopback(&ours))
        || settings.cors_origins.iter().any(|allowed| allowed == origin)
}

fn is_loopback(url: &Url) -> bool {
    url.host().is_some_and(|host| match host {
        Host::Domain(name) => name == "localhost",
        Host::Ipv4(address) => address.is_loopback(),
        Host::Ipv6(address) => address.is_loopback(),
    })
}
