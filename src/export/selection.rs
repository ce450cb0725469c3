//! Which tables and rows an export holds.

use std::fmt;
use std::str::FromStr;

use super::forecast::classes;
use crate::error::{Error, Result};
use crate::game::{Depth, Rules, Table, Value, Verdict};
use crate::probe::Tablebase;
use crate::storage::Stream;

/// The positions to export. The default is one of each class, from every solved table.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Just these tables, which must be solved.
    pub tables: Vec<Table>,
    /// The tables with at most this many pieces on the board, which must be solved. They are the
    /// sliding ones, as for a solve, unless `phase` says otherwise.
    pub pieces: Option<u8>,
    /// Just the tables of one phase.
    pub phase: Option<Phase>,
    /// Just these values; all if empty.
    pub values: Vec<Value>,
    /// Just the positions that have a DTZ in this range.
    pub dtz: Option<Plies>,
    /// Just the positions that have a DTM in this range.
    pub dtm: Option<Plies>,
    /// Every arrangement, instead of one of each class.
    pub all_symmetries: bool,
    /// A sample of the rows that the rest selects.
    pub sample: Option<Sample>,
}

/// A part of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Pieces are in hand.
    Placing,
    /// Placing is over.
    Sliding,
}

/// A uniform sample without repeats, in random order.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// How many rows, if there are that many.
    pub rows: u64,
    /// The same seed gives the same rows.
    pub seed: u64,
}

/// A range of distances that includes both ends, written `5`, `5..9`, `5..` or `..9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plies {
    least: u16,
    most: u16,
}

impl FromStr for Plies {
    type Err = Error;

    fn from_str(text: &str) -> Result<Plies> {
        let range = ["..=", ".."].into_iter().find_map(|dots| text.split_once(dots));
        let end = |digits: &str, open| if digits.is_empty() { Some(open) } else { digits.parse().ok() };
        let ends = match range {
            Some((least, most)) => end(least, 0).zip(end(most, u16::MAX)),
            None => text.parse().ok().map(|plies| (plies, plies)),
        };
        match ends {
            Some((least, most)) if least <= most => Ok(Plies { least, most }),
            Some(_) => Err(Error::invalid("the smaller number comes first")),
            None => Err(Error::invalid("expected plies from 0 to 65535, as in 5, 5..9, 5.. or ..9")),
        }
    }
}

impl fmt::Display for Plies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Plies { least, most } if least == most => write!(f, "{least}"),
            Plies { least, most: u16::MAX } => write!(f, "{least}.."),
            Plies { least, most } => write!(f, "{least}..{most}"),
        }
    }
}

impl Selection {
    /// Whether some positions of the chosen tables may be left out for their verdict.
    pub(super) fn filters(&self) -> bool {
        !self.values.is_empty() || self.dtz.is_some() || self.dtm.is_some()
    }

    pub(super) fn accepts(&self, verdict: Verdict) -> bool {
        let within = |range: Option<Plies>, plies: Option<u16>| {
            range.is_none_or(|Plies { least, most }| {
                plies.is_some_and(|plies| (least..=most).contains(&plies))
            })
        };
        self.accepts_value(verdict.value) && within(self.dtz, verdict.dtz) && within(self.dtm, verdict.dtm)
    }

    fn accepts_value(&self, value: Value) -> bool {
        self.values.is_empty() || self.values.contains(&value)
    }

    /// The rows of these tables before any is filtered out.
    pub(super) fn population(&self, tables: &[Table]) -> u64 {
        tables
            .iter()
            .map(|&table| if self.all_symmetries { table.arrangements() } else { classes(table) })
            .sum()
    }

    /// The depth to which a table must be solved for the filters to apply.
    pub(super) fn depth_needed(&self) -> Depth {
        match (self.dtz, self.dtm) {
            (_, Some(_)) => Depth::Dtm,
            (Some(_), None) => Depth::Dtz,
            (None, None) => Depth::None,
        }
    }

