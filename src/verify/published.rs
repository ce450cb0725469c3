//! The fingerprints of the presets' tables, as `data/fingerprints` lists them.

use std::collections::HashMap;

use crate::game::{FullBoard, Rules, Table};
use crate::storage::Stream;

/// After a header, lines of `table,wdl,dtz,dtm`, with nothing for a stream that is not listed.
const LISTS: [(Rules, &str); 4] = [
    (Rules::TRILHA, include_str!("../../data/fingerprints/trilha.csv")),
    (Rules::CLASSIC, include_str!("../../data/fingerprints/classic.csv")),
    (Rules::TWELVE, include_str!("../../data/fingerprints/twelve.csv")),
    (Rules::MORABARABA, include_str!("../../data/fingerprints/morabaraba.csv")),
];

/// Those of the tables that `rules` share with a preset.
pub fn fingerprints(rules: Rules) -> HashMap<(Table, Stream), u64> {
    let matters = |rules: Rules| (rules.diagonals(), rules.flying(), rules.limit());
    let lines = LISTS
        .iter()
        .filter(|(preset, _)| matters(*preset) == matters(rules))
        .flat_map(|(_, list)| list.lines().skip(1));
    let mut listed = HashMap::new();
    for (name, hashes) in lines.filter_map(|line| line.split_once(',')) {
        let shared = |table: &Table| !table.can_fill_board() || rules.full_board() == FullBoard::Draw;
        let Some(table) = name.parse::<Table>().ok().filter(shared) else { continue };
        for (stream, hash) in Stream::ALL.into_iter().zip(hashes.split(',')) {
            listed.extend(u64::from_str_radix(hash, 16).ok().map(|hash| ((table, stream), hash)));
        }
    }
    listed
}
