//! The clear fields that verification needs, borrowed from a line.

use std::borrow::Cow;

use serde::Deserialize;

use super::{
    lines::Line,
    report::{Rejection, printable},
};
use crate::{
    journal::{Body, Sealed, VERSION, proof::Trailer},
    model::{Approvers, Capacity, Effect},
};

/// A record, less its payloads and whatever no check looks at.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a JSON object")]
pub struct Entry<'a> {
    v: u32,
    pub org: &'a str,
    pub index: u64,
    pub prev: Option<&'a str>,
    #[serde(borrow)]
    pub run: Cow<'a, str>,
    pub seq: u64,
    pub run_prev: Option<&'a str>,
    pub effect_key: Option<&'a str>,
    pub kind: &'a str,
    pub tool: Option<&'a str>,
    pub effect: Option<Effect>,
    pub definition: Option<&'a str>,
    pub attempt: Option<u8>,
    pub approvers: Option<Approvers>,
    pub quorum: Option<u8>,
    pub capacity: Option<Capacity>,
    pub voter: Option<&'a str>,
    pub key: Option<&'a str>,
}

impl Entry<'_> {
    pub fn is_of_known_kind(&self) -> bool {
        Body::<Sealed>::KINDS.contains(&self.kind)
    }
}

/// What a line of an export is.
pub enum Parsed<'a> {
    Record(Entry<'a>),
    Trailer(Trailer),
}

pub fn parse<'a>(line: &Line<'a>) -> Result<Parsed<'a>, Rejection> {
    let Ok(text) = str::from_utf8(line.bytes) else {
        return Err(unparsable(line, "it is not UTF-8 text"));
    };
    if !text.starts_with('{') {
        return Err(unparsable(line, "it is not a JSON object"));
    }
    match serde_json::from_str::<Entry<'_>>(text) {
        Ok(entry) if entry.v == VERSION => Ok(Parsed::Record(entry)),
        other => not_a_record(line, text, other.err()).map(Parsed::Trailer),
    }
}

#[cold]
fn not_a_record(
    line: &Line<'_>,
    text: &str,
    error: Option<serde_json::Error>,
) -> Result<Trailer, Rejection> {
    /// All that a record of any version is sure to have.
    #[derive(Deserialize)]
    struct Versioned {
        v: Option<u64>,
    }

    let error = match serde_json::from_str(text) {
        Ok(Versioned { v: Some(v) }) if v > VERSION.into() => {
            let what = format!("has format version {v}, and this program reads version {VERSION}");
            return Err(Rejection::Newer { line: line.number, what });
        }
        Ok(Versioned { v: None }) if text.contains(r#""checkpoint""#) => {
            return serde_json::from_str(text).map_err(|error| {
                Rejection::at(
                    line.number,
                    format!("The checkpoint's line is damaged: {}.", cause(&error)),
                )
            });
        }
        _ => error,
    };
    Err(unparsable(line, &error.as_ref().map_or_else(|| "its version is 0".into(), cause)))
}

/// serde_json's message without its line number, which is always 1.
fn cause(error: &serde_json::Error) -> String {
    printable(&error.to_string().replace(" at line 1 column ", " at column "))
}

fn unparsable(line: &Line<'_>, cause: &str) -> Rejection {
    let is_cut = line.unfinished && !line.bytes.ends_with(b"}");
    let what = if is_cut && (line.number > 1 || line.bytes.starts_with(br#"{"v":"#)) {
        "The export is cut off in the middle of this line.".into()
    } else if line.number == 1 {
        format!("This is not a journal export. Its first line is not a record: {cause}.")
    } else {
        format!("This line is not a record: {cause}.")
    };
    Rejection::at(line.number, what)
}
