//! Carries one endpoint's events from the journal: in order, at least once, one replica at a time.

use std::{sync::Arc, time::Duration};

use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::{
    WebhookSpec,
    event::{CallChange, Event, Subject, call_type},
    sender::{self, Sender},
    spec::CHECKPOINT,
};
use crate::{
    model::{Code, Digest, Error, Result, Timestamp},
    service::{Services, proofs::Signed},
    store::webhooks::{Claim, Cursor, LEASE, Progress, StoredEvent},
    telemetry::metrics,
};

/// The feed announces events, but not a lapsed lease or a checkpoint that has come due.
const RECHECK: Duration = Duration::from_secs(1);

pub struct Courier {
    services: Arc<Services>,
    spec: WebhookSpec,
    /// Its place in the configuration, which stands for it in logs and metrics.
    place: usize,
    cursor: Cursor,
    sender: Sender,
}

impl Courier {
    pub async fn for_each(
        services: &Arc<Services>,
        specs: &[WebhookSpec],
    ) -> anyhow::Result<Vec<Self>> {
        if specs.is_empty() {
            return Ok(Vec::new());
        }
        let (client, mut couriers) = (sender::client()?, Vec::new());
        for (place, spec) in specs.iter().enumerate() {
            let endpoint = spec.identity(&specs[..place]);
            let cursor = Cursor { org: spec.org.clone(), endpoint, holder: Uuid::new_v4() };
            services.store.open_cursor(&cursor).await?;
            let (sender, spec) = (Sender::new(client.clone(), spec)?, spec.clone());
            couriers.push(Self { services: services.clone(), spec, place, cursor, sender });
        }
        Ok(couriers)
    }

    /// A failure has been logged where it arose, and the next turn starts again from the cursor.
    pub async fn run(self) {
        let mut news = self.services.store.feed().events(&self.cursor.org);
        loop {
            match self.take_turn().await {
                Ok(true) => {}
                Ok(false) => drop(timeout(RECHECK, news.changed()).await),
                Err(_) => sleep(RECHECK).await,
            }
        }
    }

    /// Sends one page if the lease can be had, and tells whether more is waiting.
    async fn take_turn(&self) -> Result<bool> {
        let checkpoints = self.spec.wants(CHECKPOINT);
        let Some(claim) = self.services.store.claim_cursor(&self.cursor, checkpoints).await? else {
            return Ok(false);
        };
        let more = tokio::select! {
            more = self.catch_up(claim) => more,
            lost = self.keep_lease() => lost,
        }?;
        self.report(Progress::Finished).await.map(|()| more)
    }

    /// Ends only when the lease may have passed to another replica.
    async fn keep_lease<T>(&self) -> Result<T> {
        loop {
            sleep(LEASE / 4).await;
            timeout(LEASE / 2, self.report(Progress::Working))
                .await
                .map_err(|_| lease_lost())??;
        }
    }

    async fn report(&self, progress: Progress) -> Result<()> {
        let held = self.services.store.move_cursor(&self.cursor, progress).await?;
        held.then_some(()).ok_or_else(lease_lost)
    }

    async fn catch_up(&self, claim: Claim) -> Result<bool> {
        let org = &self.cursor.org;
        if claim.checkpoint_due {
            let Signed { size, note } = self.services.evidence_unchecked(org).checkpoint().await?;
            let id = Digest::of(note.as_bytes()).to_string();
            let subject = Subject::Checkpoint { org: org.clone(), size, note };
            self.deliver(Event { id, at: Timestamp::now(), subject }).await;
            self.report(Progress::Checkpoint(size)).await?;
        }
        let wanted = |status| self.spec.wants(&call_type(status));
        let backlog = self.services.store.backlog(org, claim.position, wanted).await?;
        for stored in backlog.events {
            let next = stored.record.index + 1;
            self.deliver(self.event(stored)?).await;
            self.report(Progress::Reached(next)).await?;
        }
        self.report(Progress::Reached(backlog.end)).await.map(|()| backlog.more)
    }

    fn event(&self, StoredEvent { record, status, tool }: StoredEvent) -> Result<Event> {
        let record = record.parse()?;
        let id = record.effect_key.ok_or_else(|| Error::internal("an event names no call"))?;
        let url = format!("{}/ui/approvals/{id}", self.services.settings.public_url);
        let change = CallChange { id, run: record.run, tool, status, url, title: None };
        Ok(Event { id: record.id.to_string(), at: record.at, subject: Subject::Call(change) })
    }

    /// Returns once the endpoint has accepted the event.
    async fn deliver(&self, mut event: Event) {
        for earlier in 0.. {
            // Opened for each attempt, so that a title erased during an outage is not sent after it.
            if let (true, Subject::Call(change)) = (self.spec.preview, &mut event.subject) {
                let call = self.services.gate.call_unchecked(&self.cursor.org, change.id).await;
                let title = call.ok().and_then(|call| Some(call.confirmation?.preview.title));
                change.title = title.filter(|title| !title.is_empty());
            }
            let sent = self.sender.send(&event).await;
            metrics::webhook_attempted(self.place, sent.is_ok());
            let Err(cause) = sent else { return };
            let pause = cause.pause(earlier);
            tracing::warn!(webhook = self.place, %cause, ?pause, "a webhook will be tried again");
            sleep(pause).await;
        }
    }
}

fn lease_lost() -> Error {
    Error::new(Code::Unavailable, "Another replica may be serving this webhook.")
}
