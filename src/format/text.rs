//! What a model reads of a call.

use std::borrow::Cow;

use crate::model::{Call, Status};

/// The result of a call, or what became of it and what to do next. It never holds the token.
pub fn model_text(call: &Call) -> Cow<'_, str> {
    if call.erased {
        return format!("This call's status is `{}`. Its data has been erased.", call.status)
            .into();
    }
    match (call.status, &call.data, &call.error) {
        (Status::Pending, ..) => pending(call).into(),
        (Status::Running, ..) => {
            "This call is approved and still running. Do not repeat it: its result will follow."
                .into()
        }
        (_, _, Some(error)) => {
            let advice = match (call.status, error.retryable) {
                (Status::InDoubt, _) => "it may have happened, so do not repeat it",
                (_, true) => "it may be retried later",
                (_, false) => "do not retry it unchanged",
            };
            format!("Error ({}; {advice}): {}", error.code, error.message).into()
        }
        // Text is given as text, not as a quoted JSON string. Some APIs refuse an empty result.
        (_, Some(data), None) => match data.read::<String>() {
            Ok(text) if !text.trim().is_empty() => text.into(),
            _ => data.as_str().into(),
        },
        (status, None, None) => format!("This call's status is `{status}`.").into(),
    }
}

fn pending(call: &Call) -> String {
    let mut text = String::from(
        "This call awaits approval by a person and has not run yet. It must not be repeated: \
         it runs once, when it is approved.",
    );
    if let Some(confirmation) = &call.confirmation {
        let preview = &confirmation.preview;
        for line in [&preview.title, &preview.summary].into_iter().chain(&preview.warnings) {
            if !line.is_empty() {
                text.extend(["\n", line]);
            }
        }
        let (url, expiry) = (&confirmation.url, confirmation.expires_at);
        text += &format!("\nIt can be decided at {url} until {expiry}.");
    }
    text
}
