//! The Jinja templates of a preview.

pub(super) mod found;
mod gaps;
mod names;
mod numbers;
mod operators;
mod tree;

use std::{borrow::Cow, collections::BTreeSet, sync::LazyLock};

use minijinja::{
    AutoEscape, Environment, Error, ErrorKind, Output, State, UndefinedBehavior, Value,
};

use self::operators::Rewrite;
use super::fields::Fields;
use crate::model::shorten;

/// The kind of our own errors, whose details never quote the data.
const UNUSABLE: ErrorKind = ErrorKind::BadSerialization;

/// The work of one rendering. A unit pays for an instruction or for 64 bytes, so this lets a few
/// filters pass over the largest input.
const FUEL: u64 = 500_000;

/// A long value is shortened, so that it cannot push the rest of a sentence out of sight.
const LONGEST_VALUE: usize = 500;
const SHORTENED: &str = "… (shortened)";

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
    gaps::install(&mut base);
    numbers::install(&mut base);
    base
});

pub(super) struct Template {
    environment: Environment<'static>,
    source: Rewrite,
}

impl Template {
    const NAME: &str = "template";

    /// A preview is one line, so the author's own line breaks become spaces.
    pub fn compile(source: &str) -> Result<Self, String> {
        let line = source.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        if line.chars().count() > LONGEST_TEMPLATE {
            return Err(format!("the template is longer than {LONGEST_TEMPLATE} characters"));
        }
        let unparsed = |error| format!("the template does not parse: {}", describe(&error));
        let (mut environment, source) = (BASE.clone(), Rewrite::of(line).map_err(unparsed)?);
        environment.add_template_owned(Self::NAME, source.text()).map_err(unparsed)?;
        Ok(Self { environment, source })
    }

    /// See [`names::unknown`].
    pub fn unknown_names(&self, variables: &[&str], fields: &Fields) -> BTreeSet<String> {
        names::unknown(self.source.source(), variables, fields).expect("it has parsed before")
    }

    pub fn render(&self, variables: &Value) -> Result<String, String> {
        let template =
            self.environment.get_template(Self::NAME).map_err(|error| describe(&error))?;
        match template.render(variables.clone()) {
            Ok(text) => Ok(shorten(text.trim_matches(' '), LONGEST_TEMPLATE, SHORTENED)),
            Err(error) => {
                let place = error.range().and_then(|range| self.source.written(range));
                let place = place.map(|code| format!(" at `{code}`")).unwrap_or_default();
                // Other details may quote the data.
                let why = if error.kind() == UNUSABLE {
                    describe(&error)
                } else {
                    error.kind().to_string()
                };
                Err(format!("{why}{place}"))
            }
        }
    }
}

fn unusable(why: impl Into<Cow<'static, str>>) -> Error {
    Error::new(UNUSABLE, why)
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
            gaps::refuse(state, value)?;
            json = serde_json::to_string(value)
                .map_err(|_| Error::from(ErrorKind::InvalidOperation))?;
            state.consume_fuel(json.len() as u64 / 64)?;
            &json
        }
    };
    Ok(out.write_str(&shorten(text, LONGEST_VALUE, SHORTENED))?)
}
