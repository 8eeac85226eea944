//! Every role against every route.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::{SHOP, TestApp};

const ROLES: [&str; 6] = ["editor", "orchestrator", "approver", "operator", "auditor", "admin"];
const CATALOGUE: &str = "editor orchestrator operator";

/// Each route, and the roles that it lets in.
const ROUTES: &[(&str, &str)] = &[
    ("GET /me", "editor orchestrator approver operator auditor admin"),
    ("GET /tools", CATALOGUE),
    ("GET /tools/{}", CATALOGUE),
    ("POST /tools/resolve", CATALOGUE),
    ("GET /agents", CATALOGUE),
    ("GET /agents/{}", CATALOGUE),
    ("PUT /agents/{}", "editor"),
    ("DELETE /agents/{}", "editor"),
    ("POST /dispatch", "orchestrator"),
    ("POST /dispatch/batch", "orchestrator"),
    ("GET /calls", "orchestrator operator"),
    ("GET /calls/{}", "orchestrator operator"),
    ("GET /calls/{}/result", "orchestrator operator"),
    ("POST /calls/{}/cancel", "orchestrator"),
    ("POST /calls/{}/reconcile", "operator"),
    ("GET /approvals", "approver operator"),
    ("GET /approvals/{}", "approver operator"),
    ("POST /approvals/{}/approve", "approver operator"),
    ("POST /approvals/{}/deny", "approver operator"),
    ("POST /approvals/redeem", "approver operator"),
    ("GET /halts", "operator"),
    ("PUT /halts/{}", "operator"),
    ("DELETE /halts/{}", "operator"),
    ("POST /runs", "orchestrator"),
    ("GET /runs", "orchestrator auditor"),
    ("GET /runs/{}", "orchestrator auditor"),
    ("POST /runs/{}/records", "orchestrator"),
    ("POST /runs/{}/seal", "orchestrator"),
    ("POST /runs/{}/cancel", "orchestrator"),
    ("POST /runs/{}/takeover", "orchestrator"),
    ("POST /runs/{}/budget", "orchestrator"),
    ("GET /journal", "auditor"),
    ("GET /journal/export", "auditor"),
    ("GET /journal/checkpoint", "auditor"),
    ("GET /journal/key", "auditor"),
    ("GET /journal/proofs/inclusion", "auditor"),
    ("GET /journal/proofs/consistency", "auditor"),
    ("POST /journal/open", "admin"),
    ("POST /erasures", "admin"),
    ("GET /erasures/{}", "admin"),
    ("POST /holds", "admin"),
    ("GET /holds", "admin"),
    ("DELETE /holds", "admin"),
    ("POST /keys", "admin"),
    ("GET /keys", "admin"),
    ("DELETE /keys/{}", "admin"),
];

#[tokio::test]
async fn every_route_lets_in_its_roles_and_no_other() {
    let app = TestApp::start(SHOP).await;
    let mut clients = vec![("nobody", app.anonymous()), ("nobody", app.client("cs_invented"))];
    for role in ROLES {
        clients.push((role, app.key(&[role]).await));
    }
    let mut wrong = Vec::new();
    for (route, allowed) in ROUTES {
        let (method, path) = route.split_once(' ').unwrap();
        let name = if path.starts_with("/halts") { "absent" } else { ABSENT };
        for (role, client) in &clients {
            let request = client.request(method.parse().unwrap(), &path.replace("{}", name));
            let answer = request.json(&json!({})).await;
            let is_right = match *role {
                "nobody" => answer.status == 401 && answer.header("www-authenticate").is_some(),
                _ if allowed.contains(role) => !matches!(answer.status, 401 | 403 | 405 | 500..),
                _ => answer.status == 403,
            };
            if !is_right {
                wrong.push(format!("{route} as {role}: {answer:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");

    let document = app.anonymous().get("/openapi.json").await.expect(200);
    let mut documented = BTreeSet::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        let parts = path.split('/').map(|part| if part.starts_with('{') { "{}" } else { part });
        let path = parts.collect::<Vec<_>>().join("/");
        let methods = methods.as_object().unwrap().keys();
        documented.extend(methods.map(|method| format!("{} {path}", method.to_uppercase())));
    }
    documented.retain(|route| !["GET /healthz", "GET /readyz", "GET /metrics"].contains(&&**route));
    assert_eq!(documented, ROUTES.iter().map(|(route, _)| (*route).to_owned()).collect());
}

/// Well-formed as an id or a name, and naming nothing.
const ABSENT: &str = "01940000-0000-7000-8000-000000000000";
