//! The fingerprints of the presets' tables, as `data/fingerprints` lists them.

use std::collections::HashMap;

use super::identity::Identity;
use super::stream::Stream;
use crate::game::Rules;

/// After a header, lines of `table,wdl,dtz,dtm`, with nothing for a stream that is not listed.
const LISTS: [(Rules, &str); 6] = [
    (Rules::TRILHA, include_str!("../../data/fingerprints/trilha.csv")),
    (Rules::CLASSIC, include_str!("../../data/fingerprints/classic.csv")),
    (Rules::TWELVE, include_str!("../../data/fingerprints/twelve.csv")),
    (Rules::TWELVE_UNLIMITED, include_str!("../../data/fingerprints/twelve-no-limit.csv")),
    (Rules::MORABARABA, include_str!("../../data/fingerprints/morabaraba.csv")),
    (Rules::LASKER, include_str!("../../data/fingerprints/lasker.csv")),
];

/// Every listed fingerprint. Other rules find theirs for exactly the files that they share.
pub fn fingerprints() -> HashMap<Identity, u64> {
    let mut listed = HashMap::new();
    for (preset, list) in LISTS {
        for line in list.lines().skip(1) {
            let mut cells = line.split(',');
            let Some(Ok(table)) = cells.next().map(str::parse) else { continue };
            let values = Identity::new(preset, table, Stream::Values);
            for (stream, cell) in Stream::ALL.into_iter().zip(cells) {
                if let Ok(fingerprint) = u64::from_str_radix(cell, 16) {
                    listed.insert(values.with_stream(stream), fingerprint);
                }
            }
        }
    }
    listed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Table;
    use crate::storage::tests::rules_with;

    #[test]
    fn a_listed_preset_has_all_its_values_listed() {
        let listed = fingerprints();
        for (preset, _) in LISTS {
            let is_listed = |table| listed.contains_key(&Identity::new(preset, table, Stream::Values));
            assert!(Table::all(preset).into_iter().all(is_listed), "{preset}");
        }
    }

    #[test]
    fn other_rules_find_only_the_tables_that_they_share() {
        let listed = fingerprints();
        let is_listed = |changes: &str, table: &str| {
            listed.contains_key(&Identity::new(rules_with(changes), table.parse().unwrap(), Stream::Values))
        };
        assert!(is_listed("unprotected-mills=true", "3v3"));
        assert!(!is_listed("unprotected-mills=true", "4v3"));
        assert!(is_listed("place-or-move=true", "9v9"));
        assert!(!is_listed("place-or-move=true", "8+1v8+1"));
        assert!(is_listed("diagonals=true full-board=loss", "12v11"));
        assert!(!is_listed("diagonals=true full-board=loss", "12v12"));
    }
}
