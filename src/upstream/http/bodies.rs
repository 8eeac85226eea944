//! Reads one upstream's response bodies in bounded memory, however many arrive at once.

use http_body_util::BodyExt;
use hyper::body::{Body, Incoming};
use tokio::sync::Semaphore;

use crate::model::{Json, Limits};

/// A body reads this far without waiting for room.
const SMALL: usize = 64 << 10;
/// How many times over a body is in memory while it becomes a sealed result.
const COPIES: usize = 4;

/// Why a body was not read to its end.
pub enum Unread {
    TooLong,
    BrokeOff,
}

pub struct Bodies {
    /// The longest body.
    pub limit: usize,
    /// Bytes, for the bodies that are not small.
    room: Semaphore,
}

impl Bodies {
    pub fn new(limits: &Limits) -> Self {
        let limit = limits.upstream_response_bytes;
        let share = limits.in_flight_bytes / 2 / COPIES;
        Self { limit, room: Semaphore::new(share.max(limit).min(Semaphore::MAX_PERMITS)) }
    }

    pub async fn read(&self, mut body: Incoming) -> Result<Json, Unread> {
        let stated = body.size_hint().exact();
        if stated.is_some_and(|stated| stated > self.limit as u64) {
            return Err(Unread::TooLong);
        }
        // Frames are copied as they come: each one kept would pin a whole read buffer.
        let mut bytes = Vec::new();
        let mut room = None;
        while let Some(frame) = body.frame().await {
            let Ok(data) = frame.map_err(|_| Unread::BrokeOff)?.into_data() else { continue };
            let length = bytes.len() + data.len();
            if length > self.limit {
                return Err(Unread::TooLong);
            }
            // All that it may need is taken at once, so no two bodies wait for each other.
            if length > SMALL && room.is_none() {
                let most = stated.unwrap_or(self.limit as u64).try_into().unwrap_or(u32::MAX);
                room = self.room.acquire_many(most).await.ok();
                bytes.reserve_exact((stated.unwrap_or(0) as usize).saturating_sub(bytes.len()));
            }
            bytes.extend_from_slice(&data);
        }
        Ok(Json::from_body(&bytes))
    }
}
