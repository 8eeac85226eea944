//! Answers many callers with one statement, by taking whatever has queued while the last one ran.

use tokio::sync::{mpsc, oneshot};

use crate::model::{Error, Result};

pub struct Batcher<Q, A>(mpsc::UnboundedSender<(Q, oneshot::Sender<Result<A>>)>);

impl<Q: Send + 'static, A: Send + 'static> Batcher<Q, A> {
    /// `answer` is given at most `most` questions, and gives their answers in the same order.
    pub fn start<F>(most: usize, mut answer: impl FnMut(Vec<Q>) -> F + Send + 'static) -> Self
    where
        F: Future<Output = Result<Vec<A>>> + Send,
    {
        let (questions, mut queue) = mpsc::unbounded_channel();
        let batcher = Self(questions);
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, most).await > 0 {
                let (questions, replies): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
                match answer(questions).await {
                    Ok(answers) => {
                        for (reply, answer) in replies.into_iter().zip(answers) {
                            reply.send(Ok(answer)).ok();
                        }
                    }
                    // What is queued would wait out the same timeout. A retry must not be among it.
                    Err(error) => {
                        let queued: Vec<_> =
                            std::iter::from_fn(|| Some(queue.try_recv().ok()?.1)).collect();
                        for reply in replies.into_iter().chain(queued) {
                            reply.send(Err(error.clone())).ok();
                        }
                    }
                }
            }
        });
        batcher
    }

    pub async fn ask(&self, question: Q) -> Result<A> {
        let (reply, answer) = oneshot::channel();
        self.0.send((question, reply)).ok();
        answer.await.map_err(|_| Error::internal("a question went unanswered"))?
    }
}
