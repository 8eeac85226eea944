//! One operation, and the tool that it becomes.

use serde_json::{Value, json};

use super::{
    Obstacle, body,
    definitions::Definitions,
    document::{members, prose},
    fields::Fields,
    parameters::{self, PathPart},
    unsupported,
};
use crate::{
    import::preview,
    upstream::{SendSpec, Target, validate_request},
};

const METHODS: [&str; 8] = ["get", "put", "post", "delete", "options", "head", "patch", "trace"];
/// Some model APIs take no more.
const LONGEST_DESCRIPTION: usize = 1_024;

pub(super) struct Operation<'a> {
    /// In lower case.
    pub method: &'a str,
    pub path: &'a str,
    /// What the operations of this path share.
    pub item: &'a Value,
    pub spec: &'a Value,
}

impl<'a> Operation<'a> {
    pub fn all(path: &'a str, item: &'a Value) -> impl Iterator<Item = Self> {
        members(item)
            .filter(|(method, _)| METHODS.contains(&method.as_str()))
            .map(move |(method, spec)| Self { method, path, item, spec })
    }

    pub fn id(&self) -> Option<&'a str> {
        self.spec["operationId"].as_str()
    }

    /// `GET /pets/{id}`
    pub fn line(&self) -> String {
        format!("{} {}", self.method.to_ascii_uppercase(), self.path)
    }

    /// The tool's keys, and what of the operation it omits.
    pub fn tool(
        &self,
        name: &str,
        upstream: &str,
        definitions: &mut Definitions,
    ) -> Result<(Value, Vec<(String, String)>), Obstacle> {
        let document = definitions.document;
        let is_read = matches!(self.method, "get" | "head");
        if !document.follow(self.spec)?.is_object() || self.spec.get("$ref").is_some() {
            return unsupported("it is not an operation written in place");
        }
        let mut fields = Fields::default();
        let path = parameters::add(self, &mut fields, definitions)?;
        let request_body = document.follow(&self.spec["requestBody"])?;
        if !is_read || request_body["required"] == true {
            body::add(request_body, &mut fields, definitions)?;
        } else if members(&request_body["content"]).next().is_some() {
            fields.omitted.push(("the optional body".into(), "a read sends none".into()));
        }
        let own_server =
            [self.spec, self.item].iter().find_map(|it| it["servers"][0]["url"].as_str());
        if let Some(url) = own_server.filter(|url| document.root["servers"][0]["url"] != *url) {
            let why = "the tool calls its upstream; give it another if that is not this server";
            fields.omitted.push((format!("the server {url:.200}"), why.into()));
        }

        let method = self.method.to_ascii_uppercase();
        let request =
            format!("{method} {}", join(&path, str::to_owned, |key| format!("{{{key}}}")));
        let send = fields.send(!is_read && self.method != "delete");
        let input_schema = definitions.close(fields.schema())?;
        validate(&request, &send, &input_schema).map_err(Obstacle::Unsupported)?;

        let summary = prose(&self.spec["summary"], LONGEST_DESCRIPTION);
        let has_words = |text: &String| text.contains(char::is_alphanumeric);
        let action = summary.filter(has_words).unwrap_or_else(|| preview::sentence(name));
        let mut tool = json!({
            "description": self.description(&action),
            "effect": if is_read { "read" } else { "write" },
            "upstream": upstream,
            "request": request,
        });
        if send != SendSpec::default() {
            tool["send"] = json!(send);
        }
        let title = preview::title(action.trim_start_matches(['.', ' ', '\n']), &input_schema);
        tool["input_schema"] = input_schema;
        if !is_read {
            let path = join(&path, preview::literal, preview::field);
            let summary = format!("Sends {method} {path} to {}.", preview::literal(upstream));
            tool["confirm"] = json!({ "title": title, "summary": summary });
        }
        Ok((tool, fields.omitted))
    }

    fn description(&self, action: &str) -> String {
        let action = action.trim_end_matches('.');
        let mut text = match prose(&self.spec["description"], LONGEST_DESCRIPTION) {
            Some(more) if more.to_lowercase().starts_with(&action.to_lowercase()) => more,
            Some(more) => format!("{action}. {more}"),
            None => format!("{action}."),
        };
        if self.spec["deprecated"] == true {
            text.insert_str(0, "Deprecated. ");
        }
        preview::shortened(&text, LONGEST_DESCRIPTION)
    }
}

fn join(path: &[PathPart], text: fn(&str) -> String, field: fn(&str) -> String) -> String {
    let write = |part: &PathPart| match part {
        PathPart::Text(it) => text(it),
        PathPart::Field(key) => field(key),
    };
    path.iter().map(write).collect()
}

/// One tool that `check` refused would keep all the others from being served.
fn validate(request: &str, send: &SendSpec, input_schema: &Value) -> Result<(), String> {
    validate_request(&Target {
        request: Some(request),
        send: Some(send),
        remote: None,
        remote_digest: None,
        description: "",
        input_schema,
        bound: &[],
    })?;
    let compiled = jsonschema::options().offline().build(input_schema);
    compiled
        .map(drop)
        .map_err(|error| format!("its schema does not compile: {:.200}", error.to_string()))
}
