//! Which documents `import openapi` takes, and what it writes.

use serde_json::{Value, json};

use crate::support::{Answer, Output, Upstream, Workspace};

pub const LIBRARY: &str = include_str!("library.yaml");

pub async fn import(document: impl AsRef<[u8]>, more: &[&str]) -> Output {
    let workspace = Workspace::new();
    workspace.write("api.txt", document);
    workspace.run(&[&["import", "openapi", "api.txt", "--upstream", "api"], more].concat()).await
}

fn tools(output: Output) -> Value {
    serde_saphyr::from_str::<Value>(&output.success()).unwrap()["tools"].take()
}

fn names(output: Output) -> Vec<String> {
    tools(output).as_object().unwrap().keys().cloned().collect()
}

/// A document whose one operation takes a body with this schema.
pub fn taking(schema: Value, schemas: Value) -> String {
    let body = json!({ "content": { "application/json": { "schema": schema } } });
    let paths = json!({ "/a": { "post": { "operationId": "a", "requestBody": body } } });
    json!({ "openapi": "3.1.0", "paths": paths, "components": { "schemas": schemas } }).to_string()
}

#[tokio::test]
async fn the_file_is_readable_and_what_it_leaves_out_is_named_with_the_reason() {
    let output = import(LIBRARY, &[]).await;
    insta::assert_snapshot!("library_notes", output.stderr);
    insta::assert_snapshot!("library_tools", output.success());
}

#[tokio::test]
async fn a_document_reads_the_same_from_windows_and_from_a_url() {
    let expected = import(LIBRARY, &[]).await.success();
    let saved_on_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(import(saved_on_windows(LIBRARY), &[]).await.success(), expected);
    let json = taking(json!({ "type": "string" }), json!({})).replace(',', ",\n");
    assert_eq!(tools(import(saved_on_windows(&json), &[]).await), tools(import(&json, &[]).await));

    let host = Upstream::start();
    host.on("", Answer::empty(404));
    host.on("GET /api.yaml", Answer::bytes("text/yaml", LIBRARY));
    let fetch = async |path| {
        let url = format!("{}{path}", host.url());
        Workspace::new().run(&["import", "openapi", &url, "--upstream", "api"]).await
    };
    assert_eq!(fetch("/api.yaml").await.success(), expected);
    assert!(fetch("/gone").await.failure().contains("404"));
}

#[tokio::test]
async fn only_chooses_by_name_or_by_path() {
    let chosen = import(LIBRARY, &["--only", "*Books", "--only", "POST /loans"]).await;
    assert_eq!(names(chosen), ["listBooks", "shelveBooks", "lend"]);
    assert!(import(LIBRARY, &["--only", "nothing*"]).await.failure().contains("--only"));
}

#[tokio::test]
async fn any_operation_ids_give_distinct_stable_portable_names() {
    let long = "x".repeat(90);
    let ids =
        ["a:b", "a.b", "a_b", &long, &format!("{long}y"), "repos/get", "1st", "twice", "twice"];
    let operations = ids
        .iter()
        .enumerate()
        .map(|(n, id)| (format!("/p{n}"), json!({ "get": { "operationId": id } })));
    let document = |paths: Value| json!({ "openapi": "3.1.0", "paths": paths }).to_string();
    let forward = names(import(document(operations.clone().collect()), &[]).await);
    let mut backward = names(import(document(operations.rev().collect()), &[]).await);
    backward.reverse();
    assert_eq!(forward, backward);
    let stems: Vec<_> =
        forward.iter().map(|name| (&name[..name.len().min(4)], name.len())).collect();
    assert_eq!(stems[..5], [("a_b_", 12), ("a_b_", 12), ("a_b", 3), ("xxxx", 64), ("xxxx", 64)]);
    assert_eq!(forward[5..], ["repos_get", "_1st", "get_p7", "get_p8"]);
}

#[tokio::test]
async fn a_reference_to_another_file_or_a_url_is_refused_and_nothing_is_fetched() {
    let host = Upstream::start();
    let url = format!("{}/schema.json", host.url());
    for target in [&url, "api.txt#/components"] {
        let said =
            import(taking(json!({ "items": { "$ref": target } }), json!({})), &[]).await.failure();
        assert!(said.contains(target) && said.contains("Nothing is fetched"), "{said}");
    }
    let named_elsewhere =
        json!({ "$schema": url, "$id": url, "$dynamicRef": url, "type": "array" });
    assert!(!import(taking(named_elsewhere, json!({})), &[]).await.success().contains(&url));
    assert_eq!(host.count(""), 0);
}

#[tokio::test]
async fn a_malformed_or_hostile_document_is_refused_with_the_cause() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9));
    let bomb = format!("openapi: 3.0.0\na0: &a0 [x]\n{}", (1..12).map(level).collect::<String>());
    let wide =
        format!("openapi: 3.0.0\na: &a {}\nb: [{}]", "x".repeat(500_000), "*a,".repeat(40_000));
    let to = |name: &str| json!({ "$ref": format!("#/components/schemas/{name}") });
    let chain =
        (0..5_000).map(|n| (format!("s{n}"), json!({ "items": to(&format!("s{}", n + 1)) })));
    for (document, cause) in [
        (bomb, "too intricate"),
        (wide, "too intricate"),
        (format!("a: {}", "[".repeat(100_000)), "too intricate"),
        ("{\"a\":".repeat(100_000), "JSON is malformed"),
        (String::new(), "no OpenAPI document"),
        ("<html></html>".into(), "no OpenAPI document"),
        ("swagger: '2.0'\npaths: {}".into(), "Swagger 2"),
        ("openapi: 4.0.0\npaths: {}".into(), "only 3.0 and 3.1"),
        (taking(to("a"), json!({ "a": to("b"), "b": to("a") })), "circle"),
        (taking(to("a"), json!({})), "points to nothing"),
        (taking(to("s0"), chain.collect()), "more than 400 schemas"),
    ] {
        let output = import(&document, &[]).await;
        assert_eq!(output.stdout, "");
        let said = output.failure();
        assert!(said.contains(cause), "{document:.80}: {said}");
    }
    assert!(import(b"\xff\xfeo\0", &[]).await.failure().contains("UTF-8"));
}

#[tokio::test]
async fn references_that_double_at_each_level_do_not_multiply() {
    let level = |n: usize| {
        let next = json!({ "$ref": format!("#/components/schemas/s{}", n + 1) });
        (
            format!("s{n}"),
            if n < 40 { json!({ "properties": { "l": next, "r": next } }) } else { json!({}) },
        )
    };
    let document =
        taking(json!({ "$ref": "#/components/schemas/s0" }), (0..=40).map(level).collect());
    assert!(import(&document, &[]).await.success().len() < 2 * document.len());
}
