//! Whatever a document holds, it is refused or gives a file that passes `check` and says what was meant.

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use serde_json::{Value, json};

use super::{Only, import, yaml};
use crate::config::Config;

const SAMPLE: &str = include_str!("../../../tests/it/upstream/library.yaml");

/// Words that mean something to OpenAPI, JSON Schema, YAML, Jinja or a URL.
const WORDS: &str = "$ref type nullable required properties allOf oneOf items enum pattern name in \
    style path header query matrix deepObject object null true no ~ 1e3 0x1F 007 1_000 .inf << - # \
    #/components/schemas/Comment #/paths /{id}/{id} /{} /a?b={id} /{a Host ID ( {{ {# *a &a !a a:b";

fn texts() -> impl Strategy<Value = String> {
    let words: Vec<_> = WORDS.split(' ').map(String::from).collect();
    prop_oneof![select(words), "[-a:{}\\[\\]%#,?'\"\\\\ \t\r\n\0é\u{85}\u{2028}\u{feff}]{0,5}"]
}

fn values() -> impl Strategy<Value = Value> {
    let scalars =
        vec![json!(null), json!(true), json!(-1), json!(0.5), json!(1e300), json!(u64::MAX)];
    prop_oneof![1 => select(scalars), 3 => texts().prop_map(Value::from)].prop_recursive(
        2,
        6,
        3,
        |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
                prop::collection::vec((texts(), inner), 0..3).prop_map(Value::from_iter),
            ]
        },
    )
}

/// Puts `value` in, or in place of, the node that `skip` counts down to.
fn change(node: &mut Value, skip: &mut usize, key: Option<&str>, value: &Value) {
    *skip = skip.wrapping_sub(1);
    match (node, key) {
        (Value::Object(members), Some(key)) if *skip == 0 => {
            drop(members.insert(key.into(), value.clone()))
        }
        (node, _) if *skip == 0 => *node = value.clone(),
        (Value::Object(members), _) => {
            members.values_mut().for_each(|it| change(it, skip, key, value))
        }
        (Value::Array(items), _) => items.iter_mut().for_each(|it| change(it, skip, key, value)),
        _ => {}
    }
}

/// The import of a document whose one operation takes a body with this schema.
fn taking(method: &str, schema: &Value) -> crate::import::Imported {
    let body = json!({ "content": { "application/json": { "schema": schema } } });
    let paths = json!({ "/a": { method: { "operationId": "a", "requestBody": body } } });
    let document = json!({ "openapi": "3.1.0", "paths": paths }).to_string();
    import(&document, "api", &Only::new(&[]).unwrap()).unwrap().0
}

#[test]
fn a_bound_is_kept_however_its_number_is_written() {
    let written = json!({ "maxLength": 3.0, "minItems": "1", "maximum": "0.5", "maxItems": 1.5 });
    let imported = taking("post", &json!({ "properties": { "n": written } }));
    let kept = &imported.tools["a"]["input_schema"]["properties"]["n"];
    assert_eq!(kept, &json!({ "maxLength": 3, "minItems": 1, "maximum": 0.5 }));
}

#[test]
fn the_body_that_a_read_does_not_send_is_named() {
    let imported = taking("get", &json!({ "properties": { "query": {} } }));
    assert_eq!(imported.tools.len(), 1);
    assert_eq!(imported.skipped[0].0, "the optional body of GET /a");
}

#[test]
fn a_drafted_title_shows_no_credential() {
    let names = ["newPassword", "client_secret", "webhook_token", "name"];
    let fields = Value::from_iter(names.map(|name| (name, json!({ "type": "string" }))));
    let imported = taking("post", &json!({ "properties": fields, "required": names }));
    assert_eq!(imported.tools["a"]["confirm"]["title"], "A: name {{ input.name }}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_changed_document_is_refused_or_passes_check(
        changes in prop::collection::vec((any::<Index>(), prop::option::of(texts()), values()), 1..8),
    ) {
        let mut document = yaml::parse(SAMPLE).unwrap();
        let mut uncounted = 0;
        change(&mut document, &mut uncounted, None, &Value::Null);
        for (place, key, value) in changes {
            change(&mut document, &mut (place.index(uncounted.wrapping_neg()) + 1), key.as_deref(), &value);
        }
        if let Ok((imported, comment)) = import(&document.to_string(), "api", &Only::new(&[]).unwrap()) {
            let file = format!("upstreams: {{ api: {{ url: 'http://127.0.0.1:9' }} }}\n{}", imported.to_yaml(&comment));
            let built = Config::parse(&file, "tools.yaml".as_ref()).and_then(|it| it.build(&[], None));
            prop_assert_eq!(built.map(|_| ()).map_err(|faults| faults.to_string()), Ok(()), "{}", file);
            prop_assert_eq!(&yaml::parse(&file).unwrap()["tools"], &Value::from(imported.tools));
        }
    }

    #[test]
    fn any_value_reads_back_as_it_was_written(value in values(), long in any::<bool>()) {
        let tool = json!({ "a": [value, " ".repeat(if long { 80 } else { 0 })], "b": value });
        let imported = crate::import::Imported {
            tools: [("tool".to_owned(), tool.clone())].into_iter().collect(),
            skipped: Vec::new(),
        };
        let file = imported.to_yaml(&value.as_str().unwrap_or_default().repeat(2));
        prop_assert_eq!(yaml::parse(&file).ok(), Some(json!({ "tools": { "tool": tool } })), "{}", file);
    }
}
