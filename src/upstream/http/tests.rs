//! Requests as they are written, without a network.

use percent_encoding::percent_decode_str;
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

use super::{Plan, Target};
use crate::model::{Input, Json};

fn plan(request: &str, send: Value) -> Result<Plan, String> {
    let target = Target {
        request: Some(request),
        send: Some(&serde_json::from_value(send).unwrap()),
        remote: None,
        remote_digest: None,
        description: "",
        input_schema: &json!({ "additionalProperties": true }),
        bound: &[],
    };
    Plan::new(&target, Some(&"http://127.0.0.1/v1/".parse().unwrap()))
}

fn target(plan: &Plan, input: &Value) -> Option<String> {
    let input = Input::parse(Some(&Json::of(input)), 10).unwrap();
    plan.render(&input, None).ok().map(|rendered| rendered.target.to_string())
}

#[test]
fn each_style_writes_a_scalar_a_list_and_a_map_as_openapi_says() {
    let values = [json!("a b"), json!([1, "x,y"]), json!({ "k": 1, "l": true })];
    for (request, style, explode, expected) in [
        ("GET /{v}", "simple", false, ["a%20b", "1,x%2Cy", "k,1,l,true"]),
        ("GET /{v}", "simple", true, ["a%20b", "1,x%2Cy", "k=1,l=true"]),
        ("GET /{v}", "label", false, [".a%20b", ".1,x%2Cy", ".k,1,l,true"]),
        ("GET /{v}", "label", true, [".a%20b", ".1.x%2Cy", ".k=1.l=true"]),
        ("GET /{v}", "matrix", false, [";v=a%20b", ";v=1,x%2Cy", ";v=k,1,l,true"]),
        ("GET /{v}", "matrix", true, [";v=a%20b", ";v=1;v=x%2Cy", ";k=1;l=true"]),
        ("GET /", "form", false, ["?v=a%20b", "?v=1,x%2Cy", "?v=k,1,l,true"]),
        ("GET /", "form", true, ["?v=a%20b", "?v=1&v=x%2Cy", "?k=1&l=true"]),
        ("GET /", "spaceDelimited", false, ["?v=a%20b", "?v=1%20x%2Cy", "?v=k%201%20l%20true"]),
        ("GET /", "pipeDelimited", false, ["?v=a%20b", "?v=1%7Cx%2Cy", "?v=k%7C1%7Cl%7Ctrue"]),
        (
            "GET /",
            "deepObject",
            true,
            ["?v=a%20b", "?v%5B0%5D=1&v%5B1%5D=x%2Cy", "?v%5Bk%5D=1&v%5Bl%5D=true"],
        ),
    ] {
        let plan =
            plan(request, json!({ "fields": { "v": { "style": style, "explode": explode } } }));
        for (value, expected) in values.iter().zip(expected) {
            let written = target(plan.as_ref().unwrap(), &json!({ "v": value }));
            assert_eq!(written, Some(format!("/v1/{expected}")), "{style}, {explode}");
        }
    }
}

#[test]
fn a_form_that_would_multiply_its_input_is_refused() {
    let send = json!({
        "body": "application/x-www-form-urlencoded",
        "fields": { "v": { "style": "deepObject" } },
    });
    let input = json!({ "v": { "k".repeat(100_000): vec![0; 100_000] } });
    assert_eq!(target(&plan("POST /", send).unwrap(), &input), None);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_stays_one_segment_and_one_parameter(text in "[a./\\\\?#%2eEfF;&=+ \r\n\0é]{0,6}") {
        let plan = plan("GET /orders/{id}/lines", json!({})).unwrap();
        match target(&plan, &json!({ "id": text, "q": text })) {
            None => prop_assert!(text.is_empty() || text.contains('.')),
            Some(target) => {
                let url = url::Url::parse(&format!("http://127.0.0.1{target}")).unwrap();
                let segments = url.path().split('/').map(|it| percent_decode_str(it).decode_utf8_lossy());
                prop_assert_eq!(Vec::from_iter(segments), ["", "v1", "orders", &text, "lines"]);
                prop_assert_eq!(Vec::from_iter(url.query_pairs()), [("q".into(), text.as_str().into())]);
            }
        }
    }

    #[test]
    fn any_template_is_refused_or_gives_a_target_below_the_base(
        request in "(GET|post|X|) ?/?([/{}?#=&%\"`\\[ é\0]|\\{a\\}|b){0,6}",
    ) {
        if let Ok(plan) = plan(&request, json!({})) {
            let input: Value = plan.routes.keys().map(|field| (field.clone(), "x")).collect();
            prop_assert!(target(&plan, &input).is_some_and(|target| target.starts_with("/v1/")));
        }
    }
}
