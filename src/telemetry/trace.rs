//! W3C trace context, and the optional export of spans over OTLP.

use std::{
    env,
    sync::atomic::{AtomicBool, Ordering},
};

use anyhow::anyhow;
use http::HeaderMap;
use opentelemetry::{
    Context,
    propagation::{Extractor, TextMapPropagator},
    trace::{TraceContextExt, TracerProvider},
};
use opentelemetry_otlp::SpanExporter;
use opentelemetry_sdk::{Resource, propagation::TraceContextPropagator, trace::SdkTracerProvider};
use tracing::{Span, Subscriber, level_filters::LevelFilter};
use tracing_opentelemetry::OpenTelemetrySpanExt;
use tracing_subscriber::{Layer, registry::LookupSpan};

const HEADER: &str = "traceparent";

static EXPORTING: AtomicBool = AtomicBool::new(false);

/// Makes a request's `span` a child of its caller's. Call it before the span is entered.
pub fn join(span: &Span, headers: &HeaderMap) {
    if EXPORTING.load(Ordering::Relaxed)
        && let Some(caller) = caller(headers)
    {
        // It fails only for a span that is not exported.
        span.set_parent(caller).ok();
    }
}

/// The `traceparent` for an upstream: the current span's if spans are exported, else the caller's.
pub fn traceparent(headers: &HeaderMap) -> Option<String> {
    let own = EXPORTING.load(Ordering::Relaxed).then(|| Span::current().context());
    own.as_ref().and_then(header).or_else(|| header(&caller(headers)?))
}

fn header(context: &Context) -> Option<String> {
    let span = context.span();
    let span = span.span_context();
    span.is_valid()
        .then(|| format!("00-{}-{}-{:02x}", span.trace_id(), span.span_id(), span.trace_flags()))
}

fn caller(headers: &HeaderMap) -> Option<Context> {
    let sent = headers.get(HEADER)?.to_str().ok()?;
    // The propagator would pad fields that are too short.
    sent.split('-')
        .map(str::len)
        .take(4)
        .eq([2, 32, 16, 2])
        .then(|| TraceContextPropagator::new().extract_with_context(&Context::new(), &Parent(sent)))
}

/// Offers `traceparent` alone: `tracestate` is the caller's free text.
struct Parent<'a>(&'a str);

impl Extractor for Parent<'_> {
    fn get(&self, key: &str) -> Option<&str> {
        (key == HEADER).then_some(self.0)
    }

    fn keys(&self) -> Vec<&str> {
        vec![HEADER]
    }
}

/// The exporter that the standard `OTEL_*` variables describe, if they name an endpoint.
pub(super) fn provider() -> anyhow::Result<Option<SdkTracerProvider>> {
    let set = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let is = |name, value| set(name).is_some_and(|set| set.eq_ignore_ascii_case(value));
    let endpoint = set("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT").or(set("OTEL_EXPORTER_OTLP_ENDPOINT"));
    if endpoint.is_none() || is("OTEL_SDK_DISABLED", "true") || is("OTEL_TRACES_EXPORTER", "none") {
        return Ok(None);
    }
    // The library's error may quote the endpoint or a header, and either may hold a secret.
    let exporter = SpanExporter::builder().with_http().build().map_err(|_| {
        anyhow!("cannot export traces: OTEL_EXPORTER_OTLP_* must name an http or https endpoint, the protocol http/protobuf and no compression")
    })?;
    let mut resource = Resource::builder();
    let attributes = set("OTEL_RESOURCE_ATTRIBUTES").unwrap_or_default();
    if set("OTEL_SERVICE_NAME").is_none() && !attributes.contains("service.name=") {
        resource = resource.with_service_name(env!("CARGO_PKG_NAME"));
    }
    let provider = SdkTracerProvider::builder().with_resource(resource.build());
    EXPORTING.store(true, Ordering::Relaxed);
    Ok(Some(provider.with_batch_exporter(exporter).build()))
}

pub(super) fn layer<S>(provider: &SdkTracerProvider) -> impl Layer<S> + use<S>
where
    S: Subscriber + for<'a> LookupSpan<'a>,
{
    tracing_opentelemetry::layer()
        .with_tracer(provider.tracer(env!("CARGO_PKG_NAME")))
        .with_location(false)
        .with_threads(false)
        .with_tracked_inactivity(false)
        .with_filter(LevelFilter::INFO)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passed_on(sent: &str) -> Option<String> {
        traceparent(&HeaderMap::from_iter([(HEADER.parse().unwrap(), sent.parse().unwrap())]))
    }

    #[test]
    fn only_a_valid_traceparent_is_passed_on() {
        let valid = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
        assert_eq!(passed_on(valid).as_deref(), Some(valid));
        assert_eq!(passed_on(&format!("01{}-more", &valid[2..])).as_deref(), Some(valid));
        for invalid in [
            "",
            "00-1-2-01",
            "00-00000000000000000000000000000000-b7ad6b7169203331-01",
            &valid.to_uppercase(),
            &format!("{valid}-alice"),
        ] {
            assert_eq!(passed_on(invalid), None, "{invalid}");
        }
    }
}
