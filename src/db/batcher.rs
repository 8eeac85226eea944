//! Answers many callers with one statement, by taking whatever has queued while the last one ran.

use std::{panic::AssertUnwindSafe, sync::Arc};

use futures_util::{FutureExt, future::BoxFuture};
use tokio::sync::oneshot;

use super::Lanes;
use crate::model::{Code, Error, Result};

pub struct Batcher<Q, A>(Arc<Shared<Q, A>>);

struct Shared<Q, A> {
    asked: Lanes<(Q, oneshot::Sender<Result<A>>)>,
    most: usize,
    answer: Box<dyn Fn(Vec<Q>) -> Answers<A> + Send + Sync>,
}

type Answers<A> = BoxFuture<'static, Result<Vec<A>>>;

impl<Q: Send + 'static, A: Send + 'static> Batcher<Q, A> {
    /// `answer` is given `with` and at most `most` questions, and gives their answers in the same
    /// order. It runs in up to `lanes` tasks at once, on the runtime of those who ask.
    pub fn new<W, F>(with: W, lanes: usize, most: usize, answer: fn(W, Vec<Q>) -> F) -> Self
    where
        W: Clone + Send + Sync + 'static,
        F: Future<Output = Result<Vec<A>>> + Send + 'static,
    {
        let answer = Box::new(move |questions| answer(with.clone(), questions).boxed());
        Self(Arc::new(Shared { asked: Lanes::new(lanes), most, answer }))
    }

    pub async fn ask(&self, question: Q) -> Result<A> {
        let (reply, answer) = oneshot::channel();
        if self.0.asked.push((question, reply)) {
            tokio::spawn(self.0.clone().serve());
        }
        answer.await.map_err(|_| Error::internal("a question went unanswered"))?
    }
}

impl<Q, A> Shared<Q, A> {
    async fn serve(self: Arc<Self>) {
        while let Some(batch) = self.asked.take(self.most, |_| 1) {
            let (questions, mut replies): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
            match AssertUnwindSafe((self.answer)(questions)).catch_unwind().await {
                Ok(Ok(answers)) => {
                    for (reply, answer) in replies.into_iter().zip(answers) {
                        reply.send(Ok(answer)).ok();
                    }
                }
                Ok(Err(error)) => {
                    if error.code == Code::Unavailable {
                        replies.extend(self.asked.abandon().into_iter().map(|asked| asked.1));
                    }
                    for reply in replies {
                        reply.send(Err(error.clone())).ok();
                    }
                }
                Err(_panic) => {}
            }
        }
    }
}
