//! Finds or makes users' keys, many to a commit, so that a stream of new users stays cheap.

use std::sync::Arc;

use sqlx::query;
use tokio::sync::{mpsc, oneshot};

use super::{DataKey, Envelope, Key, MasterKeys, UserKeys, master::wrap, users::NAME};
use crate::{
    db::Db,
    model::{CaseName, Code, Digest, Error, KeyId, OrgName, Result, UserId},
};

const BATCH: usize = 512;

struct Wanted {
    org: OrgName,
    lookup: Digest,
    user: UserId,
    case: Option<CaseName>,
    reply: oneshot::Sender<Result<Wrapped>>,
}

/// The id and wrapped form of the user's key, then of the data key.
type Wrapped = (KeyId, Envelope, KeyId, Envelope);

pub(super) struct Obtainer {
    queue: mpsc::UnboundedSender<Wanted>,
    masters: Arc<MasterKeys>,
}

impl Obtainer {
    pub(super) fn start(db: Db, masters: Arc<MasterKeys>) -> Self {
        let (queue, wanted) = mpsc::unbounded_channel();
        tokio::spawn(serve(db, masters.clone(), wanted));
        Self { queue, masters }
    }

    pub(super) async fn obtain(
        &self,
        org: &OrgName,
        lookup: Digest,
        user: &UserId,
        case: Option<&CaseName>,
    ) -> Result<UserKeys> {
        let (reply, answer) = oneshot::channel();
        self.queue
            .send(Wanted {
                org: org.clone(),
                lookup,
                user: user.clone(),
                case: case.cloned(),
                reply,
            })
            .ok();
        let (subject, user_key, id, data_key) = answer.await.map_err(|_| {
            Error::new(Code::Unavailable, "The user's keys changed during this request. Try again.")
        })??;
        Ok(UserKeys {
            user: self.masters.unwrap(org, subject, &user_key)?,
            data: Arc::new(DataKey {
                key: self.masters.unwrap(org, id, &data_key)?,
                user: user.clone(),
            }),
        })
    }
}

async fn serve(db: Db, masters: Arc<MasterKeys>, mut queue: mpsc::UnboundedReceiver<Wanted>) {
    let mut master = masters.first();
    let mut batch = Vec::new();
    while queue.recv_many(&mut batch, BATCH).await > 0 {
        match offer_under_newest(&db, &masters, &mut master, &batch).await {
            Ok(rows) => {
                let mut replies: Vec<_> =
                    batch.drain(..).map(|wanted| Some(wanted.reply)).collect();
                for (n, subject, user_key, id, data_key) in rows {
                    if let Some(reply) = replies[n as usize - 1].take() {
                        reply.send(Ok((subject, user_key, id, data_key))).ok();
                    }
                }
            }
            Err(error) => {
                for wanted in batch.drain(..).chain(std::iter::from_fn(|| queue.try_recv().ok())) {
                    wanted.reply.send(Err(error.clone())).ok();
                }
            }
        }
    }
}

type Obtained = (i64, KeyId, Envelope, KeyId, Envelope);

/// The store refuses keys under a master key that a rotation has replaced; then `master` follows it.
async fn offer_under_newest(
    db: &Db,
    masters: &MasterKeys,
    master: &mut Key,
    batch: &[Wanted],
) -> Result<Vec<Obtained>> {
    let rows = offer(db, master, batch).await?;
    if !rows.is_empty() {
        return Ok(rows);
    }
    *master = masters.get(super::rotate::newest_master(db).await?)?;
    offer(db, master, batch).await
}

async fn offer(db: &Db, master: &Key, batch: &[Wanted]) -> Result<Vec<Obtained>> {
    let fresh = || batch.iter().map(|_| Key::generate()).collect::<Vec<_>>();
    let (user_keys, data_keys) = (fresh(), fresh());
    let ids = |keys: &[Key]| keys.iter().map(Key::id).collect::<Vec<_>>();
    let each = |keys: &[Key], seal: &dyn Fn(&Wanted, &Key) -> Envelope| {
        batch
            .iter()
            .zip(keys)
            .map(|(wanted, key)| seal(wanted, key).as_base64().to_owned())
            .collect::<Vec<_>>()
    };
    let obtain = query("SELECT * FROM keyring.obtain($1, $2, $3, $4, $5, $6, $7, $8, $9)")
        .bind(master.id())
        .bind(batch.iter().map(|wanted| wanted.org.as_str()).collect::<Vec<_>>())
        .bind(batch.iter().map(|wanted| wanted.lookup).collect::<Vec<_>>())
        .bind(batch.iter().map(|wanted| wanted.case.as_deref().unwrap_or("")).collect::<Vec<_>>())
        .bind(ids(&user_keys))
        .bind(each(&user_keys, &|wanted, key| wrap(master, &wanted.org, key)))
        .bind(each(&user_keys, &|wanted, key| key.seal(NAME, wanted.user.as_str().as_bytes())))
        .bind(ids(&data_keys))
        .bind(each(&data_keys, &|wanted, key| wrap(master, &wanted.org, key)));
    db.all(obtain).await
}
