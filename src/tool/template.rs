//! The Jinja templates of a preview.

use std::sync::LazyLock;

use minijinja::{AutoEscape, Environment, Error, Output, State, UndefinedBehavior, Value};

/// The work of one rendering. A unit pays for an instruction or for 64 bytes, so this lets a few
/// filters pass over the largest input.
const FUEL: u64 = 500_000;

/// A long value is shortened, so that it cannot push the rest of a sentence out of sight.
const LONGEST_VALUE: usize = 500;

/// The compiler recurses along a chain of operators, so this bounds the stack. It bounds what a
/// loop makes of the template too.
const LONGEST_TEMPLATE: usize = 10_000;

static BASE: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut base = Environment::new();
    base.set_debug(false);
    base.set_fuel(Some(FUEL));
    base.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    base.set_auto_escape_callback(|_| AutoEscape::None);
    base.set_formatter(print);
    base
});

pub(super) struct Template(Environment<'static>);

impl Template {
    const NAME: &str = "template";

    /// A preview is one line, so the author's own line breaks become spaces.
    pub fn compile(source: &str) -> Result<Self, String> {
        let line = source.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        if line.chars().count() > LONGEST_TEMPLATE {
            return Err(format!("the template is longer than {LONGEST_TEMPLATE} characters"));
        }
        let mut environment = BASE.clone();
        match environment.add_template_owned(Self::NAME, line) {
            Ok(()) => Ok(Self(environment)),
            Err(error) => Err(format!("the template does not parse: {}", describe(&error))),
        }
    }

    pub fn render(&self, variables: &Value) -> Result<String, String> {
        let template = self.0.get_template(Self::NAME).map_err(|error| describe(&error))?;
        match template.render(variables.clone()) {
            Ok(text) => Ok(shorten(text.trim_matches(' '), LONGEST_TEMPLATE)),
            Err(error) => {
                let place = error.range().and_then(|range| template.source().get(range));
                let place = place.map(|code| format!(" at `{code}`")).unwrap_or_default();
                Err(format!("{}{place}", error.kind()))
            }
        }
    }
}

fn describe(error: &Error) -> String {
    error.detail().map_or_else(|| error.kind().to_string(), String::from)
}

/// Prints as JSON would, not as Python: `true`, `null`, `["a"]`.
fn print(out: &mut Output, state: &mut State, value: &Value) -> Result<(), Error> {
    let json;
    let text = match value.as_str() {
        Some(text) => text,
        None if value.is_undefined() => "",
        None => {
            json = serde_json::to_string(value).unwrap_or_else(|_| value.to_string());
            state.consume_fuel(json.len() as u64 / 64)?;
            &json
        }
    };
    Ok(out.write_str(&shorten(text, LONGEST_VALUE))?)
}

fn shorten(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}… (shortened)", &text[..end]),
        None => text.into(),
    }
}
