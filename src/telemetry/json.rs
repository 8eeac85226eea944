//! A log line as one flat JSON object. The stock formatter parses each span's fields again for
//! every line, which costs more than sealing a call.

use std::fmt::{self, Write};

use tracing::{
    Event, Subscriber,
    field::{Field, Visit},
};
use tracing_subscriber::{
    field::RecordFields,
    fmt::{FmtContext, FormatEvent, FormatFields, FormattedFields, format::Writer},
    registry::LookupSpan,
};

use crate::model::{Json, Timestamp};

pub(super) struct JsonLines;

impl<S: Subscriber + for<'a> LookupSpan<'a>> FormatEvent<S, Self> for JsonLines {
    fn format_event(
        &self,
        context: &FmtContext<'_, S, Self>,
        mut line: Writer<'_>,
        event: &Event<'_>,
    ) -> fmt::Result {
        let (level, target) = (event.metadata().level(), event.metadata().target());
        write!(
            line,
            r#"{{"timestamp":"{}","level":"{level}","target":"{target}""#,
            Timestamp::now()
        )?;
        self.format_fields(line.by_ref(), event)?;
        for span in context.event_scope().into_iter().flatten() {
            line.write_str(
                span.extensions().get::<FormattedFields<Self>>().map_or("", |fields| fields),
            )?;
        }
        line.write_str("}\n")
    }
}

impl<'w> FormatFields<'w> for JsonLines {
    fn format_fields<R: RecordFields>(&self, line: Writer<'w>, fields: R) -> fmt::Result {
        let mut members = Members { line, written: Ok(()) };
        fields.record(&mut members);
        members.written
    }
}

/// Writes each field behind a comma.
struct Members<'w> {
    line: Writer<'w>,
    written: fmt::Result,
}

impl Members<'_> {
    fn member(&mut self, field: &Field, json: impl fmt::Display) {
        // Those are for the trace exporter.
        if !field.name().starts_with("otel.") {
            self.written =
                self.written.and_then(|()| write!(self.line, r#","{}":{json}"#, field.name()));
        }
    }
}

impl Visit for Members<'_> {
    fn record_u64(&mut self, field: &Field, value: u64) {
        self.member(field, value);
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.member(field, Quoted(value));
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        self.member(field, Quoted(format_args!("{value:?}")));
    }
}

/// Text as a JSON string.
struct Quoted<T>(T);

impl<T: fmt::Display> fmt::Display for Quoted<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_char('"')?;
        write!(Escaping(&mut *out), "{}", self.0)?;
        out.write_char('"')
    }
}

struct Escaping<W>(W);

impl<W: Write> Write for Escaping<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if !text.bytes().any(|byte| matches!(byte, ..b' ' | b'"' | b'\\')) {
            return self.0.write_str(text);
        }
        let json = Json::of(text);
        self.0.write_str(&json.as_str()[1..json.as_str().len() - 1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_reads_back_as_it_was() {
        for text in ["", "GET", "a\"b", "a\\", "\n\0é"] {
            let read: String = serde_json::from_str(&Quoted(text).to_string()).unwrap();
            assert_eq!(read, text);
        }
    }
}
