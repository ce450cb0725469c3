//! How large tables turn out, as measured with no move limit and listed in `data/sizes`.
//!
//! No formula tells a contested table from one that is drawn or won throughout, and the two differ
//! tenfold in bytes and in work. A move limit changes little, so these figures serve every limit.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::game::{Rules, Table};
use crate::storage::Stream;

/// A DTM file has about this many bytes for each arrangement that is won or lost.
const DTM_BYTES_EACH: f64 = 0.036;

/// By diagonals and flying. After a header, lines of `table,wdl bytes,dtz bytes,decided arrangements`.
const LISTS: [[&str; 2]; 2] = [
    [include_str!("../../data/sizes/nine-no-flying.csv"), include_str!("../../data/sizes/nine-flying.csv")],
    [
        include_str!("../../data/sizes/twelve-no-flying.csv"),
        include_str!("../../data/sizes/twelve-flying.csv"),
    ],
];

type Sizes = HashMap<Table, [u64; 3]>;

static SIZES: LazyLock<[[Sizes; 2]; 2]> = LazyLock::new(|| LISTS.map(|lists| lists.map(read)));

fn read(list: &str) -> Sizes {
    let read_line = |line: &str| {
        let mut fields = line.split(',');
        let table = fields.next()?.parse().ok()?;
        let mut number = || fields.next()?.parse().ok();
        Some((table, [number()?, number()?, number()?]))
    };
    list.lines().filter_map(read_line).collect()
}

/// The expected bytes of a stream of a table that is stored.
pub fn expected(rules: Rules, table: Table, stream: Stream) -> u64 {
    let on_board = |diagonals: bool| SIZES[usize::from(diagonals)][usize::from(rules.flying())].get(&table);
    // Only the board with diagonals has been measured with more than nine men.
    let [values, dtz, decided] = on_board(rules.diagonals()).or(on_board(true)).copied().unwrap_or_default();
    match stream {
        Stream::Values => values,
        Stream::Dtz => dtz,
        Stream::Dtm => values / 8 + (decided as f64 * DTM_BYTES_EACH) as u64,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_of_every_game_has_a_size() {
        for (diagonals, flying) in [(false, false), (false, true), (true, false), (true, true)] {
            let rules = Rules::TWELVE.with_diagonals(diagonals).with_flying(flying);
            for table in Table::all(rules) {
                assert!(expected(rules, table, Stream::Values) > 0, "{table} under {rules}");
            }
        }
    }
}
