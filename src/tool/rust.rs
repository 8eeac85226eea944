//! Tools whose handlers are async Rust functions.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{ConfirmSpec, Context, Draft, Handler, Invocation, ToolError, ToolSpec};
use crate::model::{Approvers, Effect, Failure, FailureCode, Input, Json, OrgName};

pub(super) type Renderer =
    Arc<dyn Fn(&Context, &Input) -> BoxFuture<'static, Result<Prompt, ToolError>> + Send + Sync>;

/// A renderer's words. The service escapes them, and lists the input's fields beneath.
#[derive(Clone)]
#[must_use]
pub struct Prompt {
    pub(super) title: String,
    pub(super) summary: String,
    pub(super) warnings: Vec<String>,
    pub(super) ttl: Option<Duration>,
}

impl Prompt {
    /// Says in one line what will happen.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), summary: String::new(), warnings: Vec::new(), ttl: None }
    }

    /// Gives more context.
    pub fn summary(self, summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), ..self }
    }

    /// Adds something that the person should know first.
    pub fn warning(mut self, warning: impl Into<String>) -> Self {
        self.warnings.push(warning.into());
        self
    }

    /// Sets this call's expiry in place of the tool's. Anything over 30 days means 30 days.
    pub fn expires_in(self, ttl: Duration) -> Self {
        Self { ttl: Some(ttl), ..self }
    }
}

/// A tool that the program itself runs. It passes the same checks as one from a file.
#[derive(Clone)]
#[must_use]
pub struct RustTool {
    draft: Draft,
}

impl RustTool {
    /// A tool that changes nothing, and so runs at once.
    pub fn read(name: impl Into<String>, description: impl Into<String>) -> Self {
        Self::new(Effect::Read, name.into(), description.into())
    }

    /// A tool that waits for approval. It needs a [`title`](Self::title) or a [`renderer`](Self::renderer).
    pub fn write(name: impl Into<String>, description: impl Into<String>) -> Self {
        Self::new(Effect::Write, name.into(), description.into())
    }

    fn new(effect: Effect, name: String, description: String) -> Self {
        let spec = ToolSpec { name, description, effect: Some(effect), ..ToolSpec::default() };
        Self { draft: Draft::new(spec, None, None) }
    }

    /// The JSON Schema of its input. Without one it takes no fields.
    pub fn input_schema(self, schema: Value) -> Self {
        self.with(|spec| spec.input_schema = Some(schema))
    }

    /// What runs. An input that does not read as `I` is refused before anyone is asked.
    ///
    /// An error says that nothing was changed, unless it is marked [`ToolError::in_doubt`].
    pub fn handler<I, O, F>(
        mut self,
        handler: impl Fn(Context, I) -> F + Send + Sync + 'static,
    ) -> Self
    where
        I: DeserializeOwned + 'static,
        O: Serialize,
        F: Future<Output = Result<O, ToolError>> + Send + 'static,
    {
        self.draft.handler = Some(Arc::new(Function { handler, input: PhantomData }));
        self
    }

    /// Words the request for approval. Its error is the call's result, and nobody is asked.
    pub fn renderer<I, F>(
        mut self,
        renderer: impl Fn(Context, I) -> F + Send + Sync + 'static,
    ) -> Self
    where
        I: DeserializeOwned,
        F: Future<Output = Result<Prompt, ToolError>> + Send + 'static,
    {
        self.draft.renderer = Some(Arc::new(move |context, input| {
            let rendering = typed(input).map(|input| renderer(context.clone(), input));
            Box::pin(async { rendering?.await })
        }));
        self
    }

    /// A Jinja template for the request's title, in place of a renderer.
    pub fn title(self, template: impl Into<String>) -> Self {
        self.confirm(|confirm| confirm.title = Some(template.into()))
    }

    /// A Jinja template for the text under the title.
    pub fn summary(self, template: impl Into<String>) -> Self {
        self.confirm(|confirm| confirm.summary = Some(template.into()))
    }

    /// How long a request waits for a decision: 30 minutes, unless set.
    pub fn ttl(self, ttl: Duration) -> Self {
        self.confirm(|confirm| confirm.ttl = Some(ttl))
    }

    /// Who may decide: the requester or an operator, unless set.
    pub fn approvers(self, approvers: Approvers) -> Self {
        self.confirm(|confirm| confirm.approvers = Some(approvers))
    }

    /// How many distinct people must approve: one, unless set.
    pub fn quorum(self, quorum: u8) -> Self {
        self.confirm(|confirm| confirm.quorum = Some(quorum))
    }

    /// Makes a read wait for approval too.
    pub fn requires_confirmation(self) -> Self {
        self.with(|spec| spec.requires_confirmation = true)
    }

    /// How long the handler, and the renderer, may take: 30 seconds, unless set.
    pub fn timeout(self, timeout: Duration) -> Self {
        self.with(|spec| spec.timeout = Some(timeout))
    }

    /// The size above which a result is withheld: 65,536 bytes, unless set.
    pub fn max_result_bytes(self, bytes: usize) -> Self {
        self.with(|spec| spec.max_result_bytes = bytes)
    }

    /// Promises that the handler acts once per [`Context::call`], so a write in doubt may be retried.
    pub fn idempotent(self) -> Self {
        self.with(|spec| spec.idempotent = true)
    }

    /// Makes the tool exist for these orgs alone.
    pub fn orgs(self, orgs: impl IntoIterator<Item = OrgName>) -> Self {
        self.with(|spec| spec.orgs = Some(orgs.into_iter().collect()))
    }

    pub(crate) fn draft(&self) -> &Draft {
        &self.draft
    }

    fn with(mut self, change: impl FnOnce(&mut ToolSpec)) -> Self {
        change(&mut self.draft.spec);
        self
    }

    fn confirm(self, change: impl FnOnce(&mut ConfirmSpec)) -> Self {
        self.with(|spec| change(spec.confirm.get_or_insert_default()))
    }
}

impl fmt::Debug for RustTool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RustTool").field("name", &self.draft.spec.name).finish_non_exhaustive()
    }
}

struct Function<H, I> {
    handler: H,
    input: PhantomData<fn(I)>,
}

impl<H, I, O, F> Handler for Function<H, I>
where
    H: Fn(Context, I) -> F + Send + Sync + 'static,
    I: DeserializeOwned + 'static,
    O: Serialize,
    F: Future<Output = Result<O, ToolError>> + Send + 'static,
{
    fn call<'a>(&'a self, invocation: Invocation<'a>) -> BoxFuture<'a, Result<Json, ToolError>> {
        let context = invocation.context.clone();
        let running = typed(invocation.input).map(|input| (self.handler)(context, input));
        Box::pin(async {
            let text = serde_json::to_string(&running?.await?);
            text.and_then(Json::parse)
                .map_err(|_| ToolError::failed("The tool's result has no JSON form.").in_doubt())
        })
    }

    fn identity(&self) -> Value {
        json!("rust")
    }

    fn check(&self, input: &Input) -> Result<(), Failure> {
        // The program's own `Deserialize` runs here, outside any handler.
        let read = std::panic::AssertUnwindSafe(|| typed::<I>(input).map(drop));
        std::panic::catch_unwind(read).unwrap_or_else(|_| Err(super::contain::crashed()))
    }
}

fn typed<I: DeserializeOwned>(input: &Input) -> Result<I, Failure> {
    serde_path_to_error::deserialize(input.value()).map_err(|error| {
        let message = format!("The input does not fit this tool: {:.300}.", error.to_string());
        Failure::permanent(FailureCode::InvalidInput, message)
    })
}
