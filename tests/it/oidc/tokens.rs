use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use futures_util::future::join_all;
use jsonwebtoken::{EncodingKey, Header, get_current_timestamp};
use serde_json::json;

use super::issuer::{Issuer, MAPPING, SigningKey};
use crate::support::{Answer, SHOP, TestApp, until};

#[tokio::test]
async fn a_token_acts_as_its_user_with_its_roles() {
    let issuer = Issuer::start();
    let app = issuer.serve(MAPPING).await;
    assert_eq!(issuer.mock.count(""), 0, "starting needs no provider");

    let roles = json!(["orchestrator", "billing-team"]);
    let alice = app.client(&issuer.token(json!({"sub": "alice", "roles": roles})));
    let me = alice.get("/me").await.expect(200);
    assert_eq!((&me["org"], &me["user"]), (&json!("acme"), &json!("alice")));
    assert_eq!(me["roles"], json!(["orchestrator"]));

    let refund = json!({"id": "A-17", "amount": 40});
    let call = alice.dispatch("refund_order", refund.clone()).await.expect(202);
    alice.acting_for("bob").dispatch("refund_order", refund).await.problem(403);
    alice.approve(call.id()).await.problem(403);
    app.org("other").await;
    app.client(&issuer.token(json!({"org_id": "other"}))).approve(call.id()).await.problem(404);

    let done = app.client(&issuer.token(json!({}))).approve(call.id()).await.expect(200);
    assert_eq!(done["status"], "succeeded");
    assert_eq!(done.str("/confirmation/decisions/0/by"), "olga");
    assert_eq!(issuer.mock.count("GET /jwks"), 1);
}

