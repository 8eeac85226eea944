//! The faults. Each is over, and everything runs again, when `strike` returns.

use std::time::Duration;

use rand::{RngExt, rngs::StdRng};
use tokio::time::sleep;

use super::World;

/// How long a trap waits for the transaction that it is set for.
const TRAP_WAIT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    Kill,
    KillAfterCommit,
    Terminate,
    Pause,
    CutConnections,
    RefuseConnections,
    SlowDatabase,
    CrashDatabase,
    LoseStart,
    LoseCommit,
    LoseAnswerToStart,
    LoseAnswerToOutcome,
    LoseAnswerToProposal,
    BreakUpstream,
}

impl Fault {
    pub const ALL: [Self; 14] = [
        Self::Kill,
        Self::KillAfterCommit,
        Self::Terminate,
        Self::Pause,
        Self::CutConnections,
        Self::RefuseConnections,
        Self::SlowDatabase,
        Self::CrashDatabase,
        Self::LoseStart,
        Self::LoseCommit,
        Self::LoseAnswerToStart,
        Self::LoseAnswerToOutcome,
        Self::LoseAnswerToProposal,
        Self::BreakUpstream,
    ];

    /// Whether it struck: a trap may find no transaction to catch.
    pub async fn strike(self, world: &World, mut dice: StdRng) -> bool {
        let (proxy, postgres) = (world.app.proxy(), &world.app.journal_db.cluster);
        let replica = world.replicas()[dice.random_range(..2_usize)];
        let spell = Duration::from_millis(dice.random_range(50..400));
        for replica in world.replicas() {
            assert_eq!(replica.exit_status(), None, "a replica died of its own accord");
        }

        let mut trap = None;
        match self {
            Self::Kill => replica.restart().await,
            Self::KillAfterCommit => {
                let held = trap.insert(proxy.hold_commit(START));
                held.sprung_within(TRAP_WAIT).await;
                world.replicas().iter().for_each(|replica| replica.kill());
                held.release();
                tokio::join!(world.app.restart(), world.second.restart());
            }
            Self::Terminate => {
                assert!(replica.terminate().await.success());
                replica.restart().await;
            }
            Self::Pause => {
                replica.pause();
                sleep(spell * 4).await;
                replica.resume();
            }
            Self::CutConnections => proxy.cut(),
            Self::RefuseConnections => {
                proxy.refuse();
                sleep(spell).await;
            }
            Self::SlowDatabase => {
                proxy.delay(spell / 8);
                sleep(spell).await;
            }
            Self::CrashDatabase => {
                postgres.crash().await;
                postgres.boot().await;
            }
            Self::LoseStart => trap = Some(proxy.lose_statement(START)),
            Self::LoseCommit => {
                let open = trap.insert(proxy.hold_transaction(START));
                open.sprung_within(TRAP_WAIT).await;
                proxy.cut();
                open.release();
            }
            Self::LoseAnswerToStart => trap = Some(proxy.lose_commit(START)),
            Self::LoseAnswerToOutcome => trap = Some(proxy.lose_commit("EffectDone")),
            Self::LoseAnswerToProposal => trap = Some(proxy.lose_commit("ConfirmationIssued")),
            Self::BreakUpstream => world.payee.break_for(spell).await,
        }
        let struck = match trap {
            Some(trap) => trap.sprung_within(TRAP_WAIT).await,
            None => true,
        };
        proxy.restore();
        struck
    }
}

/// In the record of a write's start, and not in a read's.
const START: &str = r#""kind":"EffectStarted","tool":"pay"#;
