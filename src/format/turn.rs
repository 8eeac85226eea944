//! The tool calls in a model's turn.

use std::fmt;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Format;
use crate::model::{Code, Error, Json, Result};

/// One tool call, as the model made it.
#[derive(Deserialize)]
pub struct ToolCall {
    /// The API's id for it. Only Gemini may give none.
    pub id: Option<String>,
    /// The tool that it names.
    pub name: String,
    /// Its input, unread: the gate must see the very digits and keys that the model wrote.
    #[serde(rename = "args")]
    pub input: Option<Json>,
}

impl ToolCall {
    /// Its idempotency key. Some compatible servers write a missing id as an empty one.
    pub fn key(&self) -> Option<&str> {
        self.id.as_deref().filter(|id| !id.is_empty())
    }
}

/// The members of a block that tell whether it is a tool call.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Block {
    #[serde(rename = "type")]
    kind: Option<String>,
    function: Option<Json>,
    /// Google's Python SDK writes snake case.
    #[serde(rename = "functionCall", alias = "function_call")]
    function_call: Option<Json>,
    // Where a message, a choice or a candidate keeps its blocks.
    message: Option<Json>,
    content: Option<Json>,
    parts: Option<Json>,
    tool_calls: Option<Json>,
}

impl Block {
    /// The API whose tool calls look like this block.
    fn call_of(&self) -> Option<Format> {
        match self.kind.as_deref() {
            Some("function") => Some(Format::Openai),
            Some("function_call") => Some(Format::OpenaiResponses),
            Some("tool_use") => Some(Format::Anthropic),
            None if self.function.is_some() => Some(Format::Openai),
            None if self.function_call.is_some() => Some(Format::Gemini),
            _ => None,
        }
    }

    /// Whether a tool call lies within this block, at most `levels` down.
    fn wraps_a_call(&self, levels: u8) -> bool {
        let Some(below) = levels.checked_sub(1) else { return false };
        let members = [&self.message, &self.content, &self.parts, &self.tool_calls];
        let inner = members.into_iter().flatten().flat_map(|member| {
            member.read::<Vec<&RawValue>>().unwrap_or_else(|_| Vec::from_iter(member.read().ok()))
        });
        let mut blocks = inner.filter_map(|block| Self::deserialize(block).ok());
        blocks.any(|block| block.call_of().is_some() || block.wraps_a_call(below))
    }
}

#[derive(Deserialize)]
struct Chat {
    id: String,
    function: Function,
}

#[derive(Deserialize)]
struct Function {
    name: String,
    arguments: Option<Json>,
}

#[derive(Deserialize)]
struct Item {
    call_id: String,
    name: String,
    arguments: Option<Json>,
}

#[derive(Deserialize)]
struct ToolUse {
    id: String,
    name: String,
    input: Option<Json>,
}

#[derive(Deserialize)]
struct Part {
    #[serde(rename = "functionCall", alias = "function_call")]
    call: ToolCall,
}

impl Format {
    /// The tool calls in a turn, in order. Text, reasoning and the like are skipped.
    pub fn tool_calls(self, turn: &Json) -> Result<impl Iterator<Item = Result<ToolCall>>> {
        let refusal = |detail: String| Error::new(Code::InvalidRequest, detail);
        let blocks: Vec<&RawValue> =
            turn.read().map_err(|_| refusal("`toolCalls` must be an array.".into()))?;
        Ok(blocks.into_iter().enumerate().filter_map(move |(place, block)| {
            let placed = |why| refusal(format!("`toolCalls[{place}]`: {why:.500}."));
            self.tool_call(block).map_err(placed).transpose()
        }))
    }

    fn tool_call(self, block: &RawValue) -> Result<Option<ToolCall>, String> {
        let unreadable = |error| format!("this is not in the format `{self}`: {error}");
        let outline = Block::deserialize(block).map_err(unreadable)?;
        // Skipping a misplaced call would look like a turn without tool calls.
        match outline.call_of() {
            None if outline.wraps_a_call(2) => {
                Err("this is a whole message; send the list of blocks inside it".into())
            }
            None => Ok(None),
            Some(other) if other != self => Err(format!(
                "this is a tool call in the format `{other}`, but `format` is `{self}`"
            )),
            Some(_) => self.read(block).map(Some).map_err(unreadable),
        }
    }

    fn read(self, block: &RawValue) -> serde_json::Result<ToolCall> {
        let (id, name, input) = match self {
            Self::Openai => {
                let Chat { id, function } = Deserialize::deserialize(block)?;
                (Some(id), function.name, function.arguments)
            }
            Self::OpenaiResponses => {
                let Item { call_id, name, arguments } = Deserialize::deserialize(block)?;
                (Some(call_id), name, arguments)
            }
            Self::Anthropic => {
                let ToolUse { id, name, input } = Deserialize::deserialize(block)?;
                (Some(id), name, input)
            }
            Self::Gemini => {
                let ToolCall { id, name, input } = Part::deserialize(block)?.call;
                (id, name, input)
            }
        };
        Ok(ToolCall { id, name, input })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        serde::Serialize::serialize(self, f)
    }
}
