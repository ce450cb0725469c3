//! What `stats` says of all its tables together.

use std::collections::BTreeSet;
use std::io::{self, Write};

use indicatif::HumanCount;
use serde::Serialize;

use super::TableEntry;
use crate::cli::solve::count_tables;
use crate::export::ValueCounts;
use crate::game::{Rules, Table};
use crate::present::phrases::{human_bytes, named_or_counted};
use crate::storage::Statistics;

#[derive(Serialize)]
pub struct StatsSummary {
    tables: usize,
    of: usize,
    bytes: u64,
    #[serde(flatten)]
    arrangements: ValueCounts,
    #[serde(skip_serializing_if = "Option::is_none")]
    classes: Option<ValueCounts>,
    longest_win: Option<LongestWin>,
    longest_dtm_win: Option<LongestWin>,
    /// The move limits that some distance reaches. Under a longer limit there could be longer wins.
    capped_by: BTreeSet<u16>,
}

#[derive(Serialize)]
struct LongestWin {
    plies: u16,
    table: Table,
    position: String,
}

impl StatsSummary {
    pub fn of(rules: Rules, entries: &[TableEntry]) -> StatsSummary {
        StatsSummary {
            tables: entries.len(),
            of: Table::all(rules).len(),
            bytes: entries.iter().map(TableEntry::bytes).sum(),
            arrangements: entries.iter().map(TableEntry::arrangements).sum(),
            classes: entries.iter().map(|entry| entry.classes).sum(),
            longest_win: longest_win(entries, |entry| Some(entry.values().stats())),
            longest_dtm_win: longest_win(entries, TableEntry::mates),
            capped_by: entries.iter().filter_map(limit_reached).collect(),
        }
    }

    /// Such as "3 tables of 546, 81 kB".
    pub fn extent(&self) -> String {
        format!("{} of {}, {}", count_tables(self.tables), self.of, human_bytes(self.bytes))
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Solved:       {}", self.extent())?;
        writeln!(out, "Arrangements: {}", totals(self.arrangements))?;
        if let Some(classes) = self.classes {
            writeln!(out, "Classes:      {}", totals(classes))?;
        }
        for (distance, longest) in [("DTZ", &self.longest_win), ("DTM", &self.longest_dtm_win)] {
            if let Some(LongestWin { plies, table, position }) = longest {
                writeln!(out, "Longest win:  {distance} {plies}, in {table}: {position}")?;
            }
        }
        if !self.capped_by.is_empty() {
            let limits = named_or_counted(&Vec::from_iter(&self.capped_by), "more");
            writeln!(
                out,
                "The move limit ({limits}) caps the distances: a win that would take longer is a draw."
            )?;
        }
        Ok(())
    }
}

/// Of equally long wins, that in the first table, which is the smallest.
fn longest_win(
    entries: &[TableEntry],
    stats_of: fn(&TableEntry) -> Option<&Statistics>,
) -> Option<LongestWin> {
    let wins = entries.iter().filter_map(|entry| Some((entry, stats_of(entry)?.longest_win?)));
    let (entry, win) = wins.rev().max_by_key(|(_, win)| win.plies)?;
    Some(LongestWin { plies: win.plies, table: entry.table, position: entry.position(win).to_string() })
}

/// The table's limit, if a win or a loss takes all of it. Otherwise the solve ran out of wins first.
fn limit_reached(entry: &TableEntry) -> Option<u16> {
    let longest = entry.values().stats().most_plies();
    entry.table.limit(entry.rules).filter(|&limit| longest >= limit)
}

fn totals(ValueCounts { wins, draws, losses }: ValueCounts) -> String {
    let all = wins + draws + losses;
    let share = |count: u64, word: &str| {
        format!("{} {word} ({:.1}%)", HumanCount(count), 100.0 * count as f64 / all as f64)
    };
    format!(
        "{}: {}, {}, {}",
        HumanCount(all),
        share(wins, "won"),
        share(draws, "drawn"),
        share(losses, "lost")
    )
}
