//! Missing values. The engine refuses one that is printed, but some filters pass over it in silence.

use minijinja::{
    Environment, Error, ErrorKind, State, Value, filters,
    value::{Kwargs, Rest, ValueKind, ValueOrKwargs, from_args},
};

/// A method that gives the value itself, unless that is missing or `null`.
pub(super) const PRESENT: &str = "_present";

/// Puts a check before each such filter, and adds [`PRESENT`].
pub(super) fn install(environment: &mut Environment) {
    environment.set_unknown_method_callback(|_, value, method, _| match method {
        PRESENT if value.is_undefined() || value.is_none() => Err(ErrorKind::UndefinedError.into()),
        PRESENT => Ok(value.clone()),
        _ => Err(ErrorKind::UnknownMethod.into()),
    });
    // Each with the place of `attribute` among its arguments, if it can go unnamed.
    for (name, filter, attribute_at) in [
        ("join", Value::from_function(filters::join), Some(2)),
        ("groupby", Value::from_function(filters::groupby), Some(1)),
        ("min", Value::from_function(filters::min), None),
        ("max", Value::from_function(filters::max), None),
        ("sort", Value::from_function(filters::sort), None),
        ("unique", Value::from_function(filters::unique), None),
        ("chain", Value::from_function(filters::chain), None),
        ("zip", Value::from_function(filters::zip), None),
        ("string", Value::from_function(filters::string), None),
        ("pprint", Value::from_function(filters::pprint), None),
        ("tojson", Value::from_function(filters::tojson), None),
        ("urlencode", Value::from_function(filters::urlencode), None),
    ] {
        environment.add_filter(name, move |state: &mut State, args: Rest<ValueOrKwargs>| {
            let args = args.into_values();
            let (unnamed, named): (&[Value], Kwargs) = from_args(&args)?;
            unnamed.iter().try_for_each(|value| refuse(state, value))?;
            let attribute = attribute_at.and_then(|at| unnamed.get(at)).cloned();
            if let Some((list, attribute)) =
                unnamed.first().zip(attribute.or(named.peek("attribute")?))
                && !named.has("default")
            {
                for path in attribute.to_string().split(',') {
                    let plucked = pluck(state, list, path.trim().into())?;
                    refuse(state, &plucked)?;
                }
            }
            filter.call(state, &args)
        });
    }
}

/// `attribute` of each item of `list`.
pub(super) fn pluck(state: &mut State, list: &Value, attribute: Value) -> Result<Value, Error> {
    state.apply_filter("map", &[list.clone(), Kwargs::from_iter([("attribute", attribute)]).into()])
}

/// Fails if `value`, or anything in it, is missing.
pub(super) fn refuse(state: &State, value: &Value) -> Result<(), Error> {
    let kind = value.kind();
    match kind {
        ValueKind::Undefined => return Err(ErrorKind::UndefinedError.into()),
        ValueKind::Seq | ValueKind::Iterable | ValueKind::Map => {}
        _ => return Ok(()),
    }
    state.consume_fuel(1 + value.len().unwrap_or(0) as u64 / 64)?;
    value.try_iter()?.checked().try_for_each(|item| {
        refuse(state, &if kind == ValueKind::Map { value.get_item(&item?)? } else { item? })
    })
}
