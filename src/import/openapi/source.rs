//! Gets the document that the user named. Nothing else is ever fetched.

use std::{fs::File, io::Read, time::Duration};

use anyhow::{Context, anyhow, ensure};
use http_body_util::{BodyExt, Limited};

const LARGEST: usize = 64 << 20;

/// The text of a file, or of an `http` or `https` URL.
pub async fn read(source: &str) -> anyhow::Result<String> {
    let bytes = if source.starts_with("http://") || source.starts_with("https://") {
        download(source).await.context("the document cannot be downloaded")?
    } else {
        let mut bytes = Vec::new();
        File::open(source)
            .and_then(|file| file.take(LARGEST as u64 + 1).read_to_end(&mut bytes))
            .with_context(|| format!("{source} cannot be read"))?;
        bytes
    };
    ensure!(bytes.len() <= LARGEST, "the document is larger than {} MiB", LARGEST >> 20);
    String::from_utf8(bytes).context("the document is not UTF-8 text")
}

async fn download(url: &str) -> anyhow::Result<Vec<u8>> {
    let client = reqwest::Client::builder().no_proxy().timeout(Duration::from_secs(60)).build()?;
    let response = client.get(url).send().await.and_then(reqwest::Response::error_for_status);
    let body = reqwest::Body::from(response.map_err(reqwest::Error::without_url)?);
    let body = Limited::new(body, LARGEST).collect().await;
    Ok(body.map_err(|error| anyhow!("{error} (at most {} MiB)", LARGEST >> 20))?.to_bytes().into())
}
