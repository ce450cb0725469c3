//! How large tables turn out.
//!
//! A contested table and one that is drawn or won throughout differ tenfold, in bytes and in work,
//! and no formula tells them apart well. So `data/sizes` lists measured sizes for both boards, with
//! and without flying. A limit or a house rule changes them little. The tables that no list has, at
//! odds or where a player may place or move, get a formula after all.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::game::{RuleOption, Rules, Table};
use crate::storage::Stream;

/// A DTM file has about this many bytes for each arrangement that is won or lost.
const DTM_BYTES_EACH: f64 = 0.036;

/// Bytes of values for each arrangement, by how many more men one side has than the other.
const VALUE_BYTES_EACH: [f64; 5] = [0.0068, 0.0056, 0.0032, 0.0014, 0.0005];

/// A cyclic table's DTZ, against its values.
const DTZ_SHARE: f64 = 0.13;

/// The share of the arrangements that are won or lost.
const DECIDED_SHARE: f64 = 0.85;

/// The run index of a file, for each arrangement.
const INDEX_BYTES_EACH: f64 = 0.0001;

#[derive(Clone, Copy)]
struct Sizes {
    value_bytes: u64,
    dtz_bytes: u64,
    /// The arrangements that are won or lost.
    decided: u64,
}

struct List {
    diagonals: bool,
    flying: bool,
    /// After a header, lines of `table,wdl bytes,dtz bytes,decided arrangements`.
    csv: &'static str,
}

const LISTS: [List; 4] = [
    List { diagonals: false, flying: false, csv: include_str!("../../data/sizes/nine-no-flying.csv") },
    List { diagonals: false, flying: true, csv: include_str!("../../data/sizes/nine-flying.csv") },
    List { diagonals: true, flying: false, csv: include_str!("../../data/sizes/twelve-no-flying.csv") },
    List { diagonals: true, flying: true, csv: include_str!("../../data/sizes/twelve-flying.csv") },
];

static MEASURED: LazyLock<[HashMap<Table, Sizes>; 4]> =
    LazyLock::new(|| LISTS.map(|list| list.csv.lines().filter_map(read_line).collect()));

/// The expected bytes of a stream of a table that is stored.
pub fn expected(rules: Rules, table: Table, stream: Stream) -> u64 {
    let sizes = measured(rules, table).unwrap_or_else(|| estimated(rules, table));
    match stream {
        Stream::Values => sizes.value_bytes,
        Stream::Dtz => sizes.dtz_bytes,
        Stream::Dtm => sizes.value_bytes / 8 + (sizes.decided as f64 * DTM_BYTES_EACH) as u64,
    }
}

fn measured(rules: Rules, table: Table) -> Option<Sizes> {
    let spoils_the_lists = |option: RuleOption| match option {
        RuleOption::PlaceOrMove => rules.place_or_move() && option.affects(rules, table),
        // These two choose the list.
        RuleOption::Diagonals | RuleOption::Flying => false,
        RuleOption::Men
        | RuleOption::FlyAt
        | RuleOption::EmptyHandFlying
        | RuleOption::ReturnBan
        | RuleOption::MultipleRemovals
        | RuleOption::UnprotectedMills
        | RuleOption::SafeMills
        | RuleOption::Blocked
        | RuleOption::Limit
        | RuleOption::EndgameLimit
        | RuleOption::FullBoard => false,
    };
    if RuleOption::ALL.into_iter().any(spoils_the_lists) {
        return None;
    }
    let on_board = |diagonals: bool| {
        let list =
            LISTS.iter().position(|list| list.diagonals == diagonals && list.flying == rules.flying())?;
        MEASURED[list].get(&table).copied()
    };
    // Only the board with diagonals has been measured with more than nine men.
    on_board(rules.diagonals()).or(on_board(true))
}

fn estimated(rules: Rules, table: Table) -> Sizes {
    let arrangements = table.arrangements() as f64;
    let lead = usize::from(table.most_men() - table.fewest_men()).min(VALUE_BYTES_EACH.len() - 1);
    let value_bytes = arrangements * (VALUE_BYTES_EACH[lead] + INDEX_BYTES_EACH);
    Sizes {
        value_bytes: value_bytes.ceil() as u64,
        dtz_bytes: if table.is_cyclic(rules) { (DTZ_SHARE * value_bytes).ceil() as u64 } else { 0 },
        decided: (DECIDED_SHARE * arrangements) as u64,
    }
}

fn read_line(line: &str) -> Option<(Table, Sizes)> {
    let mut fields = line.split(',');
    let table = fields.next()?.parse().ok()?;
    let mut number = || fields.next()?.parse().ok();
    Some((table, Sizes { value_bytes: number()?, dtz_bytes: number()?, decided: number()? }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_of_equal_sides_that_place_in_turn_is_measured() {
        for List { diagonals, flying, .. } in LISTS {
            let rules = Rules::TWELVE.with_diagonals(diagonals).with_flying(flying);
            assert!(Table::all(rules).into_iter().all(|table| measured(rules, table).is_some()), "{rules}");
        }
    }

    #[test]
    fn the_formula_comes_near_the_size_of_lasker_morris() {
        let size = |table| {
            expected(Rules::LASKER, table, Stream::Values) + expected(Rules::LASKER, table, Stream::Dtz)
        };
        let total: u64 = Table::all(Rules::LASKER).into_iter().map(size).sum();
        assert!((9_800_000_000..12_000_000_000).contains(&total), "{total}");
    }
}
