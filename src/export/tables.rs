//! Which tables an export draws on, and whether their files are sound.

use super::selection::Selection;
use crate::error::{Error, ExportProblem, Result};
use crate::game::{Depth, Rules, Table, Value, by_colour};
use crate::probe::Tablebase;
use crate::solve::WholeTable;
use crate::storage::{Longest, Statistics, Store, Stream};

/// The selected tables that are solved deeply enough.
pub struct ChosenTables {
    pub tables: Vec<Table>,
    /// How many more are solved, but without a distance that is needed.
    pub too_shallow: usize,
}

/// Those of `candidates` that are selected and solved to `depth`. Refuses a selection that no solve
/// could satisfy, and fails if a table that it names is missing.
pub fn choose(
    store: &Store,
    selection: &Selection,
    candidates: Vec<Table>,
    depth: Depth,
) -> Result<ChosenTables> {
    let wanted = wanted(store.rules(), selection, candidates)?;
    let (tables, lacking): (Vec<_>, Vec<_>) =
        wanted.into_iter().partition(|&table| store.depth(table) >= Some(depth));
    let are_named = !selection.tables.is_empty() || selection.pieces.is_some();
    // The last table's error has the command that solves the most.
    if let Some(&last) = lacking.last().filter(|_| are_named || tables.is_empty()) {
        let deepest = store.streams(last, depth).last().unwrap_or(Stream::Values);
        return Err(store.missing(last, deepest));
    }
    // A sample may never look into a table, but is said to be drawn from it: so read every header.
    for &table in &tables {
        store.files(table)?;
    }
    let too_shallow = lacking.into_iter().filter(|&table| store.depth(table).is_some()).count();
    Ok(ChosenTables { tables, too_shallow })
}

fn wanted(rules: Rules, selection: &Selection, mut tables: Vec<Table>) -> Result<Vec<Table>> {
    for table in &selection.tables {
        table.check(rules).map_err(Error::from)?;
    }
    if selection.dtm.is_some() && rules.has_limit() {
        return Err(ExportProblem::DtmUnderLimit.into());
    }
    if selection.depth_needed() > Depth::None && selection.values.contains(&Value::Draw) {
        return Err(ExportProblem::DistanceOfDraw.into());
    }
    tables.retain(|&table| selection.covers(table));
    if tables.is_empty() {
        return Err(ExportProblem::TooFewPieces.into());
    }
    tables.retain(|&table| selection.can_apply_to(rules, table));
    let dropped = selection.tables.iter().any(|named| !tables.contains(named));
    if tables.is_empty() || dropped {
        let problem = if selection.zugzwang {
            ExportProblem::ZugzwangWhilePlacing
        } else {
            ExportProblem::DtzWhilePlacing
        };
        return Err(problem.into());
    }
    Ok(tables)
}

/// Those of the tables whose counts and statistics leave room for a selected row, to spare reading the rest.
pub fn worth_reading(tablebase: &Tablebase, selection: &Selection, tables: &[Table]) -> Result<Vec<Table>> {
    let mut kept = Vec::new();
    for &table in tables {
        let counts = by_colour(table.usual_mover(tablebase.rules()), [table.mover, table.opponent]);
        let may_fit = selection.pattern.is_none_or(|pattern| pattern.has_room_for(counts));
        if !selection.filters() || may_fit && may_hold_a_row(selection, &tablebase.stats(table)?) {
            kept.push(table);
        }
    }
    Ok(kept)
}

fn may_hold_a_row(selection: &Selection, stats: &Statistics) -> bool {
    let may_hold = |value: Value, count: u64, longest: Option<Longest>| {
        let longest_dtz = longest.map(|longest| longest.plies);
        count > 0
            && selection.accepts_value(value)
            && selection.dtz.is_none_or(|range| longest_dtz >= Some(range.least))
    };
    may_hold(Value::Win, stats.wins, stats.longest_win)
        || may_hold(Value::Loss, stats.losses, stats.longest_loss)
        || may_hold(Value::Draw, stats.draws, None)
}

/// A table in memory, with the distances that are solved, up to `deepest`.
pub fn load_whole(store: &Store, table: Table, deepest: Depth) -> Result<WholeTable> {
    let depth = store.depth(table).unwrap_or(Depth::None).min(deepest);
    // Loading works some distances out again instead of reading them, and would miss their damage.
    for stream in store.streams(table, depth) {
        store.require(table, stream)?.check_pages()?;
    }
    WholeTable::load(store, table, depth)
}
