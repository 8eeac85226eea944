//! The templates' filters: how times, names and callers' text read on a page.

use std::time::Duration;

use chrono::DateTime;
use minijinja::{Environment, value::Serde};
use uuid::Uuid;

use crate::{
    model::{Timestamp, shorten},
    tool::escape,
};

const LONGEST_HEADLINE: usize = 160;

pub(super) fn add_filters(templates: &mut Environment) {
    templates.add_filter("visible", escape);
    templates.add_filter("paragraphs", paragraphs);
    // For lists only. A call's own page cuts nothing.
    templates.add_filter("shorten", |text: &str| shorten(text, LONGEST_HEADLINE, "…"));
    templates.add_filter("words", words);
    templates.add_filter("clock", clock);
    templates.add_filter("brief", brief);
    templates.add_filter("ago", |Serde(at): Serde<Timestamp>| {
        span(Timestamp::now().since(at)).map_or("just now".into(), |span| span + " ago")
    });
    templates.add_filter("left", |Serde(at): Serde<Timestamp>| {
        span(at.since(Timestamp::now())).unwrap_or("under a minute".into()) + " left"
    });
}

/// As `visible`, but line breaks stay line breaks.
fn paragraphs(text: &str) -> String {
    text.lines().map(escape).collect::<Vec<_>>().join("\n")
}

fn clock(at: &str) -> String {
    match DateTime::parse_from_rfc3339(at) {
        Ok(at) => at.to_utc().format("%F %T UTC").to_string(),
        Err(_) => at.to_owned(),
    }
}

/// A journal's value, with an id cut to its random end and a time to the second.
fn brief(value: &str) -> String {
    match value.rsplit_once('-') {
        Some((_, end)) if Uuid::try_parse(value).is_ok() => format!("…{end}"),
        _ => clock(value),
    }
}

/// `EffectStarted` as "Effect started".
fn words(name: &str) -> String {
    let mut words = String::new();
    for (at, letter) in name.char_indices() {
        match letter {
            _ if at == 0 => words.push(letter.to_ascii_uppercase()),
            'A'..='Z' => words.extend([' ', letter.to_ascii_lowercase()]),
            _ => words.push(letter),
        }
    }
    words
}

/// A duration in its largest useful unit, rounded down, unless it is under a minute.
fn span(duration: Duration) -> Option<String> {
    match duration.as_secs() / 60 {
        0 => None,
        minutes @ ..120 => Some(format!("{minutes} min")),
        minutes @ ..2880 => Some(format!("{} hours", minutes / 60)),
        minutes => Some(format!("{} days", minutes / 1440)),
    }
}
