//! Whatever is done to a file, reading it gives tools or faults, and never a panic.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::Config;

const SAMPLE: &str = r##"
public_url: https://gate.example.com
cors_origins: [https://editor.example.com]
limits: { json_depth: 20, withheld_ttl: 1d }
upstreams:
  shop: { url: "http://127.0.0.1:9", headers: { X-Shop: north } }
tools:
  get: &get { description: Get, effect: read, upstream: shop, request: GET /orders }
  list: { <<: *get, orgs: [acme], timeout: 2s }
  pay:
    description: Pay
    effect: write
    upstream: shop
    request: POST /orders/{id}
    input_schema:
      properties: { id: { type: string, pattern: "^A" } }
      required: [id]
      oneOf: [{ $ref: "#/$defs/sum" }]
      $defs: { sum: { properties: { sum: { type: number } } } }
    bind: { by: user }
    confirm:
      lookups: { order: { tool: get, input: { id: input.id } } }
      title: "Pay {{ input.sum | round(2) }}{% if order %}!{% endif %}"
      ttl: 1h
      quorum: 2
rules:
  - { tools: ["p*"], when: "input.sum * 1.2 > 5", approvers: operator }
webhooks:
  - { org: acme, url: "https://hooks.example.com", format: slack }
oidc: { issuer: "https://login.example.com", audience: gate, org: acme }
"##;

fn load(text: &str) -> Result<usize, String> {
    let built = Config::parse(text, Path::new("gate.yaml")).and_then(|it| it.build(&[], None));
    built.map(|(registry, _)| registry.len()).map_err(|faults| faults.to_string())
}

fn assert_every_fault_names_the_file(text: &str) {
    if let Err(faults) = load(text) {
        assert!(
            !faults.is_empty() && faults.lines().all(|line| line.starts_with("gate.yaml:")),
            "{faults}"
        );
    }
}

fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        pointers(inner, format!("{at}/{key}"), all);
    }
    for (index, inner) in value.as_array().into_iter().flatten().enumerate() {
        pointers(inner, format!("{at}/{index}"), all);
    }
    all.push(at);
}

fn odd_values() -> impl Strategy<Value = Value> {
    let fixed = json!([
        null, true, 0, -1, 256, 1e300, u64::MAX, "", "${", "${NOT_SET_ANYWHERE}", "{{", "[", "#",
        "500000000000y", "a\nb", [], [[]], {}, {"$ref": "#"}, {"allOf": [{"$ref": "#"}]},
        "(".repeat(300), "!".repeat(3000), format!("1{}", "+1".repeat(3000)),
    ]);
    let fixed: Vec<Value> = serde_json::from_value(fixed).expect("a list");
    prop_oneof![3 => select(fixed), 1 => "\\PC{0,12}".prop_map(Value::from)]
}

#[test]
fn the_sample_is_sound() {
    assert_eq!(load(SAMPLE), Ok(3));
}

#[test]
fn code_nested_without_end_is_a_fault() {
    for code in ["(".repeat(4000), "[".repeat(4000), format!("1{}", "+1".repeat(20_000))] {
        assert!(load(&SAMPLE.replace("input.sum * 1.2", &code)).is_err());
        assert!(load(&SAMPLE.replace("input.sum | round(2)", &code)).is_err());
    }
    let longest = format!("org{}", "|e".repeat(4900));
    assert_eq!(load(&SAMPLE.replace("input.sum | round(2)", &longest)), Ok(3));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_value_anywhere_is_read_or_reported(
        changes in prop::collection::vec((any::<Index>(), odd_values()), 1..4),
    ) {
        let mut config: Value = serde_saphyr::from_str(SAMPLE).expect("YAML");
        for (place, value) in changes {
            let mut all = Vec::new();
            pointers(&config, String::new(), &mut all);
            *config.pointer_mut(place.get::<String>(&all)).expect("it was listed") = value;
        }
        assert_every_fault_names_the_file(&format!("{config:#}"));
    }

    #[test]
    fn any_slip_of_the_keyboard_is_read_or_reported(
        at in any::<Index>(),
        removed in 0..6_usize,
        typed in "[-:{}\\[\\]&*!|>'\"%@#,? \t\r\n\0é\u{feff}a1]{0,3}",
    ) {
        let mut text = SAMPLE.to_owned();
        let at = at.index(text.len() - removed);
        text.replace_range(at..at + removed, &typed);
        assert_every_fault_names_the_file(&text);
    }
}
