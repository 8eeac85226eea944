//! A call, as the tool result that goes back to the model.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::json;

use super::{Format, ToolCall, model_text};
use crate::model::{Call, Json};

/// Gemini takes a result as JSON, so it is built without a `Value`, which would round its numbers.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Part<'a> {
    FunctionResponse {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<&'a str>,
        name: &'a str,
        response: Response<'a>,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Response<'a> {
    Output(Json),
    Error(Cow<'a, str>),
}

impl Format {
    /// The message, item, block or part that answers `asked` with `call`.
    pub fn tool_result(self, asked: &ToolCall, call: &Call) -> Json {
        let id = asked.id.as_deref();
        let failed = call.error.is_some();
        match self {
            Self::Openai => Json::of(
                &json!({ "role": "tool", "tool_call_id": id, "content": model_text(call) }),
            ),
            Self::OpenaiResponses => Json::of(
                &json!({ "type": "function_call_output", "call_id": id, "output": model_text(call) }),
            ),
            Self::Anthropic => Json::of(&json!({
                "type": "tool_result",
                "tool_use_id": id,
                "content": model_text(call),
                "is_error": failed,
            })),
            Self::Gemini => {
                let response = match &call.data {
                    _ if failed => Response::Error(model_text(call)),
                    Some(data) => Response::Output(data.clone()),
                    None => Response::Output(Json::of(&model_text(call))),
                };
                Json::of(&Part::FunctionResponse { id, name: &asked.name, response })
            }
        }
    }
}
