//! A `.sec2` file: a header, a slot for each position, and a count of overflow records.
//!
//! The slots go by the mover's mask, of which only the least image of each class is there, and then
//! by the opponent's mask. Malom's masks start each ring at its left side, and ours at its top. That
//! is a quarter turn, which changes no value, so its masks are looked up as they are.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::slot::{Keys, MalomSlot, SLOT_BYTES};
use crate::error::{Error, ExportProblem, Result};
use crate::export::formats::writer::WriteBehind;
use crate::export::rows::opponent_placings;
use crate::game::{Table, board};
use crate::parallel;
use crate::solve::WholeTable;
use crate::stop::Stop;

const FORMAT_VERSION: u32 = 2;

const HEADER_BYTES: usize = 64;

/// Overflow records would hold distances that are too long for a slot.
const NO_OVERFLOW: [u8; 4] = [0; 4];

/// Our number for each of the symmetries that Malom calls operations. Files store its numbers.
const OPERATIONS: [usize; 16] = [1, 2, 3, 6, 4, 5, 7, 8, 9, 10, 11, 14, 12, 13, 15, 0];

const BLOCK_SLOTS: u64 = 1 << 18;

pub fn slots(table: Table) -> u64 {
    Table::sliding(table.mover, 0).classes() * opponent_placings(table)
}

pub fn sector_bytes(table: Table) -> u64 {
    slots(table) * SLOT_BYTES as u64 + (HEADER_BYTES + NO_OVERFLOW.len()) as u64
}

fn header(keys: Keys) -> Vec<u8> {
    let mut header = [FORMAT_VERSION, SLOT_BYTES as u32, keys.first_bits].map(u32::to_le_bytes).concat();
    header.resize(HEADER_BYTES, 0);
    header
}

pub struct Sector<'a> {
    pub keys: Keys,
    pub table: Table,
    pub whole: &'a WholeTable,
}

impl Sector<'_> {
    /// Tells `on_slots` of each further number of slots that it has made.
    pub fn write(&self, path: &Path, stop: &Stop, mut on_slots: impl FnMut(u64)) -> Result<()> {
        let mut file = File::create(path).map_err(Error::at(path))?;
        let mut write = |bytes: Vec<u8>| file.write_all(&bytes).map_err(Error::at(path));
        write(header(self.keys))?;
        let mut behind = WriteBehind::new(&mut write);
        let slots_per_mover = opponent_placings(self.table);
        let movers_per_block = BLOCK_SLOTS.div_ceil(slots_per_mover) as usize;
        for movers in
            board::least_subsets(self.table.mover).chunks(movers_per_block * parallel::blocks_in_flight())
        {
            stop.check()?;
            behind.while_making(|| {
                parallel::try_map(movers.chunks(movers_per_block), |block| self.encode(block))
            })?;
            on_slots(movers.len() as u64 * slots_per_mover);
        }
        behind.finish()?;
        write(NO_OVERFLOW.to_vec())
    }

    /// The slots of some masks of the mover: for each, the opponent's masks in rising order.
    fn encode(&self, movers: &[u32]) -> Result<Vec<u8>> {
        let mut slots = Vec::with_capacity(movers.len() * opponent_placings(self.table) as usize);
        for &mover in movers {
            let keeps_mover = |&operation: &usize| {
                let symmetry = OPERATIONS[operation];
                symmetry != 0 && board::transform(symmetry, mover) == mover
            };
            let operations: Vec<usize> = (0..16).filter(keeps_mover).collect();
            for opponent in board::subsets(board::ALL & !mover, self.table.opponent) {
                slots.push(self.slot(mover, opponent, &operations)?);
            }
        }
        Ok(slots.into_flattened())
    }

    /// Where `operations` keep the mover's mask, a position has several slots. The first holds its
    /// value, and the others redirect there by the lowest operation that does so.
    fn slot(&self, mover: u32, opponent: u32, operations: &[usize]) -> Result<MalomSlot, ExportProblem> {
        let image = |operation: usize| board::transform(OPERATIONS[operation], opponent);
        match operations.iter().copied().min_by_key(|&operation| image(operation)) {
            Some(operation) if image(operation) < opponent => Ok(self.keys.redirect(operation)),
            _ => {
                let slot = self.keys.verdict(self.whole.get([mover, opponent]));
                slot.ok_or(ExportProblem::DtmTooLongForMalom { table: self.table })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sectors_have_maloms_sizes() {
        assert_eq!(slots(Table::sliding(8, 8)), 603_332_730);
        assert_eq!([0, 1, 2, 3, 6].map(|count| board::least_subsets(count).len()), [1, 4, 30, 158, 8774]);
    }
}
