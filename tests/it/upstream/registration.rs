//! What `check` says about an upstream or a request that could not work.

use super::{PLAIN, config};
use crate::support::Workspace;

async fn fault(config: &str) -> String {
    let workspace = Workspace::new().env("UPSTREAM", "http://127.0.0.1:9");
    workspace.write("countersign.yaml", config);
    let output = workspace.run(&["check"]).await;
    let stdout = output.stdout.clone();
    output.failure() + &stdout
}

#[tokio::test]
async fn a_faulty_upstream_is_named_with_the_cause_and_no_secret() {
    let oauth = "oauth: { token_url: '${UPSTREAM}', client_id: a, client_secret: hush }";
    for (keys, cause) in [
        ("headers: {}", "either `url`"),
        ("url: 'localhost:9/hush'", "http:// or https://"),
        ("url: '${UPSTREAM}', env: { A: b }", "`env` is only for"),
        ("url: '${UPSTREAM}', headers: { X-Key: \"hush\\nhush\" }", "line break"),
        ("url: '${UPSTREAM}', headers: { Countersign-User: root }", "set by the service"),
        ("url: '${UPSTREAM}', ca_file: missing.pem", "missing.pem cannot be read"),
        ("url: '${UPSTREAM}', ca_file: countersign.yaml", "PEM certificates"),
        (
            &format!("url: '${{UPSTREAM}}', headers: {{ Authorization: hush }}, {oauth}"),
            "remove one",
        ),
    ] {
        let said = fault(&config(&format!("{{ {keys} }}"))).await;
        assert!(
            said.contains("api") && said.contains(cause) && !said.contains("hush"),
            "{keys}: {said}"
        );
    }
}

#[tokio::test]
async fn a_faulty_request_is_named_with_the_cause() {
    let cases = [
        ("remote: get", "`remote` is for an MCP upstream"),
        ("request: /things", "not a method and a path"),
        ("request: GET http://127.0.0.1/things", "not a method and a path"),
        ("request: FETCH /things", "the method `FETCH`"),
        ("request: 'GET /{id'", "needs a field's name"),
        (
            "request: 'GET /{id}', input_schema: { type: object }",
            "neither `input_schema` nor `bind`",
        ),
        ("send: { body: multipart/form-data }", "JSON, form or text"),
        ("send: { fields: { a: { in: path } } }", "placeholder"),
        ("send: { fields: { a: { style: matrix } } }", "`style`"),
        (
            "send: { fields: { a: { in: header, name: countersign_user } } }",
            "cannot set the header",
        ),
        (
            "send: { fields: { a: { in: whole_body }, b: { in: body } } }",
            "no other can be in the body",
        ),
        ("send: { fields: { a: { name: by } } }, bind: { by: user }", "already sent"),
    ];
    let tools = cases
        .iter()
        .enumerate()
        .map(|(n, (keys, _))| format!("  t{n}x: {{ <<: *tool, {keys} }}\n"));
    let said = fault(&(config(PLAIN) + &tools.collect::<String>())).await;
    for (n, (keys, cause)) in cases.iter().enumerate() {
        let is_reported = |line: &str| line.contains(&format!("t{n}x")) && line.contains(cause);
        assert!(said.lines().any(is_reported), "{keys}: {said}");
    }
}
