//! Which of our moves in a table do not lose, by the solved tables.

use crate::error::Result;
use crate::game::{Position, Table};
use crate::kernels::{Kernel, dispatch, prefetch};
use crate::probe::Tablebase;
use crate::storage::{Stream, values};
use crate::strategy::arrangement::Arrangement;
use crate::strategy::order::step_in;
use crate::tiles::{Plane, Pool};

/// Judges the arrangements after our moves in one table.
pub struct Safety<'a> {
    tablebase: &'a Tablebase,
    kernel: Kernel,
    /// Their pieces on the board before our move.
    their_pieces: u32,
    quiet: Outcomes,
    after_removal: Outcomes,
}

/// Where the values after one kind of move come from.
enum Outcomes {
    /// The move ends the game.
    Won,
    /// Few positions are met while placing, so each is looked up.
    InFiles(Table),
    /// The positions that the opponent does not win.
    InMemory(Plane),
}

impl<'a> Safety<'a> {
    pub fn new(tablebase: &'a Tablebase, kernel: Kernel, pool: &Pool, table: Table) -> Result<Safety<'a>> {
        let outcomes = |next: Option<Table>| -> Result<Outcomes> {
            Ok(match next {
                None => Outcomes::Won,
                Some(next) if !table.is_sliding() => Outcomes::InFiles(next),
                Some(next) => {
                    let file = tablebase.store().require(next, Stream::Values)?;
                    Outcomes::InMemory(values::load(kernel, pool, &file)?.unwon)
                }
            })
        };
        let step = step_in(table, tablebase.rules());
        Ok(Safety {
            tablebase,
            kernel,
            their_pieces: u32::from(table.opponent),
            quiet: outcomes(Some(table.after_step(step)))?,
            after_removal: outcomes(
                table.edges(tablebase.rules()).find(|edge| edge.removes()).and_then(|edge| edge.leads_to),
            )?,
        })
    }

    /// The indices of the arrangements from which the opponent can force a win.
    pub fn losing(&self, successors: &[Arrangement]) -> Result<Vec<usize>> {
        let rules = self.tablebase.rules();
        let mut losing = Vec::new();
        // The planes' tiles are all asked for before any is read.
        let mut asked: Vec<(usize, &u64, u32)> = Vec::with_capacity(successors.len());
        dispatch!(self.kernel, _simd => {
            for (index, next) in successors.iter().enumerate() {
                let pieces = [next.theirs(), next.ours()];
                let is_quiet = next.theirs().count_ones() == self.their_pieces;
                match if is_quiet { &self.quiet } else { &self.after_removal } {
                    Outcomes::Won => {}
                    Outcomes::InFiles(table) => {
                        if self.tablebase.is_won(&Position::in_table(rules, *table, pieces))? {
                            losing.push(index);
                        }
                    }
                    Outcomes::InMemory(unwon) => {
                        let bit = unwon.layout.bit_finder().bit(pieces);
                        let tile = &unwon.tiles()[bit as usize / 64];
                        prefetch(tile);
                        asked.push((index, tile, bit % 64));
                    }
                }
            }
            losing.extend(asked.iter().filter(|&&(_, tile, bit)| tile >> bit & 1 == 0).map(|&(index, ..)| index));
            Ok(losing)
        })
    }
}
