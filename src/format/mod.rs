//! The shapes in which model APIs define tools, call them and take their results.

mod results;
mod schema;
mod text;
mod turn;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

pub use schema::is_portable;
pub use text::model_text;
pub use turn::ToolCall;

/// A model API.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// OpenAI's Chat Completions.
    Openai,
    /// OpenAI's Responses.
    OpenaiResponses,
    /// Anthropic's Messages.
    Anthropic,
    /// Google's Gemini.
    Gemini,
}

impl Format {
    /// This API's `tools` array, from each tool's name, description and schema.
    pub fn definitions<'a>(
        self,
        tools: impl Iterator<Item = (&'a str, &'a str, &'a Value)>,
    ) -> Value {
        let defined: Vec<Value> = tools
            .map(|(name, description, schema)| self.define(name, description, schema))
            .collect();
        match self {
            Self::Gemini if !defined.is_empty() => json!([{ "functionDeclarations": defined }]),
            _ => defined.into(),
        }
    }

    fn define(self, name: &str, description: &str, schema: &Value) -> Value {
        let schema = schema::fit(self, schema);
        match self {
            Self::Openai => json!({
                "type": "function",
                "function": { "name": name, "description": description, "parameters": schema },
            }),
            Self::OpenaiResponses => json!({
                "type": "function",
                "name": name,
                "description": description,
                "parameters": schema,
                "strict": false,
            }),
            Self::Anthropic => {
                json!({ "name": name, "description": description, "input_schema": schema })
            }
            Self::Gemini => {
                json!({ "name": name, "description": description, "parametersJsonSchema": schema })
            }
        }
    }
}
