//! Replays facts by run or by call, in flat memory.
//!
//! A run can go on at any distance and a call can be started again at any distance, so none may be
//! forgotten. Facts are therefore dealt into buckets on disk, and replayed one bucket at a time.

use std::{
    collections::HashMap,
    fs::File,
    hash::{BuildHasher, Hash, RandomState},
    io::{self, Read, Seek, SeekFrom, Write},
};

use super::report::Rejection;

const BUCKETS: usize = 256;
/// A fact's size on disk: its group, its line and its three words.
const FACT: usize = 6 * 8;
/// What a bucket collects before it is written out.
const CHUNK: usize = if cfg!(test) { 2 } else { 128 } * FACT;
/// How many groups are replayed at once. A bucket's other groups are dealt out again.
const IN_MEMORY: usize = if cfg!(test) { 4 } else { 50_000 };

/// What a check needs to know of one record.
pub type Words = [u64; 3];

/// What is known of one run or call, as its facts go by in the order of their lines.
pub trait Group: Default {
    /// Takes in a fact, or says what is wrong with it. Answers whether the fact is to be counted.
    fn apply(&mut self, line: u64, words: Words) -> Result<bool, String>;
}

/// Facts waiting to be replayed.
pub struct Groups {
    keys: RandomState,
    buckets: Vec<Bucket>,
    /// Made when the first chunk is full, so a small export needs none.
    file: Option<File>,
    written: u64,
}

#[derive(Clone, Default)]
struct Bucket {
    chunks: Vec<u64>,
    rest: Vec<u8>,
}

#[derive(Default)]
struct Outcome {
    counted: u64,
    first_fault: Option<(u64, String)>,
}

impl Default for Groups {
    fn default() -> Self {
        let buckets = vec![Bucket::default(); BUCKETS];
        Self { keys: RandomState::new(), buckets, file: None, written: 0 }
    }
}

impl Groups {
    /// Stands in for `value`, and is never 0. It is keyed afresh for each verification, so whoever
    /// wrote the export cannot have looked for collisions.
    pub fn fingerprint(&self, value: impl Hash) -> u64 {
        self.keys.hash_one(value).max(1)
    }

    pub fn push(&mut self, group: &str, line: u64, words: Words) -> Result<(), Rejection> {
        let group = [self.fingerprint((0_u8, group)), self.fingerprint((1_u8, group))];
        self.deal(group, line, words).map_err(Rejection::NoScratchSpace)
    }

    /// Counts the facts that `G` wants counted, or gives the fault on the earliest line.
    pub fn replay<G: Group>(self) -> Result<u64, Rejection> {
        let mut outcome = Outcome::default();
        self.replay_into::<G>(&mut outcome).map_err(Rejection::NoScratchSpace)?;
        outcome
            .first_fault
            .map_or(Ok(outcome.counted), |(line, what)| Err(Rejection::at(line, what)))
    }

    fn deal(&mut self, group: [u64; 2], line: u64, [a, b, c]: Words) -> io::Result<()> {
        let bucket = &mut self.buckets[self.keys.hash_one(group[0]) as usize % BUCKETS];
        bucket.rest.reserve_exact(CHUNK - bucket.rest.len());
        bucket
            .rest
            .extend([group[0], group[1], line, a, b, c].map(u64::to_ne_bytes).as_flattened());
        if bucket.rest.len() == CHUNK {
            let file = match &mut self.file {
                Some(file) => file,
                none => none.insert(tempfile::tempfile()?),
            };
            file.write_all(&bucket.rest)?;
            bucket.chunks.push(self.written);
            self.written += CHUNK as u64;
            bucket.rest.clear();
        }
        Ok(())
    }

    fn replay_into<G: Group>(mut self, outcome: &mut Outcome) -> io::Result<()> {
        let mut groups = HashMap::<[u64; 2], G>::new();
        let mut chunk = vec![0; CHUNK];
        for bucket in self.buckets {
            let mut overflow = None::<Self>;
            let mut replay = |bytes: &[u8]| -> io::Result<()> {
                for fact in bytes.as_chunks::<8>().0.as_chunks::<6>().0 {
                    let [high, low, line, words @ ..] = fact.map(u64::from_ne_bytes);
                    if groups.len() < IN_MEMORY || groups.contains_key(&[high, low]) {
                        outcome
                            .note(line, groups.entry([high, low]).or_default().apply(line, words));
                    } else {
                        overflow.get_or_insert_default().deal([high, low], line, words)?;
                    }
                }
                Ok(())
            };
            if let Some(file) = &mut self.file {
                for start in bucket.chunks {
                    file.seek(SeekFrom::Start(start))?;
                    file.read_exact(&mut chunk)?;
                    replay(&chunk)?;
                }
            }
            replay(&bucket.rest)?;
            groups.clear();
            if let Some(overflow) = overflow {
                overflow.replay_into::<G>(outcome)?;
            }
        }
        Ok(())
    }
}

impl Outcome {
    fn note(&mut self, line: u64, applied: Result<bool, String>) {
        match applied {
            Ok(counts) => self.counted += u64::from(counts),
            Err(what) if self.first_fault.as_ref().is_none_or(|(first, _)| line < *first) => {
                self.first_fault = Some((line, what));
            }
            Err(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Expects its facts to count up from 0.
    #[derive(Default)]
    struct Counter(u64);

    impl Group for Counter {
        fn apply(&mut self, _: u64, [round, ..]: Words) -> Result<bool, String> {
            self.0 += 1;
            if round + 1 == self.0 { Ok(round == 0) } else { Err("out of turn".into()) }
        }
    }

    fn replay(skipped: &[u64]) -> Result<u64, Rejection> {
        let mut groups = Groups::default();
        for line in (0..9000).filter(|line| !skipped.contains(line)) {
            groups.push(&(line % 3000).to_string(), line, [line / 3000, 0, 0]).unwrap();
        }
        groups.replay::<Counter>()
    }

    #[test]
    fn more_groups_than_fit_in_memory_each_see_all_their_facts_in_order() {
        assert_eq!(replay(&[]).unwrap(), 3000);
    }

    #[test]
    fn the_earliest_fault_is_reported_whatever_its_bucket() {
        let skipped: Vec<u64> = (2000..2100).collect();
        assert!(matches!(replay(&skipped), Err(Rejection::At { line: 5000, .. })));
    }
}
