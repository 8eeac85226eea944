//! Files as people save them, `include`, and the environment.

use serde_json::{Value, json};

use super::{faults, workspace};
use crate::support::{SHOP, TestApp};

fn read(name: &str) -> String {
    format!(
        "tools:\n  {name}:\n    description: |\n      Ação\n      à vista\n    effect: read\n    upstream: shop\n    request: GET /\n"
    )
}

#[tokio::test]
async fn every_fault_of_every_file_is_reported_at_once() {
    let main = SHOP.replace("effect: read", "efect: read").replace("EUR", "{{");
    let workspace =
        workspace(format!("{main}include: [tools/*.yaml]\nrules: [{{ when: '1 +', deny: No }}]\n"));
    workspace.write("tools/a.yaml", read("refund_order"));
    workspace.write("tools/b.yaml", "tools: [\n");
    workspace.write("tools/c.yaml", "\nupstreams: {}\n");
    let faults = faults(&workspace).await;
    let expected = [
        "countersign.yaml:5: tools.get_order.effect: it is missing",
        "countersign.yaml:7: tools.get_order.efect: unknown key; did you mean `effect`?",
        "countersign.yaml:21: tools.refund_order.confirm.title: the template does not parse",
        "countersign.yaml:23: rules[0].when: `1 +` does not compile",
        "tools/a.yaml:2: tools.refund_order: this name is used twice",
        "tools/b.yaml:1: it is not usable YAML",
        "tools/c.yaml:2: upstreams: unknown key",
    ];
    assert_eq!(faults.len(), expected.len(), "{faults:#?}");
    for (fault, expected) in faults.iter().zip(expected) {
        assert!(fault.contains(expected), "wanted {expected}: {faults:#?}");
    }
}

#[tokio::test]
async fn one_faulty_key_of_an_entry_hides_no_other_and_invents_none() {
    let faults = faults(&workspace("webhooks:\n  - org: acme\n    url: 5\n    secrets: x\n")).await;
    let expected = [
        "countersign.yaml:3: webhooks[0].url: it must be text; a number or a boolean needs quotes around it",
        "countersign.yaml:4: webhooks[0].secrets: unknown key; did you mean `secret`?",
    ];
    assert_eq!(faults, expected);
}

#[tokio::test]
async fn files_read_the_same_with_a_bom_crlf_utf_16_or_as_json() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows(&read("wide")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let as_json: Value = serde_saphyr::from_str(&read("json")).unwrap();
    let app =
        TestApp::builder(&windows(&format!("{SHOP}include: ['tools/*', tools/plain.yaml]\n")))
            .file("tools/plain.yaml", read("plain"))
            .file("tools/windows.yaml", windows(&read("windows")))
            .file("tools/wide.yaml", utf16)
            .file("tools/json.json", format!("{as_json:#}").replace("  ", "\t"))
            .file("tools/empty.yaml", "")
            .file("tools/.plain.yaml.swp", [0, 159])
            .start()
            .await;
    let editor = app.key(&["editor"]).await;
    for name in ["plain", "windows", "wide", "json"] {
        let tool = editor.get(&format!("/tools/{name}")).await.expect(200);
        assert_eq!(tool["description"], "Ação\nà vista", "{name}");
    }
}

#[tokio::test]
async fn includes_are_relative_to_the_file_whatever_its_directory_is_called() {
    let workspace = workspace("");
    workspace.write("etc [new]/gate.yaml", format!("{SHOP}include: ['*.yaml', none/*.yaml]\n"));
    workspace.write("etc [new]/more.yaml", read("more"));
    let report = workspace.run(&["check", "--config", "etc [new]/gate.yaml"]).await.success();
    assert!(report.contains("3 tools"), "{report}");
}

#[tokio::test]
async fn what_is_no_configuration_is_refused_with_the_cause() {
    let level = |n| format!("a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(","));
    let bomb = format!("a0: &a0 [x]\n{}", (1..20).map(level).collect::<String>());
    let wide = format!("a: &a {}\nb: [{}]", "x".repeat(100_000), "*a,".repeat(40_000));
    for (text, cause) in [
        (bomb.as_bytes(), "too large or too complex"),
        (wide.as_bytes(), "too large or too complex"),
        ("[".repeat(100_000).as_bytes(), "not usable YAML"),
        (b"tools: {}\n---\nrules: []", "multiple"),
        (b"tools: { caf\xe9: {} }", "save it as UTF-8"),
        (b"- tools", "it must be a mapping"),
    ] {
        let faults = faults(&workspace(text)).await;
        assert!(faults[0].contains(cause), "wanted {cause}: {faults:?}");
    }
    let missing = workspace("").run(&["check", "--config", "gone.yaml"]).await.failure();
    assert!(missing.contains("gone.yaml: it cannot be read"), "{missing}");
}

#[tokio::test]
async fn an_unset_variable_is_named_and_a_set_one_is_never_shown() {
    let config = "upstreams:\n  a: { url: '${GONE}' }\n  b: { url: '${A' }\n  c: { url: '${SECRET}' }\n  d: { mcp: '${SECRET}' }\n\
                  webhooks: [{ org: acme, url: 'https://a.example', format: slack, events: ['${SECRET}'] }]\n";
    let faults = faults(&workspace(config).env("SECRET", "hunter\"2\n")).await;
    assert_eq!(faults.len(), 5, "{faults:#?}");
    assert!(faults[0].contains(":2: upstreams.a.url: the environment variable GONE is not set"));
    assert!(faults[1].contains(":3: upstreams.b.url: write a variable as `${NAME}`"));
    assert!(!faults.concat().contains("hunter"), "{faults:#?}");
}

#[tokio::test]
async fn variables_are_read_once_and_never_in_tools() {
    let config = SHOP
        .replace(
            r#""${UPSTREAM}""#,
            r#""${UPSTREAM}", headers: { X-Note: "a ${NOTE} $${NOTE} $5" }"#,
        )
        .replace("Look up one order.", "Look up ${NOTE}.");
    let app = TestApp::builder(&config).env("NOTE", "${UPSTREAM}").start().await;
    let bot = app.key(&["orchestrator"]).await;
    bot.dispatch("get_order", json!({"id": "A"})).await.expect(200);
    assert_eq!(app.upstream.requests()[0].header("x-note"), Some("a ${UPSTREAM} ${NOTE} $5"));
    assert_eq!(bot.get("/tools/get_order").await["description"], "Look up ${NOTE}.");
}
