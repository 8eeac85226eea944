//! A queue that is worked off in batches, by a bounded number of tasks that live only while it has work.

use std::collections::VecDeque;

use parking_lot::Mutex;

pub struct Lanes<T>(Mutex<State<T>>);

struct State<T> {
    queued: VecDeque<T>,
    free: usize,
}

impl<T> Lanes<T> {
    pub fn new(lanes: usize) -> Self {
        Self(Mutex::new(State { queued: VecDeque::new(), free: lanes }))
    }

    /// Tells whether the caller has been given a lane. It must then [`take`](Self::take) until that gives nothing.
    #[must_use]
    pub fn push(&self, item: T) -> bool {
        let mut state = self.0.lock();
        state.queued.push_back(item);
        state.free.checked_sub(1).map(|free| state.free = free).is_some()
    }

    /// The oldest items: one, and more while their weights add up to less than `most`. With nothing
    /// queued, the caller's lane is free again.
    pub fn take(&self, most: usize, weight: impl Fn(&T) -> usize) -> Option<Vec<T>> {
        let mut state = self.0.lock();
        if state.queued.is_empty() {
            state.free += 1;
            return None;
        }
        let count = fitting(state.queued.iter().map(weight), most);
        Some(state.queued.drain(..count).collect())
    }

    /// Everything queued, for a lane that has met an outage: the rest would wait out the same
    /// timeout. Call it before answering anyone, so that a caller's retry gets a try of its own.
    pub fn abandon(&self) -> VecDeque<T> {
        std::mem::take(&mut self.0.lock().queued)
    }
}

/// How many of `sizes` begin before their sum reaches `most`.
pub fn fitting(sizes: impl Iterator<Item = usize>, most: usize) -> usize {
    let before = sizes.scan(0, |total, size| Some(std::mem::replace(total, *total + size)));
    before.take_while(|total| *total < most).count()
}
