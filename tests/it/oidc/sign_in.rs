use std::collections::HashMap;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::issuer::{Issuer, MAPPING, with};
use crate::{
    support::{Answer, Response, TestApp},
    ui::Browser,
};

type Fields = HashMap<String, String>;

async fn start() -> (Issuer, TestApp) {
    let issuer = Issuer::start();
    let app = issuer.serve(&format!("{MAPPING}, client_id: inbox, client_secret: 's3:cret'")).await;
    (issuer, app)
}

/// Gives what the provider is asked, and has it answer the code with an ID token that has `changes`.
async fn begin(browser: &mut Browser, issuer: &Issuer, changes: Value) -> Fields {
    let sent = browser.get("/ui/sign-in/oidc?next=/ui/tools").await.expect(303);
    let (endpoint, query) = sent.header("location").unwrap().split_once('?').unwrap();
    assert_eq!(endpoint, format!("{}/authorize", issuer.mock.url()));
    let asked: Fields = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
    let sound = issuer.claims(json!({"aud": "inbox", "nonce": asked["nonce"]}));
    let id_token = issuer.key.sign(&with(sound, changes));
    issuer
        .mock
        .on("POST /token", Answer::json(json!({"id_token": id_token, "access_token": "opaque"})));
    asked
}

async fn come_back(browser: &mut Browser, asked: &Fields) -> Response {
    browser.get(&format!("/ui/callback?code=the-code&state={}", asked["state"])).await
}

#[tokio::test]
async fn sign_in_uses_pkce_and_may_end_on_another_replica() {
    let (issuer, app) = start().await;
    let mut browser = Browser::new(&app);
    let asked = begin(&mut browser, &issuer, json!({})).await;
    assert_eq!(asked["redirect_uri"], format!("{}/ui/callback", app.url()));

    let replica = app.replica().await;
    browser.switch_to(&replica);
    assert_eq!(come_back(&mut browser, &asked).await.header("location"), Some("/ui/tools"));
    assert!(browser.page("/ui").await.contains("olga"));

    let exchange = issuer.mock.requests().into_iter().find(|r| r.target == "/token").unwrap();
    let sent: Fields = form_urlencoded::parse(&exchange.body).into_owned().collect();
    let challenge = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&sent["code_verifier"]));
    assert_eq!((&*asked["code_challenge_method"], &asked["code_challenge"]), ("S256", &challenge));
    assert_eq!(sent["redirect_uri"], asked["redirect_uri"]);
    assert_eq!(exchange.header("authorization"), Some("Basic aW5ib3g6czMlM0FjcmV0"));
}

#[tokio::test]
async fn an_answer_to_another_sign_in_is_refused() {
    let (issuer, app) = start().await;
    let (mut browser, mut other) = (Browser::new(&app), Browser::new(&app));
    let asked = begin(&mut browser, &issuer, json!({})).await;
    come_back(&mut other, &asked).await.expect(401);
    begin(&mut other, &issuer, json!({})).await;
    come_back(&mut other, &asked).await.expect(401);
    assert_eq!(issuer.mock.count("POST /token"), 0);

    for changes in [json!({"nonce": "old"}), json!({"aud": "gate"}), json!({"azp": "another"})] {
        let asked = begin(&mut browser, &issuer, changes).await;
        come_back(&mut browser, &asked).await.expect(401);
    }
    browser.get("/ui").await.expect(303);
}

#[tokio::test]
async fn roles_missing_from_the_id_token_come_from_userinfo_about_the_same_person() {
    let (issuer, app) = start().await;
    let mut browser = Browser::new(&app);
    for (subject, status) in [("omar", 403), ("olga", 303)] {
        issuer
            .mock
            .on("GET /userinfo", Answer::json(json!({"sub": subject, "roles": ["operator"]})));
        let asked = begin(&mut browser, &issuer, json!({"roles": null})).await;
        come_back(&mut browser, &asked).await.expect(status);
    }
    browser.page("/ui/halts").await;
}

#[tokio::test]
async fn erasing_a_user_ends_their_session() {
    let (issuer, app) = start().await;
    let mut browser = Browser::new(&app);
    let asked = begin(&mut browser, &issuer, json!({})).await;
    come_back(&mut browser, &asked).await.expect(303);
    let bot = app.key(&["orchestrator"]).await.acting_for("olga");
    bot.dispatch("get_order", json!({"id": "A-17"})).await.expect(200);
    browser.page("/ui").await;

    let erasure = app.admin.post("/erasures", json!({"user": "olga", "reason": "asked"})).await;
    assert_eq!(erasure["state"], "erased");
    browser.get("/ui").await.expect(303);
    bot.dispatch("get_order", json!({"id": "A-17"})).await.expect(200);
    browser.get("/ui").await.expect(303);
}