#[tokio::test]
async fn unsound_tokens_are_refused_with_the_cause() {
    let issuer = Issuer::start();
    let app = issuer.serve(MAPPING).await;
    let (claims, now) = (issuer.claims(json!({})), get_current_timestamp());
    let encode = |text: &str| BASE64_URL_SAFE_NO_PAD.encode(text);
    let unsigned = format!("{}.{}.", encode(r#"{"alg":"none"}"#), encode(&claims.to_string()));
    let public = EncodingKey::from_secret(issuer.key.public().to_string().as_bytes()).unwrap();
    let symmetric = jsonwebtoken::encode(&Header::default(), &claims, &public).unwrap();

    for (token, cause) in [
        (issuer.token(json!({"exp": now - 1})), "expired"),
        (issuer.token(json!({"exp": null})), "`exp`"),
        (issuer.token(json!({"nbf": now + 300})), "not valid yet"),
        (issuer.token(json!({"aud": "another"})), "audience"),
        (issuer.token(json!({"aud": null})), "`aud`"),
        (issuer.token(json!({"iss": "https://login.example.com"})), "issuer"),
        (issuer.token(json!({"sub": null})), "`sub`"),
        (issuer.token(json!({"org_id": "../acme"})), "`org_id`"),
        (SigningKey::generate("first").sign(&claims), "not signed by a key"),
        (unsigned, "public-key"),
        (symmetric, "public-key"),
    ] {
        let answer = app.client(&token).get("/me").await;
        assert_eq!(answer.problem(401), "unauthenticated");
        assert!(answer.str("/detail").contains(cause), "{cause}: {answer:?}");
    }
}

#[tokio::test]
async fn a_token_that_was_accepted_stops_at_its_expiry() {
    let issuer = Issuer::start();
    let app = issuer.serve(MAPPING).await;
    app.client(&issuer.token(json!({}))).get("/me").await.expect(200);
    let expiry = get_current_timestamp() + 3;
    let brief = app.client(&issuer.token(json!({"exp": expiry})));
    brief.get("/me").await.expect(200);
    until("the token has expired", async || get_current_timestamp() >= expiry).await;
    brief.get("/me").await.problem(401);
}

#[tokio::test]
async fn claims_may_be_nested_named_by_a_url_or_fixed() {
    let issuer = Issuer::start();
    let mapping =
        "org: acme, claims: { user: 'https://example.com/id', roles: realm.access.roles }";
    let app = issuer.serve(mapping).await;
    let token = issuer.token(json!({
        "aud": ["account", "gate"],
        "org_id": "ignored",
        "https://example.com/id": 9007199254740993_u64,
        "realm": {"access": {"roles": "editor auditor"}},
    }));
    let me = app.client(&token).get("/me").await.expect(200);
    assert_eq!((&me["org"], &me["user"]), (&json!("acme"), &json!("9007199254740993")));
    assert_eq!(me["roles"], json!(["editor", "auditor"]));
}

#[tokio::test]
async fn a_rotated_key_works_at_once_and_unknown_keys_do_not_flood_the_provider() {
    let issuer = Issuer::start();
    let app = issuer.serve(MAPPING).await;
    let status = async |token: String| app.client(&token).get("/me").await.status;
    assert_eq!(status(issuer.token(json!({}))).await, 200);

    let second = SigningKey::generate("second");
    issuer.publish(&second);
    assert_eq!(status(second.sign(&issuer.claims(json!({})))).await, 200);

    let started = std::time::Instant::now();
    let retired = (0..30).map(|n| status(issuer.token(json!({"jti": n}))));
    assert_eq!(join_all(retired).await, [401; 30]);
    let fetches = issuer.mock.count("GET /jwks") as u64 - 2;
    assert!(fetches <= started.elapsed().as_secs() + 1, "{fetches} fetches");
}

#[tokio::test]
async fn an_outage_of_the_provider_is_a_503_until_its_keys_are_known() {
    let issuer = Issuer::start();
    let app = issuer.serve(MAPPING).await;
    let olga = app.client(&issuer.token(json!({})));
    issuer.mock.on("", Answer::hang_up());
    assert_eq!(olga.get("/me").await.problem(503), "unavailable");
    app.admin.get("/me").await.expect(200);

    issuer.discover(json!({}));
    issuer.publish(&issuer.key);
    olga.get("/me").await.expect(200);
    issuer.mock.on("", Answer::hang_up());
    app.client(&issuer.token(json!({"sub": "omar"}))).get("/me").await.expect(200);
}

#[tokio::test]
async fn a_provider_that_gives_another_name_is_not_trusted() {
    let issuer = Issuer::start();
    issuer.discover(json!({"issuer": format!("{}/", issuer.mock.url())}));
    let app = issuer.serve(MAPPING).await;
    app.client(&issuer.token(json!({}))).get("/me").await.problem(503);
    app.logged("`oidc.issuer` must be exactly that").await;
}

#[tokio::test]
async fn a_401_leads_a_client_to_the_provider() {
    let issuer = Issuer::start();
    let app = issuer.serve(MAPPING).await;
    let anyone = app.anonymous();
    for (refusal, resource) in
        [(anyone.get("/tools"), ""), (anyone.post("/mcp", json!({})), "/mcp")]
    {
        let path = format!("/.well-known/oauth-protected-resource{resource}");
        let challenge = format!(r#"Bearer resource_metadata="{}{path}""#, app.url());
        assert_eq!(refusal.await.expect(401).header("www-authenticate"), Some(&*challenge));
        let metadata = anyone.get(&path).await.expect(200);
        assert_eq!(metadata["resource"], format!("{}{resource}", app.url()));
        assert_eq!(metadata["authorization_servers"], json!([issuer.mock.url()]));
    }
}

#[tokio::test]
async fn without_a_provider_no_token_is_a_credential() {
    let app = TestApp::start(SHOP).await;
    let refusal = app.client(&Issuer::start().token(json!({}))).get("/me").await.expect(401);
    assert_eq!(refusal.header("www-authenticate"), Some("Bearer"));
    app.anonymous().get("/.well-known/oauth-protected-resource").await.problem(404);
}
