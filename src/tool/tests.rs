//! Expressions, templates and schemas, which need no server.

use indexmap::IndexMap;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::expression::{Expression, Scope};
use super::schema::Schema;
use super::template::{Template, found};
use super::{Context, escape};
use crate::model::{CallId, Effect, Input, Json};

fn input(text: &str) -> Input {
    Input::parse(Some(&Json::of(text)), 100).expect("an input")
}

fn holds(source: &str, text: &str) -> Result<bool, String> {
    let context = Context {
        call: CallId::generate(),
        org: "acme".parse().expect("a name"),
        user: "alice".parse().expect("a name"),
        agent: None,
        run: "r-1".parse().expect("a name"),
        case: None,
        traceparent: None,
    };
    let tool = "refund".parse().expect("a name");
    Expression::compile(source)?.holds(&Scope::new(&tool, Effect::Write, &context, &input(text)))
}

#[test]
fn numbers_behave_as_they_do_on_paper() {
    for (source, text) in [
        ("input.n > 500", r#"{"n": 500.01}"#),
        ("input.n > 499.5 && !(input.n > 500)", r#"{"n": 500}"#),
        ("input.n == 500 && input.n in [500] && input.n % 100 == 0", r#"{"n": 5.0e2}"#),
        ("input.n > 9007199254740992.0", r#"{"n": 9007199254740993}"#),
        ("input.n != 9007199254740993", r#"{"n": 9007199254740992.0}"#),
        ("input.n == 1234567890123457000", r#"{"n": 1.234567890123457e18}"#),
        ("input.n > 500 && input.n - 1 < input.n", r#"{"n": 18446744073709551615}"#),
        ("input.n > 500", r#"{"n": 1e300}"#),
        ("input.price * input.count == 59.97", r#"{"price": 19.99, "count": 3}"#),
        ("input.a + input.b == 0.3", r#"{"a": 0.1, "b": 0.2}"#),
        ("input.cents / 100 == 500.5", r#"{"cents": 50050}"#),
        ("input.n == 0 && input.n / 3 == 0", r#"{"n": -0.0}"#),
        ("input.all.exists(it, it.n * 1.5 > 4)", r#"{"all": [{"n": 1}, {"n": 3}]}"#),
        ("input.all.map(it, it * 0.5) == [0.5, 1]", r#"{"all": [1, 2]}"#),
    ] {
        assert_eq!(holds(source, text), Ok(true), "{source} of {text}");
    }
}

#[test]
fn an_expression_sees_the_call() {
    let source = "[tool, effect, user, org, run] == ['refund', 'write', 'alice', 'acme', 'r-1'] \
                  && agent == null && case == null && size(call) == 36 \
                  && org + ':' + input.to.lowerAscii() == 'acme:bob' && !has(input.cc) \
                  && type(input.to) == string && input.to.matches('^B') && [1] + [2] == [1, 2]";
    assert_eq!(holds(source, r#"{"to": "Bob"}"#), Ok(true));
}

#[test]
fn what_cannot_be_evaluated_is_an_error_and_never_false() {
    for source in
        ["input.gone > 1", "input.text > 1", "input.n / 0 > 1", "input.n + 1 < 0", "input.n"]
    {
        assert!(Expression::compile(source).is_ok());
        assert!(holds(source, r#"{"text": "5000", "n": 1e300}"#).is_err(), "{source}");
    }
}

#[test]
fn nested_loops_over_a_long_input_are_cut_short() {
    let text = json!({"all": (0..50_000).collect::<Vec<_>>()}).to_string();
    let outcome = holds("input.all.all(a, input.all.all(b, a >= 0))", &text);
    assert_eq!(outcome, Err("operation interrupted".into()));
}

#[test]
fn the_deepest_expression_allowed_fits_a_worker_s_stack() {
    let sum = |terms| format!("{} > 0", vec!["input.n"; terms].join(" + "));
    assert_eq!(holds(&sum(31), r#"{"n": 1}"#), Ok(true));
    assert!(holds(&sum(32), r#"{"n": 1}"#).is_err_and(|why| why.contains("nested deeper")));
}

/// Renders `source` with a lookup named `order`.
fn shown(source: &str, order: &str) -> Result<String, String> {
    let order = found::value(&Json::from_body(order.as_bytes())).expect("a result");
    Template::compile(source)?.render(&minijinja::context! { order })
}

#[test]
fn a_missing_value_fails_a_template_also_inside_a_list_or_a_map() {
    let order = r#"{"n": 1, "no": null, "lines": [{"n": 2}, {"n": 3, "fee": 1}]}"#;
    let sources = [
        "{{ [order.gone] }}",
        "{{ {'a': [1, (order.gone, 2)]} }}",
        "{{ [order.n, order.gone] | join(' ') }}",
        "{{ [order.n, order.gone] | sum }}",
        "{{ [order.gone] | tojson }}",
        "{{ order.lines | map(attribute='fee') | list }}",
        "{{ order.lines | sum(attribute='fee') }}",
        "{{ order.lines | sum('fee') }}",
        "{{ order.lines | join(', ', attribute='fee') }}",
        "{{ order.lines | join(', ', 'fee') }}",
        "{{ order.lines | map(attribute='fee') | max }}",
        "{{ (order.lines | min(attribute='fee')).n }}",
        "{{ (order.lines | sort(attribute='n,fee') | last).n }}",
        "{{ order.lines | unique(attribute='fee') | length }}",
        "{{ order.lines | groupby('fee') | length }}",
        "{{ order.gone | tojson }}",
        "{{ order.gone | urlencode }}",
        "{{ {'a': order.gone} | urlencode }}",
        "{{ order.gone | pprint }}",
        "{{ [order.gone] | string }}",
        "{{ order.gone | int }}",
        "{{ order.gone | round }}",
        "{{ order.gone + 1 }}",
        "{{ '%s' | format(order.gone) }}",
        "{{ order.gone[:3] }}",
        "{{ order.gone | attr('a') }}",
        "{{ order.gone | items | list }}",
        "{{ order.gone | reverse }}",
        "{{ order.gone | last }}",
        "{{ order.gone | trim }}",
        "{{ order.gone | batch(2) | list }}",
        "{{ order.gone | select | list }}",
        "{{ [1] | chain(order.gone) | list }}",
        "{{ [1] | zip(order.gone) | list }}",
        "{% if order.gone > 1 %}Large{% endif %}",
    ];
    let outcomes = sources.into_iter().map(|source| (source, shown(source, order)));
    let passed: Vec<_> = outcomes
        .filter(|(_, it)| !it.as_ref().is_err_and(|why| why.contains("undefined")))
        .collect();
    assert_eq!(passed, []);
    let source = "{{ [order.no, order.gone | default(0)] }}{{ '!' if order.gone }} \
                  {{ order.lines | join('+', attribute='n') }}={{ order.lines | sum(attribute='n') }} \
                  {{ [order.gone, order.n] | select | join }}";
    assert_eq!(shown(source, order).as_deref(), Ok("[null,0] 2+3=5 1"));
}

#[test]
fn a_lookup_s_number_is_shown_exactly_or_not_at_all() {
    let order = |number| format!(r#" {{"id": "A", "n": {number}, "all": [ {number} ]}}"#);
    for number in ["18446744073709551617", "-123456789012345678901234567890", "19.99", "-7"] {
        let text = shown("{{ order.n }} {{ order.all }} {{ order.n + 0 }}", &order(number));
        assert_eq!(text, Ok(format!("{number} [{number}] {number}")));
    }
    let long = "9".repeat(40);
    for number in ["0.1234567890123456789", "9007199254740993.0", "1e999", "1e-999", &long] {
        assert_eq!(shown("{{ order.id }}", &order(number)).as_deref(), Ok("A"));
        for source in [
            "{{ order.n }}",
            "{{ order }}",
            "{{ order.all }}",
            "{{ order.all | join }}",
            "{% if order.n > 1 %}Large{% endif %}",
        ] {
            let outcome = shown(source, &order(number));
            assert!(
                outcome.as_ref().is_err_and(|why| why.contains("too many digits")),
                "{source} of {number}: {outcome:?}"
            );
        }
    }
}

const AMOUNTS: &str = r#"{"a": 0.1, "b": 0.2, "cents": 1999, "tie": 2.675, "text": "19.99", "no": null,
    "id": 9007199254740993, "lines": [{"n": 0.1}, {"n": 0.2}]}"#;

#[test]
fn a_template_computes_as_on_paper() {
    for (expression, expected) in [
        ("0.1 + 0.2", "0.3"),
        ("order.a+order.b", "0.3"),
        ("order.cents / 100 * 3", "59.97"),
        ("(order.a - (order.b)) * -3 - 1", "-0.7"),
        ("100 * (1 + 0.14)", "114"),
        ("order.id / 1 + 0.0", "9007199254740993"),
        (
            "[1 / 3 * 3, 0.3 // 0.1, -7 // 2, -0.7 % 0.2, 1.1 ** 2, 2 ** -2]",
            "[1,3,-4,0.1,1.21,0.25]",
        ),
        ("order.lines | sum(attribute='n')", "0.3"),
        (
            "[order.tie | round(2), -2.5 | round, (2 / 3) | round(2), 150 | round(-2)]",
            "[2.68,-3,0.67,200]",
        ),
        ("[1.11 | round(1, 'ceil'), -1.11 | round(precision=1, method='floor')]", "[1.2,-1.2]"),
        (
            "[order.text | float * 3, order.text | int, order.id | float]",
            "[59.97,19,9007199254740993]",
        ),
        ("[1e23 | int, order.no | int(7)]", "[100000000000000000000000,7]"),
        ("'%.2f%% %05d %s' | format(order.a + order.b, 7, 'x')", "0.30% 00007 x"),
        ("'yes' if order.a + order.b == 0.3 and not(1)-1", "yes"),
        ("'é+' + order.text ~ 0.1 * 3", "é+19.990.3"),
        ("order.text[-2:] ~ order.lines[1:][0].n ~ 'ab'[:1]", "990.2a"),
        ("([1] + [2, 0.1 * 3])[2 - 1:]", "[2,0.3]"),
    ] {
        let text = shown(&format!("é {{{{ {expression} }}}}"), AMOUNTS);
        assert_eq!(text, Ok(format!("é {expected}")), "{expression}");
    }
    let tags = "{% macro thrice(n, by=0.1*30) %}{{n*by}}{% endmacro %}{% set a = 0.1+0.2 %}\
                {% for n in [a*3] if n-0.9 == 0 %}{% with m = n-a %}{{thrice(m)}}{% endwith %}{% endfor %}";
    assert_eq!(shown(tags, AMOUNTS).as_deref(), Ok("1.8"));
}

#[test]
fn a_number_that_cannot_be_shown_exactly_fails_the_template() {
    for (expression, why) in [
        ("1 + order.cents / 3", "`round` it at `1 + order.cents / 3`"),
        ("'much' if order.cents / 3 > 1", "`round` it"),
        ("order.id * 10 / 1000 + 0.001", "`round` it"),
        ("'0.1234567890123456789' | float", "`round` it"),
        ("order.cents / 0", "divided by zero"),
        ("order.id ** 9", "too long"),
        ("1e300 + 1", "too long"),
        ("order.text * 3", "takes a number"),
        ("order.no | int", "takes a number"),
        ("'%.2f' | format(order.tie)", "`round` it first"),
        ("'%(tie).1f' | format(order)", "`round` it first"),
        ("'%e' | format(order.id)", "`round` it first"),
        ("'%g' | format(1234567)", "`round` it first"),
    ] {
        let outcome = shown(&format!("{{{{ 1 + 1 }}}} {{{{ {expression} }}}}"), AMOUNTS);
        assert!(outcome.as_ref().is_err_and(|it| it.contains(why)), "{expression}: {outcome:?}");
    }
}

#[test]
fn a_deep_part_of_a_result_fails_only_the_template_that_uses_it() {
    let order = format!(r#"{{"id": "A", "deep": {}{}}}"#, "[".repeat(5000), "]".repeat(5000));
    assert_eq!(shown("{{ order.id }}", &order).as_deref(), Ok("A"));
    assert!(shown("{{ order.deep }}", &order).is_err_and(|why| why.contains("nested deeper")));
}

#[track_caller]
fn sorts(schema: Value, admitted: &[&str], refused: &[&str]) {
    let bind = IndexMap::from([("by".to_owned(), "user".to_owned())]);
    let schema = Schema::compile(Some(&schema), &bind).expect("a schema");
    for text in admitted {
        assert_eq!(schema.validate(&input(text)).map_err(|it| it.message), Ok(()), "{text}");
    }
    for text in refused {
        assert!(schema.validate(&input(text)).is_err(), "{text}");
    }
}

#[test]
fn fields_are_declared_through_references_and_all_of() {
    let schema = json!({
        "$ref": "#/$defs/A%20B",
        "$defs": {"A B": {"properties": {"a": {}}, "allOf": [{"properties": {"b": {}}}]}},
        "patternProperties": {"^x-": {"type": "string"}},
    });
    sorts(schema, &[r#"{"a": 1, "b": 2, "x-y": ""}"#], &[r#"{"c": 1}"#, r#"{"x-y": 1}"#]);
}

#[test]
fn an_alternative_declares_fields_only_for_inputs_that_it_accepts() {
    for draft in
        ["https://json-schema.org/draft/2020-12/schema", "http://json-schema.org/draft-07/schema#"]
    {
        let variant = |kind, field: &str| {
            json!({
                "properties": {"kind": {"const": kind}, field: {"$ref": "#/definitions/n"}},
                "required": ["kind"],
            })
        };
        let schema = json!({
            "$schema": draft,
            "$id": "https://example.com/pay",
            "oneOf": [variant("card", "tip"), {"$ref": "#/definitions/by wire"}],
            "definitions": {"n": {"type": "number"}, "by wire": variant("wire", "fee")},
        });
        let schema = schema.to_string().replace("/by wire", "/by%20wire").parse().expect("JSON");
        let admitted = [r#"{"kind": "card", "tip": 1}"#, r#"{"kind": "wire", "fee": 1}"#];
        sorts(schema, &admitted, &[r#"{"kind": "card", "fee": "9999"}"#]);
    }
}

#[test]
fn a_draft_7_reference_hides_the_fields_beside_it_as_it_does_their_checks() {
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$ref": "#/definitions/a",
        "definitions": {"a": {"properties": {"a": {}}}},
        "properties": {"b": {"type": "number"}},
    });
    sorts(schema, &[r#"{"a": 1}"#], &[r#"{"b": "unchecked"}"#]);
}

#[test]
fn an_open_schema_still_refuses_bound_fields_and_look_alikes() {
    let schema = json!({"properties": {"sum": {}}, "additionalProperties": true});
    let refused =
        [r#"{"Sum": 1}"#, r#"{"ſum": 1}"#, r#"{"by": 1}"#, r#"{"BY": 1}"#, r#"{"a": 1, "A": 2}"#];
    sorts(schema, &[r#"{"sum": 1, "Other": 2}"#], &refused);
}

#[test]
fn alternatives_are_explained_only_for_inputs_small_enough() {
    let schema = json!({"properties": {"a": {"anyOf": [{"items": {"type": "string"}}, false]}}});
    let schema = Schema::compile(Some(&schema), &IndexMap::new()).expect("a schema");
    for (length, advice) in [(10, "`a` is not valid"), (10_000, "too large to say where")] {
        let refusal = schema.validate(&input(&json!({"a": vec![1; length]}).to_string()));
        assert!(refusal.is_err_and(|it| it.message.contains(advice)), "{length}");
    }
}

#[test]
fn escaping_keeps_every_script_and_spells_out_what_draws_nothing() {
    assert_eq!(escape("Ação 日本 שלום 👍"), "Ação 日本 שלום 👍");
    assert_eq!(
        escape("a\n\0\u{7f}\u{85}\u{ad}\u{2028}\u{2066}\u{3164}\u{fe0f}\u{feff}\u{e0041}"),
        r"a\n\u0000\u007f\u0085\u00ad\u2028\u2066\u3164\ufe0f\ufeff\udb40\udc41"
    );
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 128, failure_persistence: None, ..Config::default() })]

    #[test]
    fn sums_and_products_of_money_agree_with_whole_cents(a in 0..1_000_000_000_u64, b in 0..1_000_000_000_u64, n in 1..1000_u64) {
        let money = |cents: u64| format!("{}.{:02}", cents / 100, cents % 100);
        let text = format!(r#"{{"a": {}, "b": {}, "n": {n}}}"#, money(a), money(b));
        let total = money((a + b) * n);
        let source = format!("(input.a + input.b) * input.n == {total} && {total} / input.n - input.b == input.a");
        prop_assert_eq!(holds(&source, &text), Ok(true));
    }
}
