//! What a server says a tool is.

use serde_json::Value;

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
        let mut sorted = input_schema.clone();
        sorted.sort_all_objects();
        let digest = Digest::of_parts(&[
            description.as_bytes(),
            sorted.to_string().as_bytes(),
            &[read_only.into()],
        ]);
        let title = tool.title.or(annotations.title);
        Self { name: tool.name.into_owned(), title, description, input_schema, read_only, digest }
    }
}
