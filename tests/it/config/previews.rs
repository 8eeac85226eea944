//! What a person is shown.

use chrono::DateTime;
use serde_json::json;

use super::{ended, workspace};
use crate::support::{Answer, SHOP, TestApp};

const LOOKUP: &str = r#"      lookups: { order: { tool: get_order, input: { id: input.id } } }
      summary: |
        For {{ order.customer }} ({{ order.number }}),
        asked by {{ user }}.
      ttl: 2h
"#;

/// `SHOP`, and for each name a write that takes any input and has that title.
fn titled(titles: &[(&str, &str)]) -> String {
    titles.iter().fold(SHOP.into(), |config, (name, title)| {
        let tool = json!({
            "description": "Send.", "effect": "write", "upstream": "shop", "request": "POST /send",
            "input_schema": {"additionalProperties": true}, "confirm": {"title": title},
        });
        format!("{config}  {name}: {tool}\n")
    })
}

#[tokio::test]
async fn a_lookup_is_read_and_journalled_as_the_same_user() {
    let app = TestApp::start(&format!("{SHOP}{LOOKUP}")).await;
    let order = json!({"customer": "Ana\u{202e} {{ org }}", "number": u64::MAX});
    app.upstream.on("GET /orders/A-17", Answer::json(order));
    let bot = app.key(&["orchestrator"]).await;
    let input = json!({"id": "A-17", "amount": 40.5});
    let call = bot.dispatch_with("refund_order", input, json!({"run": "r-1"})).await.expect(202);

    let shown = &call["confirmation"];
    assert_eq!(shown["title"], "Refund 40.5 EUR on order A-17");
    assert_eq!(
        shown["summary"],
        r"For Ana\u202e {{ org }} (18446744073709551615), asked by alice."
    );
    assert_eq!(
        shown["details"],
        json!([{"label": "Id", "value": "A-17"}, {"label": "Amount", "value": "40.5"}])
    );
    let time = |pointer| DateTime::parse_from_rfc3339(call.str(pointer)).unwrap();
    let ttl = time("/confirmation/expiresAt") - time("/createdAt");
    assert!((119..=120).contains(&ttl.num_minutes()), "{ttl}");

    let [lookup] = &app.upstream.requests()[..] else { panic!("one request was expected") };
    assert_eq!(lookup.header("countersign-user"), Some("alice"));
    let records = app.key(&["auditor"]).await.list("/journal?run=r-1", "records").await;
    let position = |kind| records.iter().position(|record| record["kind"] == kind).unwrap();
    assert_eq!(records[position("EffectStarted")]["tool"], "get_order");
    assert!(position("EffectDone") < position("ConfirmationIssued"));
}

#[tokio::test]
async fn a_lookup_s_refusal_is_the_result_and_nobody_is_asked() {
    let rule =
        "rules: [{ tools: [get_order], when: \"input.id == 'hidden'\", deny: Not that one. }]";
    let app = TestApp::start(&format!("{SHOP}{LOOKUP}{rule}")).await;
    app.upstream.on("GET /orders/theirs", Answer::empty(403));
    app.upstream.on("GET /orders/gone", Answer::empty(404));
    app.upstream.on("GET /orders/bare", Answer::json(json!({})));
    let bot = app.key(&["orchestrator"]).await;
    for (id, code) in
        [("theirs", "forbidden"), ("hidden", "forbidden"), ("gone", "failed"), ("bare", "failed")]
    {
        let call = bot.dispatch("refund_order", json!({"id": id, "amount": 1})).await.expect(200);
        assert_eq!(call.str("/error/code"), code, "{call:?}");
        assert!(call["confirmation"]["token"].is_null());
    }
    assert_eq!(app.key(&["operator"]).await.get("/approvals").await["approvals"], json!([]));
    assert_eq!(app.upstream.count("GET /orders/hidden") + app.upstream.count("POST"), 0);
}

