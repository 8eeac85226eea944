//! Names that every model API accepts.

use std::collections::{HashMap, HashSet};

use crate::model::Digest;

const LONGEST: usize = 64;

/// A distinct tool name for each of `remote`, whatever their order.
///
/// A valid name is kept. One that is too long, or that would be taken for another once its
/// punctuation is replaced, ends in a digest of the original.
pub fn portable(remote: &[&str]) -> Vec<String> {
    let plain: Vec<_> = remote.iter().map(|name| identifier(name)).collect();
    let mut claims = HashMap::<&str, usize>::new();
    plain.iter().for_each(|name| *claims.entry(name).or_default() += 1);

    let mut taken = HashSet::new();
    let mut named = |(remote, plain): (&&str, &String)| {
        let is_clear = plain == remote || claims[plain.as_str()] == 1;
        if is_clear && plain.len() <= LONGEST && taken.insert(plain.clone()) {
            return plain.clone();
        }
        let mut digest = Digest::of(remote.as_bytes());
        loop {
            let name = format!("{plain:.55}_{:.8}", digest.to_string());
            if !claims.contains_key(name.as_str()) && taken.insert(name.clone()) {
                return name;
            }
            digest = Digest::of_parts(&[&digest.0, &taken.len().to_be_bytes()]);
        }
    };
    remote.iter().zip(&plain).map(&mut named).collect()
}

/// `name` in letters, digits, `_` and `-`, starting with a letter or `_`.
pub(super) fn identifier(name: &str) -> String {
    let words = name.split(|c: char| !(c.is_ascii_alphanumeric() || matches!(c, '_' | '-')));
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    if joined.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
        joined
    } else {
        format!("_{joined}")
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::model::ToolName;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn names_are_valid_distinct_and_independent_of_order(
            remote in prop::collection::btree_set("[ab1_:. é-]{0,3}(x{62})?", 0..12),
        ) {
            let mut remote: Vec<_> = remote.iter().map(String::as_str).collect();
            let mut names = portable(&remote);
            prop_assert!(names.iter().all(|name| name.parse::<ToolName>().is_ok()));
            prop_assert_eq!(names.iter().collect::<HashSet<_>>().len(), remote.len());
            remote.reverse();
            names.reverse();
            prop_assert_eq!(portable(&remote), names);
        }
    }
}
