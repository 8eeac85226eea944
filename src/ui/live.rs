//! Live pages. A browser sends back the digest of the page that it shows, and is answered once the
//! page would differ. No replica remembers anything, and nothing can be missed between two requests.

use std::{sync::Arc, time::Duration};

use axum::{
    extract::FromRequestParts,
    response::{IntoResponse, Response},
};
use http::{HeaderMap, HeaderName, StatusCode, request::Parts};
use tokio::time::{Instant, sleep, timeout_at};

use super::{render::Page, session::Visitor};
use crate::{model::Digest, service::Services};

const SEEN: HeaderName = HeaderName::from_static("countersign-seen");
/// Also how stale a time on the page can get.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// However busy the org is, a waiting page is rendered no more often than this.
const PACE: Duration = Duration::from_millis(500);

/// A request for a page that can be followed.
pub(super) struct Live {
    pub visitor: Visitor,
    app: Arc<Services>,
    headers: HeaderMap,
}

impl FromRequestParts<Arc<Services>> for Live {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<Services>) -> Result<Self, Response> {
        let visitor = Visitor::from_request_parts(parts, app).await?;
        Ok(Self { visitor, app: app.clone(), headers: parts.headers.clone() })
    }
}

impl Live {
    pub async fn answer<F: Future<Output = Page>>(&self, page: impl Fn() -> F) -> Page<Response> {
        let Some(seen) = self.headers.get(SEEN) else { return Ok(page().await?.into_response()) };
        let until = Instant::now() + LONGEST_WAIT;
        let mut changes = self.app.store.feed().records(&self.visitor.who.org);
        loop {
            let html = page().await?;
            let digest = Digest::of(html.0.as_bytes()).to_string();
            if *seen != digest {
                return Ok(([(SEEN, digest)], html).into_response());
            }
            drop(html);
            let change = timeout_at(until, async {
                sleep(PACE).await;
                changes.changed().await
            });
            if !matches!(self.app.stopping.run_until_cancelled(change).await, Some(Ok(Ok(())))) {
                return Ok(StatusCode::NO_CONTENT.into_response());
            }
            // The change may be the end of this very session.
            Visitor::find(&self.app, &self.headers).await?;
        }
    }
}
