//! The file of a player that never loses. `strategy` makes it; here it is written and proved.

use std::fs;
use std::path::Path;

use crate::error::{Error, ExportProblem, Result};
use crate::export::ExportRequest;
use crate::export::progress::{ExportProgress, ExportStage, OnProgress};
use crate::probe::Tablebase;
use crate::stop::Stop;
use crate::strategy::{Strategy, make};

/// Fails unless the tables can give a strategy, and the request asks for nothing else.
pub fn check(tablebase: &Tablebase, request: &ExportRequest) -> Result<()> {
    let selection = &request.selection;
    let picks_tables =
        !selection.tables.is_empty() || selection.pieces.is_some() || selection.phase.is_some();
    if picks_tables || !request.takes_tables_whole() {
        return Err(ExportProblem::StrategyHoldsWholeGame.into());
    }
    make::check(tablebase)
}

/// Gives the number of positions that the proof met.
pub fn write(tablebase: &Tablebase, path: &Path, stop: &Stop, on_progress: OnProgress) -> Result<u64> {
    let mut report = |stage, done| on_progress(ExportProgress { stage, done });
    let made = make::make(tablebase, stop, &mut |done| report(ExportStage::Exporting, done))?;
    fs::write(path, made).map_err(Error::at(path))?;
    // The proof is of the file as a reader finds it.
    let written = Strategy::new(&fs::read(path).map_err(Error::at(path))?)?;
    make::prove(&written, stop, &mut |done| report(ExportStage::Proving, done))
}
