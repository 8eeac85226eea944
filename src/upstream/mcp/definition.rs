//! What a server says a tool is, and how that differs from what was imported.

use serde_json::{Value, json};
use similar::TextDiff;

use crate::model::Digest;

/// A tool as its server lists it. None of this is trusted.
#[derive(Clone, Debug)]
pub struct RemoteTool {
    /// Its name at the server.
    pub name: String,
    /// Its name for people.
    pub title: Option<String>,
    /// What it does. It may be empty.
    pub description: String,
    /// Its input.
    pub input_schema: Value,
    /// Whether the server claims that it changes nothing.
    pub read_only: bool,
    /// Pins the description, the schema and the claim.
    pub digest: Digest,
}

impl From<rmcp::model::Tool> for RemoteTool {
    fn from(tool: rmcp::model::Tool) -> Self {
        let annotations = tool.annotations.unwrap_or_default();
        let description = tool.description.unwrap_or_default().into_owned();
        let input_schema = Value::Object(std::sync::Arc::unwrap_or_clone(tool.input_schema));
        let read_only = annotations.read_only_hint == Some(true);
        let digest = Digest::of_parts(&[
            description.as_bytes(),
            sorted(input_schema.clone()).to_string().as_bytes(),
            &[read_only.into()],
        ]);
        let title = tool.title.or(annotations.title);
        Self { name: tool.name.into_owned(), title, description, input_schema, read_only, digest }
    }
}

impl RemoteTool {
    /// A unified diff from the tool as it is configured to the tool as the server lists it.
    pub fn difference(&self, description: &str, input_schema: &Value, read_only: bool) -> String {
        let show = |description: &str, input_schema: &Value, read_only: bool| {
            let shown = json!({
                "description": description.trim(),
                "input_schema": input_schema,
                "read_only": read_only,
            });
            format!("{:#}\n", sorted(shown))
        };
        let configured = show(description, input_schema, read_only);
        let listed = show(&self.description, &self.input_schema, self.read_only);
        let diff = TextDiff::from_lines(&configured, &listed);
        diff.unified_diff().header("configured", "at the server").to_string()
    }
}

fn sorted(mut value: Value) -> Value {
    value.sort_all_objects();
    value
}
