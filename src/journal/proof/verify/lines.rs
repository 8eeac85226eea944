//! Splits an export into lines and hashes them, on a thread of its own.

use std::{
    io::{self, BufRead, BufReader, Read},
    ops::Range,
    sync::mpsc,
    thread,
};

use super::report::Rejection;
use crate::{journal::leaf_hash, model::Digest};

const BLOCK: usize = 128 << 10;
/// A longer line is cut here, and then does not parse. No record comes near it.
const LONGEST_LINE: u64 = 256 << 20;

/// One line, without its ending.
pub struct Line<'a> {
    /// Counted from 1.
    pub number: u64,
    pub bytes: &'a [u8],
    pub hash: Digest,
    /// `hash` as the links of later records spell it.
    pub hex: &'a [u8; 64],
    pub crlf: bool,
    /// The file ends inside this line.
    pub unfinished: bool,
}

struct Block {
    bytes: Vec<u8>,
    lines: Vec<Span>,
}

struct Span {
    range: Range<usize>,
    hash: Digest,
    hex: [u8; 64],
    crlf: bool,
    unfinished: bool,
}

/// Gives `visit` each line in order, until it objects.
pub fn each(
    export: impl Read + Send,
    mut visit: impl FnMut(&Line<'_>) -> Result<(), Rejection>,
) -> Result<(), Rejection> {
    thread::scope(|scope| {
        let (sender, blocks) = mpsc::sync_channel(2);
        scope.spawn(move || {
            let mut reader = BufReader::with_capacity(BLOCK, export);
            let mut first = true;
            while let Some(block) = read_block(&mut reader, &mut first).transpose() {
                if sender.send(block).is_err() {
                    break;
                }
            }
        });
        let mut number = 0;
        for block in blocks {
            let block = block.map_err(Rejection::Unreadable)?;
            for &Span { ref range, hash, ref hex, crlf, unfinished } in &block.lines {
                number += 1;
                visit(&Line {
                    number,
                    bytes: &block.bytes[range.clone()],
                    hash,
                    hex,
                    crlf,
                    unfinished,
                })?;
            }
        }
        Ok(())
    })
}

fn read_block(reader: &mut impl BufRead, first: &mut bool) -> io::Result<Option<Block>> {
    let mut block = Block { bytes: Vec::with_capacity(2 * BLOCK), lines: Vec::new() };
    while block.bytes.len() < BLOCK && block.lines.len() < BLOCK / 128 {
        let mut start = block.bytes.len();
        if reader.take(BLOCK as u64).read_until(b'\n', &mut block.bytes)? == 0 {
            break;
        }
        if std::mem::take(first) && block.bytes.starts_with("\u{feff}".as_bytes()) {
            start = "\u{feff}".len();
        }
        // Only what begins as a record may be long, so any other file is refused in little memory.
        if !block.bytes.ends_with(b"\n") && block.bytes[start..].starts_with(br#"{"v":"#) {
            reader.take(LONGEST_LINE).read_until(b'\n', &mut block.bytes)?;
        }
        let whole = &block.bytes[start..];
        let ended = whole.strip_suffix(b"\n");
        let bare = ended.unwrap_or(whole).strip_suffix(b"\r");
        let line = bare.or(ended).unwrap_or(whole);
        let (hash, mut hex) = (leaf_hash(line), [0; 64]);
        hex::encode_to_slice(hash.0, &mut hex).expect("two digits per byte");
        block.lines.push(Span {
            range: start..start + line.len(),
            hash,
            hex,
            crlf: bare.is_some(),
            unfinished: ended.is_none() && reader.fill_buf()?.is_empty(),
        });
    }
    Ok((!block.lines.is_empty()).then_some(block))
}
