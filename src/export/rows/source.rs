//! The selected rows of some tables: all of them in turn, or one by a look-up.

use super::neighbourhood::Neighbourhood;
use crate::error::Result;
use crate::export::board_key::BoardKey;
use crate::export::progress::{ExportStage, OnProgress};
use crate::export::row::Row;
use crate::export::selection::Selection;
use crate::game::{Depth, Position, Table, by_colour};
use crate::kernels::{Kernel, dispatch};
use crate::parallel;
use crate::probe::Tablebase;
use crate::stop::Stop;

/// Small parts of a table are read together, up to about this many classes.
const CLASSES_AT_ONCE: u64 = 1 << 18;

/// The rows that one thread takes at a time, to list their images.
const ROWS_PER_TASK: usize = 1 << 11;

/// Takes some rows, a batch at a time.
pub type OnRows<'a> = &'a mut dyn FnMut(&[Row]) -> Result<()>;

#[derive(Clone, Copy)]
pub struct RowSource<'a> {
    pub tablebase: &'a Tablebase,
    pub tables: &'a [Table],
    pub selection: &'a Selection,
    /// The distances that the rows of a scan must have, as far as they are solved.
    pub depth: Depth,
    pub stop: &'a Stop,
}

/// What one part of a table holds.
struct ScannedPart {
    /// Those that are selected.
    rows: Vec<Row>,
    classes: u64,
}

impl RowSource<'_> {
    pub fn classes(self) -> u64 {
        self.tables.iter().copied().map(Table::classes).sum()
    }

    /// The rows before any is filtered out.
    pub fn population(self) -> u64 {
        self.selection.population(self.tables)
    }

    /// The row of a position of these tables, which has this `board`, if it is selected.
    pub fn look_up(self, position: &Position, board: BoardKey) -> Result<Option<Row>> {
        let verdict = self.tablebase.probe(position)?;
        let is_selected = self.selection.accepts_verdict(verdict)
            && self.selection.accepts_moves(self.tablebase, position, verdict.value)?;
        let weight = BoardKey::class_size(&BoardKey::images(position.pieces()));
        Ok(is_selected.then_some(Row {
            board,
            table: position.table(),
            turn: position.turn(),
            verdict,
            weight,
        }))
    }

    /// Hands over the rows in a fixed order, a table at a time.
    pub fn scan(self, stage: ExportStage, on_progress: OnProgress, receive: OnRows) -> Result<()> {
        let total = self.classes();
        let mut done = 0;
        on_progress(stage.at(done, total));
        for &table in self.tables {
            let in_memory = Neighbourhood::load(self, table)?;
            let numbers: Vec<usize> = (0..in_memory.centre().parts()).collect();
            let small_parts = numbers.len() as u64 * CLASSES_AT_ONCE / table.classes();
            for window in numbers.chunks(parallel::blocks_in_flight().max(small_parts as usize)) {
                for part in parallel::try_map(window, |&number| self.read_part(&in_memory, table, number))? {
                    self.stop.check()?;
                    if self.selection.all_symmetries {
                        unfold(&part.rows, self.selection, receive)?;
                    } else {
                        receive(&part.rows)?;
                    }
                    done += part.classes;
                    on_progress(stage.at(done, total));
                }
            }
        }
        Ok(())
    }

    fn read_part(self, in_memory: &Neighbourhood, table: Table, number: usize) -> Result<ScannedPart> {
        let rules = self.tablebase.rules();
        let turn = table.usual_mover(rules);
        let kernel = Kernel::chosen()?;
        let mut part = ScannedPart { rows: Vec::new(), classes: 0 };
        let mut outcome = Ok(());
        in_memory.centre().for_each_class(number, |pieces, verdict| {
            part.classes += 1;
            if !self.selection.accepts_verdict(verdict) {
                return;
            }
            // The 16 images take a few instructions with the kernel's wide vectors.
            let (board, weight) = dispatch!(kernel, _simd => {
                let images = BoardKey::images(by_colour(turn, pieces));
                (self.selection.fold(&images), BoardKey::class_size(&images))
            });
            let Some(board) = board else { return };
            if self.selection.filters_by_moves() {
                let position = Position::in_table(rules, table, pieces);
                match self.selection.accepts_moves(in_memory, &position, verdict.value) {
                    Ok(true) => {}
                    Ok(false) => return,
                    Err(failure) => outcome = Err(failure),
                }
            }
            part.rows.push(Row { board, table, turn, verdict, weight });
        });
        outcome.map(|()| part)
    }
}

/// Hands over each row's different images that fit, least first.
fn unfold(rows: &[Row], selection: &Selection, receive: OnRows) -> Result<()> {
    let unfold_chunk = |chunk: &[Row]| {
        let mut unfolded = Vec::with_capacity(16 * chunk.len());
        for row in chunk {
            let mut images = BoardKey::images(row.board.pieces());
            images.sort_unstable();
            let different = images.chunk_by(BoardKey::eq).map(|same| same[0]);
            let fitting = different.filter(|&board| selection.accepts_board(board));
            unfolded.extend(fitting.map(|board| Row { board, ..*row }));
        }
        unfolded
    };
    for window in rows.chunks(ROWS_PER_TASK * parallel::blocks_in_flight()) {
        for unfolded in parallel::map(window.chunks(ROWS_PER_TASK), unfold_chunk) {
            receive(&unfolded)?;
        }
    }
    Ok(())
}
