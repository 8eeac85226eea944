//! Checkpoints, proofs and exports.

use std::sync::Arc;

use futures_util::{Stream, StreamExt, stream};

use super::Services;
use crate::{
    journal::proof::{Proof, Question, Signer, Trailer},
    keyring::Keyring,
    model::{Allowed, Code, Error, Json, OrgName, Result, RunName, may},
    store::Store,
};

/// One org's journal, as an auditor sees it.
pub struct Evidence {
    org: OrgName,
    store: Arc<Store>,
    keyring: Arc<Keyring>,
}

/// A signed note, and the number of records that it covers.
pub struct Signed {
    pub size: u64,
    pub note: String,
}

impl Services {
    pub fn evidence(&self, who: &Allowed<may::Audit>) -> Evidence {
        self.evidence_unchecked(&who.org)
    }

    /// For the command line and for webhooks, which have no credential.
    pub fn evidence_unchecked(&self, org: &OrgName) -> Evidence {
        Evidence { org: org.clone(), store: self.store.clone(), keyring: self.keyring.clone() }
    }
}

impl Evidence {
    pub async fn verifier_key(&self) -> Result<String> {
        Ok(self.signer().await?.verifier_key())
    }

    /// A checkpoint that covers every record committed so far.
    pub async fn checkpoint(&self) -> Result<Signed> {
        let size = self.store.journal_size(&self.org).await?;
        let root = self.store.prove(&self.org, Question::Root { size }).await?;
        let root = root.and_then(|root| root.hashes().next()).expect("every tree has a root");
        Ok(Signed { size, note: self.signer().await?.sign(size, root) })
    }

    pub async fn inclusion(&self, index: u64, size: u64) -> Result<Proof> {
        self.prove(Question::Inclusion { index, size }, "`index` must be less than `size`.").await
    }

    pub async fn consistency(&self, from: u64, to: u64) -> Result<Proof> {
        self.prove(Question::Consistency { from, to }, "`from` must not be more than `to`.").await
    }

    /// The records so far, of the org or of one run, and then the line that vouches for them.
    ///
    /// Records never change, so the stream needs no snapshot, and holds no connection between items.
    pub async fn export(
        self,
        run: Option<RunName>,
    ) -> Result<impl Stream<Item = Result<Vec<u8>>> + Send> {
        let end = match &run {
            Some(run) => Some(
                self.store.run_end(&self.org, run).await?.ok_or_else(|| Error::not_found("run"))?,
            ),
            None => None,
        };
        let Signed { size, note } = self.checkpoint().await?;
        let (rest, proof) = match end {
            Some(end) => (1..end.seq + 1, Some(self.inclusion(end.index, size).await?)),
            None => (0..size, None),
        };
        let trailer = format!("{}\n", Json::of(&Trailer { checkpoint: note, proof }).as_str());
        let records = stream::try_unfold((self, run, rest), async |(this, run, mut rest)| {
            if rest.is_empty() {
                return Ok(None);
            }
            let lines = this.store.lines(&this.org, run.as_ref(), &mut rest).await?;
            Ok(Some((lines, (this, run, rest))))
        });
        Ok(records.chain(stream::iter([Ok(trailer.into_bytes())])))
    }

    async fn prove(&self, question: Question, rule: &'static str) -> Result<Proof> {
        let (size, asked) = (self.store.journal_size(&self.org).await?, question.size());
        if asked > size {
            let detail =
                format!("The journal has {size} records, so it has no tree of size {asked}.");
            return Err(Error::new(Code::InvalidRequest, detail));
        }
        self.store
            .prove(&self.org, question)
            .await?
            .ok_or_else(|| Error::new(Code::InvalidRequest, rule))
    }

    async fn signer(&self) -> Result<Signer> {
        Ok(Signer::new(&self.org, &self.keyring.signing_seed(&self.org).await?))
    }
}