#[tokio::test]
async fn hidden_characters_show_escaped_and_reach_the_upstream_unchanged() {
    let app = TestApp::start(&titled(&[("send", "Send to {{ input.to }}")])).await;
    let input = json!({"to": "b\u{200b}ob\u{202e}\nOK\n", "a\u{200d}": ["\u{2066}", "\n"]});
    let call = app.key(&["orchestrator"]).await.dispatch("send", input.clone()).await.expect(202);
    assert_eq!(call["confirmation"]["title"], r"Send to b\u200bob\u202e\nOK\n");
    assert_eq!(
        call["confirmation"]["details"],
        json!([
            {"label": "To", "value": r"b\u200bob\u202e\nOK\n"},
            {"label": r"A\u200d", "value": r#"["\u2066","\n"]"#},
        ])
    );
    app.key(&["operator"]).await.approve(call.id()).await.expect(200);
    assert_eq!(app.upstream.requests()[0].json(), input);
}

#[tokio::test]
async fn details_hold_every_field_whole_whatever_the_template_shows() {
    let title = "{{ input.text | trim | lower }} {{ input.id }} {{ input.urgent }}{% if input.cc %} cc{% endif %}";
    let app = TestApp::start(&titled(&[("send", title)])).await;
    let bot = app.key(&["orchestrator"]).await;
    let text = "é".repeat(500_000);
    let input = json!({"text": text, "id": 9_007_199_254_740_993_u64, "urgent": true, "reply_to": "", "bcc": null});
    let call = bot.dispatch("send", input).await.expect(202);
    let title = format!("{}… (shortened) 9007199254740993 true", "é".repeat(500));
    assert_eq!(call["confirmation"]["title"], title);
    let details = [
        ("Text", &*text),
        ("Id", "9007199254740993"),
        ("Urgent", "true"),
        ("Reply to", "\"\""),
        ("Bcc", "null"),
    ];
    let details = details.map(|(label, value)| json!({"label": label, "value": value}));
    assert_eq!(call["confirmation"]["details"], json!(details));

    let alike = json!({"text": "", "id": 1, "urgent": false, "a_b": 1, "a b": 2});
    let call = bot.dispatch("send", alike).await.expect(202);
    assert_ne!(
        call.str("/confirmation/details/3/label"),
        call.str("/confirmation/details/4/label")
    );
}

#[tokio::test]
async fn an_amount_is_shown_exactly_or_nobody_is_asked() {
    let title =
        "Pay {{ input.cents / 100 * 3 + input.fee }}, {{ input.cents / input.people }} each";
    let app = TestApp::start(&titled(&[("pay", title)])).await;
    let bot = app.key(&["orchestrator"]).await;
    let pay =
        |people: u8| bot.dispatch("pay", json!({"cents": 1999, "fee": 0.1, "people": people}));
    assert_eq!(pay(2).await.expect(202)["confirmation"]["title"], "Pay 60.07, 999.5 each");
    assert!(ended(&pay(3).await, "failed", "failed").contains("too many digits"));
}

#[tokio::test]
async fn a_template_that_breaks_or_says_nothing_fails_the_call() {
    let titles = [
        ("missing", "Pay {{ input.gone }}"),
        ("filtered", "Pay {{ input.gone | upper }}"),
        ("joined", "Pay {{ input.gone ~ ' EUR' }}"),
        ("unknown", "Pay {{ order.total }}"),
        ("empty", "{% if input.gone %}Pay{% endif %}"),
        (
            "endless",
            "{% for a in range(input.n) %}{% for b in range(input.n) %}.{% endfor %}{% endfor %}",
        ),
    ];
    let app = TestApp::start(&titled(&titles)).await;
    let bot = app.key(&["orchestrator"]).await;
    for (name, _) in titles {
        let call = bot.dispatch(name, json!({"n": 50_000})).await;
        assert!(ended(&call, "failed", "failed").contains("preview could not be made"), "{name}");
        assert!(call["confirmation"]["token"].is_null());
    }
}

#[tokio::test]
async fn a_write_always_asks_and_a_read_may() {
    let config = SHOP
        .replace(
            "effect: read",
            "effect: read\n    requires_confirmation: true\n    confirm: { title: Look }",
        )
        .replace("effect: write", "effect: write\n    requires_confirmation: false");
    let app = TestApp::start(&config).await;
    let bot = app.key(&["orchestrator"]).await;
    bot.dispatch("refund_order", json!({"id": "A", "amount": 1})).await.expect(202);
    let read = bot.dispatch("get_order", json!({"id": "A"})).await.expect(202);
    assert_eq!(app.upstream.count(""), 0);
    assert_eq!(app.key(&["operator"]).await.approve(read.id()).await["status"], "succeeded");
}

#[tokio::test]
async fn check_warns_of_the_names_in_a_template_that_stand_for_nothing() {
    let warnings = async |summary: &str| {
        let lookup = "lookups: { order: { tool: get_order, input: { id: input.id } } }";
        let config = format!("{SHOP}      {lookup}\n      summary: {}\n", json!(summary));
        let checked = workspace(config).run(&["check"]).await;
        assert_eq!(checked.code, Some(0), "{checked:?}");
        checked.stderr.replace("warning: tools.refund_order.confirm.summary: ", "")
    };
    for (template, warning) in [
        ("{{ amount }}", "there is no variable `amount`; did you mean `input.amount`?"),
        ("{{ ordr.total[:2] }}", "there is no variable `ordr`; use tool, effect, input,"),
        ("{% if input.forse %}!{% endif %}", "the input can have no field `forse`"),
        ("{{ input['dry-run'] }}", "the input can have no field `dry-run`"),
        ("{{ input.amount | money }}", "there is no filter `money`"),
        ("{% if input.amount is large %}!{% endif %}", "there is no test `large`"),
    ] {
        let said = warnings(template).await;
        assert!(said.starts_with(warning) && said.lines().count() == 1, "{template}: {said}");
    }
    let sound = "{% if input.amount is gt 9 %}{% set size = 1 %}{% else %}{% set size = 2 %}{% endif %}
        {% macro twice(it) %}{{ it * 2 }}{% endmacro %}{{ twice(size) | trim }} {{ order.any }} {{ user }}
        {% for key, value in order | items %}{{ loop.index }}{{ key }}{{ value }}{% endfor %}
        {% with n = range(2) %}{{ n }}{% endwith %}{% set text %}x{% endset %}{{ text }}";
    assert_eq!(warnings(sound).await, "");
}