    /// Refuses a selection that no solve could satisfy.
    pub(super) fn check(&self, rules: Rules) -> Result<()> {
        for table in &self.tables {
            table.check(rules)?;
        }
        let placing =
            self.phase == Some(Phase::Placing) || self.tables.iter().any(|table| !table.is_sliding());
        let objection = if self.dtm.is_some() && rules.limit().is_some() {
            "DTM exists only without a move limit: add --limit none, or select by --dtz"
        } else if self.dtz.is_some() && placing {
            "--dtz selects nothing while pieces are in hand, as only sliding positions have a DTZ"
        } else if self.depth_needed() > Depth::None && self.values.contains(&Value::Draw) {
            "a draw has no distance, so --value draw cannot go with --dtz or --dtm"
        } else {
            return Ok(());
        };
        Err(Error::invalid(objection))
    }

    /// Those of `candidates` that are selected and solved to `depth`, and how many were passed over
    /// for being solved to less.
    pub(super) fn choose_tables(
        &self,
        tablebase: &Tablebase,
        mut candidates: Vec<Table>,
        depth: Depth,
    ) -> Result<(Vec<Table>, usize)> {
        candidates.retain(|&table| self.covers(table));
        if candidates.is_empty() {
            return Err(Error::invalid("no table has so few pieces; the smallest sliding table has 6"));
        }
        let (ready, lacking): (Vec<_>, Vec<_>) =
            candidates.into_iter().partition(|&table| tablebase.depth(table) >= Some(depth));
        let named = !self.tables.is_empty() || self.pieces.is_some();
        // The last table's error has the command that solves the most.
        if let Some(&last) = lacking.last().filter(|_| named || ready.is_empty()) {
            let deepest = Stream::of(tablebase.rules(), last, depth).last().unwrap_or(Stream::Values);
            return Err(tablebase.store().missing(last, deepest));
        }
        Ok((ready, lacking.into_iter().filter(|&table| tablebase.depth(table).is_some()).count()))
    }

    fn covers(&self, table: Table) -> bool {
        let implied = (self.pieces.is_some() || self.dtz.is_some()).then_some(Phase::Sliding);
        (self.tables.is_empty() || self.tables.contains(&table))
            && self.pieces.is_none_or(|pieces| table.on_board() <= pieces)
            && self.phase.or(implied).is_none_or(|phase| table.is_sliding() == (phase == Phase::Sliding))
    }

    /// Those of the tables whose statistics leave room for a selected row, to spare loading the rest.
    pub(super) fn worth_reading(&self, tablebase: &Tablebase, tables: &[Table]) -> Result<Vec<Table>> {
        if !self.filters() {
            return Ok(tables.to_vec());
        }
        let mut kept = Vec::new();
        for &table in tables {
            let stats = tablebase.stats(table)?;
            let kinds = [
                (Value::Win, stats.wins, stats.longest_win.map(|longest| longest.plies)),
                (Value::Loss, stats.losses, stats.longest_loss.map(|longest| longest.plies)),
                (Value::Draw, stats.draws, None),
            ];
            let may_match = |(value, count, longest): (Value, u64, Option<u16>)| {
                count > 0
                    && self.accepts_value(value)
                    && self.dtz.is_none_or(|dtz| longest >= Some(dtz.least))
            };
            if kinds.into_iter().any(may_match) {
                kept.push(table);
            }
        }
        Ok(kept)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_read_and_print() {
        for (text, least, most) in
            [("5", 5, 5), ("5..9", 5, 9), ("5..=9", 5, 9), ("5..", 5, 65535), ("..9", 0, 9)]
        {
            let plies = Plies { least, most };
            assert_eq!(text.parse::<Plies>().unwrap(), plies);
            assert_eq!(plies.to_string().parse::<Plies>().unwrap(), plies);
        }
        for text in ["", "9..5", "-1", "5...9", "65536", "five"] {
            assert!(text.parse::<Plies>().is_err(), "{text}");
        }
    }
}
