//! Deals a sample from its strata, one row from each in turn.
//!
//! A balanced sample has a stratum for each value in each phase, and any other has just one. A
//! stratum that runs out drops from the round, so the others share what it lacks. Since the order
//! does not depend on the number of rows, a smaller sample is the start of a larger one.

use std::collections::VecDeque;

use super::source::OnRows;
use crate::error::Result;
use crate::export::progress::{ExportStage, OnProgress};
use crate::export::row::Row;
use crate::export::selection::{Selection, TablePhase};
use crate::game::{Table, Value};
use crate::stop::Stop;

const ROWS_PER_BATCH: usize = 1 << 12;

/// A kind of row that gets its own share of a sample. `None` stands for any.
#[derive(Clone, Copy, Debug)]
pub struct Stratum {
    pub phase: Option<TablePhase>,
    pub value: Option<Value>,
}

impl Stratum {
    pub const WHOLE: Stratum = Stratum { phase: None, value: None };

    /// One for each selected value in each phase.
    pub fn each_of(selection: &Selection) -> Vec<Stratum> {
        let mut strata = Vec::new();
        for phase in [TablePhase::Placing, TablePhase::Sliding] {
            for value in [Value::Win, Value::Draw, Value::Loss] {
                if selection.accepts_value(value) {
                    strata.push(Stratum { phase: Some(phase), value: Some(value) });
                }
            }
        }
        strata
    }

    pub fn covers(self, table: Table) -> bool {
        self.phase.is_none_or(|phase| phase == TablePhase::of(table))
    }

    pub fn holds(self, row: &Row) -> bool {
        self.covers(row.table) && self.value.is_none_or(|value| value == row.verdict.value)
    }
}

/// The rows of each stratum, in an order that follows from a seed.
pub trait Supply {
    /// The next rows of the stratum with this index, which may be none yet; `None` once it has run out.
    ///
    /// `share` is how many more are wanted of it, unless another runs out. That may steer how much is
    /// fetched at once, but never which rows.
    fn more(&mut self, stratum: usize, share: u64, on_progress: OnProgress) -> Result<Option<Vec<Row>>>;
}

/// The rows of one stratum that have been fetched and not yet dealt.
struct Pile {
    stratum: usize,
    rows: VecDeque<Row>,
}

impl Pile {
    fn take(
        &mut self,
        supply: &mut dyn Supply,
        share: u64,
        stop: &Stop,
        on_progress: OnProgress,
    ) -> Result<Option<Row>> {
        while self.rows.is_empty() {
            stop.check()?;
            let Some(rows) = supply.more(self.stratum, share, on_progress)? else { break };
            self.rows = rows.into();
        }
        Ok(self.rows.pop_front())
    }
}

/// Hands over `wanted` rows, or all that there are.
pub fn deal(
    supply: &mut dyn Supply,
    strata: usize,
    wanted: u64,
    stop: &Stop,
    on_progress: OnProgress,
    receive: OnRows,
) -> Result<()> {
    on_progress(ExportStage::Sampling.at(0, wanted));
    let mut round: VecDeque<Pile> =
        (0..strata).map(|stratum| Pile { stratum, rows: VecDeque::new() }).collect();
    let mut batch = Vec::new();
    let mut missing = wanted;
    while missing > 0
        && let Some(mut pile) = round.pop_front()
    {
        let share = missing.div_ceil(round.len() as u64 + 1);
        let Some(row) = pile.take(supply, share, stop, on_progress)? else { continue };
        round.push_back(pile);
        batch.push(row);
        missing -= 1;
        if batch.len() == ROWS_PER_BATCH {
            receive(&batch)?;
            on_progress(ExportStage::Sampling.at(wanted - missing, wanted));
            batch.clear();
        }
    }
    receive(&batch)
}
