//! A tool's result. rmcp would round its numbers, so it travels through rmcp packed in a string.

use rmcp::model::{CustomResult, ServerResult};
use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};

use crate::{model::Json, tool::ToolError};

/// How much of a tool's own error the model is shown.
const ERROR_CHARS: usize = 8_000;

/// What an MCP tool returns, with each part as the server wrote it.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Content<'a> {
    /// Text, images and the like.
    #[serde(borrow)]
    pub content: Option<Vec<&'a RawValue>>,
    /// The same result as data.
    #[serde(borrow, skip_serializing_if = "Option::is_none")]
    pub structured_content: Option<&'a RawValue>,
    #[serde(skip_serializing)]
    is_error: Option<bool>,
}

impl Content<'_> {
    /// Packs the call's result, or its error as a JSON string. Other answers have none of the fields.
    pub(super) fn pack(mut self) -> Option<ServerResult> {
        let json = match (self.is_error, &self.content, self.structured_content) {
            (None, None, None) => return None,
            (Some(true), ..) => Value::from(format!("{:.ERROR_CHARS$}", self.error())).to_string(),
            _ => {
                self.content.get_or_insert_default();
                self.to_json()
            }
        };
        Some(ServerResult::CustomResult(CustomResult(json.into())))
    }

    /// Sized first, so that a large result is copied once.
    fn to_json(&self) -> String {
        let parts = self.content.iter().flatten().chain(&self.structured_content);
        let mut json = Vec::with_capacity(64 + parts.map(|it| it.get().len() + 1).sum::<usize>());
        serde_json::to_writer(&mut json, self).expect("JSON can be written to memory");
        String::from_utf8(json).expect("JSON is text")
    }

    fn error(&self) -> String {
        #[derive(Deserialize)]
        struct Text {
            text: String,
        }
        let blocks = self.content.iter().flatten();
        let texts = blocks.filter_map(|block| serde_json::from_str(block.get()).ok());
        let text = texts.map(|Text { text }| text).collect::<Vec<_>>().join("\n");
        match self.structured_content {
            _ if !text.is_empty() => text,
            Some(data) => data.get().to_owned(),
            None => "The tool reported an error, with no text.".to_owned(),
        }
    }
}

/// What the answer to a `tools/call` means for the call.
pub(super) fn unpack(answer: ServerResult) -> Result<Json, ToolError> {
    let unusable = |why| ToolError::failed(format!("The MCP server {why}.")).in_doubt();
    match answer {
        ServerResult::CustomResult(CustomResult(Value::String(packed))) => {
            let json = Json::parse(packed).map_err(|_| unusable("gave no tool result"))?;
            json.read::<String>().map_or(Ok(json), |error| Err(ToolError::failed(error)))
        }
        ServerResult::EmptyResult(_) | ServerResult::TaskAckResult(_) => {
            Ok(Json::of(&Content { content: Some(Vec::new()), ..Content::default() }))
        }
        ServerResult::InputRequiredResult(_) => {
            Err(unusable("asked for more input, which cannot be given through the gate"))
        }
        _ => Err(unusable("gave no tool result")),
    }
}
