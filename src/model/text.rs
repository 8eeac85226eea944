//! Small operations on text that several layers need.

/// The first `characters` of `text`, and then `mark` if it had more.
pub fn shorten(text: &str, characters: usize, mark: &str) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => [&text[..end], mark].concat(),
        None => text.to_owned(),
    }
}

/// Where the JSON string that opens at `start` ends: just past its closing quote.
pub fn string_end(json: &str, start: usize) -> Option<usize> {
    let (bytes, mut at) = (json.as_bytes(), start + 1);
    loop {
        at += memchr::memchr2(b'"', b'\\', bytes.get(at..)?)? + 1;
        if bytes[at - 1] == b'"' {
            return Some(at);
        }
        at += 1;
    }
}
