//! What keeps the repository true: its layers, its OpenAPI document, its README and its stored data.

mod layers;
mod plans;
mod readme;
mod released;

use std::{fs, path::Path};

use crate::support::{SHOP, TestApp};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[tokio::test]
async fn the_committed_openapi_document_is_the_one_that_is_served() {
    let app = TestApp::start(SHOP).await;
    let served = app.key(&["editor"]).await.get("/openapi.json").await.expect(200);
    let served = format!("{:#}\n", served.json);
    let path = root().join("openapi/openapi.json");
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        fs::write(&path, &served).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == served,
        "run `UPDATE_OPENAPI=1 cargo test openapi_document`"
    );
}
