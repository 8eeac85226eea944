//! The Jinja templates of a preview.

use std::sync::LazyLock;

use minijinja::value::{Rest, ValueKind, ValueOrKwargs};
use minijinja::{
    AutoEscape, Environment, Error, ErrorKind, Output, State, UndefinedBehavior, Value, filters,
};

use super::found::UNUSABLE;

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
    // These would pass over a missing item in silence.
    for (name, filter) in [
        ("join", Value::from_function(filters::join)),
        ("sum", Value::from_function(filters::sum)),
        ("tojson", Value::from_function(filters::tojson)),
    ] {
        base.add_filter(name, move |state: &mut State, args: Rest<ValueOrKwargs>| {
            let args = args.into_values();
            args.iter().take(1).try_for_each(|list| refuse_gaps(state, list))?;
            filter.call(state, &args)
        });
    }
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
            refuse_gaps(state, value)?;
            json = serde_json::to_string(value)
                .map_err(|_| Error::from(ErrorKind::InvalidOperation))?;
            state.consume_fuel(json.len() as u64 / 64)?;
            &json
        }
    };
    Ok(out.write_str(&shorten(text, LONGEST_VALUE))?)
}

/// The engine refuses a missing value that stands alone, but not one inside a list or a map.
fn refuse_gaps(state: &State, value: &Value) -> Result<(), Error> {
    let kind = value.kind();
    if !matches!(kind, ValueKind::Seq | ValueKind::Iterable | ValueKind::Map) {
        return Ok(());
    }
    state.consume_fuel(1 + value.len().unwrap_or(0) as u64 / 64)?;
    value.try_iter()?.checked().try_for_each(|item| {
        let item = if kind == ValueKind::Map { value.get_item(&item?)? } else { item? };
        if item.is_undefined() {
            return Err(ErrorKind::UndefinedError.into());
        }
        refuse_gaps(state, &item)
    })
}

fn shorten(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}… (shortened)", &text[..end]),
        None => text.into(),
    }
}
