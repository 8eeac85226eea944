//! Text that a person can trust to be all there, and in the order that it appears.

use std::collections::HashSet;
use std::fmt::Write as _;

use serde_json::Value;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use crate::model::{Detail, Input, Preview};

/// Escapes the words of a template or renderer, and adds every field of the input.
pub(super) fn assemble(title: &str, summary: &str, warnings: &[String], input: &Input) -> Preview {
    Preview {
        title: escape(title),
        summary: escape(summary),
        details: details(input),
        warnings: warnings.iter().map(|warning| escape(warning)).collect(),
    }
}

fn details(input: &Input) -> Vec<Detail> {
    let mut labels: Vec<_> = input.fields().map(|(name, _)| label(name)).collect();
    if labels.iter().collect::<HashSet<_>>().len() < labels.len() {
        labels = input.fields().map(|(name, _)| Value::from(name.as_str()).to_string()).collect();
    }
    let details = labels.iter().zip(input.fields()).map(|(label, (_, value))| Detail {
        label: escape(label),
        value: match value {
            // Quotes show what bare text would hide: nothing at all, or spaces at its ends.
            Value::String(text) if !text.is_empty() && text.trim_matches(' ') == text => {
                escape(text)
            }
            other => escape(&other.to_string()),
        },
    });
    details.collect()
}

/// `order_id` becomes `Order id`.
fn label(name: &str) -> String {
    let mut label = name.replace('_', " ");
    if label.is_empty() || label.trim() != label {
        return Value::from(name).to_string();
    }
    if let Some(first) = label.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    label
}

/// Spells out control, invisible and direction characters, as in `\n` or `\u202e`.
pub fn escape(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            ' '..='~' => shown.push(character),
            '\n' | '\r' | '\t' => shown.extend(character.escape_default()),
            _ if is_hidden(character) => {
                for unit in character.encode_utf16(&mut [0; 2]) {
                    let _ = write!(shown, "\\u{unit:04x}");
                }
            }
            _ => shown.push(character),
        }
    }
    shown
}

fn is_hidden(character: char) -> bool {
    use GeneralCategory::*;
    // Letters and marks that draw nothing: fillers, variation selectors, the blank Braille cell.
    let is_blank = matches!(character,
        '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}'
        | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{ffa0}' | '\u{fffc}'
        | '\u{e0100}'..='\u{e01ef}');
    is_blank
        || matches!(
            character.general_category(),
            Control
                | Format
                | PrivateUse
                | Unassigned
                | SpaceSeparator
                | LineSeparator
                | ParagraphSeparator
        )
}
