//! The stylesheet, script and icon, built into the binary.

use axum::{
    extract::Path,
    http::header::{CACHE_CONTROL, CONTENT_TYPE},
    response::{IntoResponse, Response},
};

use super::render::Page;
use crate::model::{Digest, Error};

/// Name, content type and content.
const ASSETS: [(&str, &str, &str); 3] = [
    ("inbox.css", "text/css; charset=utf-8", include_str!("assets/inbox.css")),
    ("live.js", "text/javascript; charset=utf-8", include_str!("assets/live.js")),
    ("icon.svg", "image/svg+xml", include_str!("assets/icon.svg")),
];

/// Part of every asset's address, so that browsers can keep them until they change.
pub(super) fn version() -> String {
    let digest = Digest::of_parts(&ASSETS.map(|(_, _, content)| content.as_bytes()));
    hex::encode(&digest.0[..6])
}

pub(super) async fn serve(Path(name): Path<String>) -> Page<Response> {
    let asset = ASSETS.iter().find(|(known, ..)| *known == name);
    let (_, content_type, content) = *asset.ok_or_else(|| Error::not_found("file"))?;
    Ok(([(CONTENT_TYPE, content_type), (CACHE_CONTROL, "max-age=86400")], content).into_response())
}
