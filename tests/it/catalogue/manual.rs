//! The manual's tables against the service: every role on every route, and every error code.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::{SHOP, TestApp};

const ROLES: [&str; 6] = ["editor", "orchestrator", "approver", "operator", "auditor", "admin"];

/// The first two columns of the table under `heading` in the manual.
fn table(heading: &str) -> Vec<(&'static str, &'static str)> {
    let (_, section) = include_str!("../../../docs/api.md").split_once(heading).unwrap();
    let lines = section.lines().take_while(|line| !line.starts_with('#'));
    let rows = lines.filter_map(|line| line.strip_prefix("| `")?.split_once("` | "));
    rows.map(|(first, rest)| (first, rest.split_once(" |").unwrap().0)).collect()
}

/// The path with well-formed parameters that name nothing.
fn absent(path: &str) -> String {
    let fill = |part| match part {
        "{id}" => "01940000-0000-7000-8000-000000000000",
        _ if part.starts_with('{') => "absent",
        _ => part,
    };
    path.split('/').map(fill).collect::<Vec<_>>().join("/")
}

#[tokio::test]
async fn every_route_lets_in_its_roles_and_no_other() {
    let app = TestApp::start(SHOP).await;
    let mut clients = vec![("nobody", app.anonymous()), ("nobody", app.client("cs_invented"))];
    for role in ROLES {
        clients.push((role, app.key(&[role]).await));
    }
    let mut wrong = Vec::new();
    for (route, allowed) in table("## Routes") {
        let (method, path) = route.split_once(' ').unwrap();
        for (role, client) in &clients {
            let request = client.request(method.parse().unwrap(), &absent(path));
            let answer = if method == "GET" { request } else { request.json(&json!({})) }.await;
            let is_right = match *role {
                "nobody" => answer.status == 401 && answer.header("www-authenticate").is_some(),
                _ if allowed == "any" || allowed.contains(role) => {
                    !matches!(answer.status, 401 | 403 | 405 | 500..)
                }
                _ => answer.status == 403,
            };
            if !is_right {
                wrong.push(format!("{route} as {role}: {answer:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[tokio::test]
async fn the_manual_lists_the_routes_and_codes_of_the_openapi_document() {
    let app = TestApp::start(SHOP).await;
    let document = app.anonymous().get("/openapi.json").await.expect(200);
    let listed = |heading| BTreeSet::from_iter(table(heading).iter().map(|row| row.0.to_owned()));
    let mut routes = BTreeSet::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        if !["/healthz", "/readyz", "/metrics"].contains(&path.as_str()) {
            let methods = methods.as_object().unwrap().keys();
            routes.extend(methods.map(|method| format!("{} {path}", method.to_uppercase())));
        }
    }
    assert_eq!(listed("## Routes"), routes);
    let codes = document["components"]["schemas"]["Code"]["enum"].clone();
    assert_eq!(listed("## Errors"), serde_json::from_value(codes).unwrap());
}
