//! The examples of `docs/configuration.md`.

use serde_json::Value;

use super::{faults, workspace};

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    let fenced = include_str!("../../../docs/configuration.md").split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| Some(block.strip_prefix(language)?.trim_start()))
}

#[tokio::test]
async fn the_examples_together_pass_check() {
    let mut config = Value::Null;
    for block in blocks("yaml") {
        let sections: serde_json::Map<_, _> = serde_saphyr::from_str(block).unwrap();
        for (key, section) in sections {
            match (&mut config[key], section) {
                (Value::Object(all), Value::Object(more)) => all.extend(more),
                (slot, section) => *slot = section,
            }
        }
    }
    let report =
        workspace(config.to_string()).env("SHOP_TOKEN", "token").run(&["check"]).await.success();
    assert!(report.contains("3 tools"), "{report}");
}

#[tokio::test]
async fn the_faults_shown_are_those_that_check_prints() {
    let misspelt = blocks("yaml").next().unwrap().replace("effect: read", "efect: read");
    let shown: Vec<_> = blocks("text").next().unwrap().lines().collect();
    assert_eq!(faults(&workspace(misspelt).env("SHOP_TOKEN", "token")).await, shown);
}
