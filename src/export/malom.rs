//! Malom's database: a `.sec2` file for each table ("sector"), and a `.secval` file that lists them.
//!
//! Malom grades draws by giving each sector a value. These files give every sector 0, so a slot holds
//! just win, draw or loss and the plies to the end.
//!
//! Malom's masks start each ring at its left side, and ours at its top. That is a quarter turn,
//! which changes no value, so its masks are looked up as they are.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use rayon::prelude::*;

use super::forecast::classes;
use super::numbering::opponent_placings;
use super::pipeline::overlap;
use super::{Forecast, Rows, Watcher, blocks_in_flight};
use crate::error::{Error, Result};
use crate::game::{Depth, FullBoard, Rules, Table, Value, Verdict, board};
use crate::probe::Tablebase;
use crate::solve::WholeTable;

/// The first key of a win; a loss has its negative.
const WIN: i32 = 299;

const HEADER_BYTES: usize = 64;
const SLOT_BYTES: usize = 3;

/// The count of overflow records that ends a file. They hold distances too long for a slot.
const NO_OVERFLOW: [u8; 4] = [0; 4];

/// Our numbers for Malom's symmetries, in its order, which files store.
const OPERATIONS: [usize; 16] = [1, 2, 3, 6, 4, 5, 7, 8, 9, 10, 11, 14, 12, 13, 15, 0];

const BLOCK_SLOTS: u64 = 1 << 18;

/// One of the games that Malom's files can hold.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    rules: Rules,
    prefix: &'static str,
    /// The width of a slot's first key. The second has the rest of the 24 bits.
    key_bits: u32,
}

impl Variant {
    pub fn of(rules: Rules) -> Result<Variant> {
        // The files do not record the full-board rule: Malom builds them for either.
        let reason = match rules.with_full_board(FullBoard::Draw) {
            Rules::CLASSIC => return Ok(Variant { rules, prefix: "std", key_bits: 12 }),
            Rules::MORABARABA => return Ok(Variant { rules, prefix: "mora", key_bits: 14 }),
            _ if !rules.flying() => "a side with three pieces always flies",
            _ if rules.limit().is_some() => "there is no move limit",
            _ => "the game has nine men without diagonals, or twelve with them",
        };
        Err(Error::invalid(format!(
            "Malom's format cannot express these rules ({rules}): in its files {reason}; \
             use --rules classic or --rules morabaraba"
        )))
    }

    /// The tables that the format has: those that the piece counts can reach from the start.
    pub fn sectors(self) -> Vec<Table> {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![Table::start(self.rules)]);
        while let Some(table) = waiting.pop() {
            if reached.insert(table) {
                waiting.push(table.after_quiet());
                waiting.extend(table.after_removal());
            }
        }
        Table::all(self.rules).into_iter().filter(|table| reached.contains(table)).collect()
    }

    /// The name of the file that lists the sectors, without which no reader opens the others.
    pub fn list_name(self) -> String {
        format!("{}.secval", self.prefix)
    }

    /// That file's text. It lists every sector, whichever are written.
    pub fn list(self) -> String {
        let sectors = self.sectors();
        let lines: String = sectors.iter().map(|&table| counts(table, " ") + "  0\n").collect();
        format!("virt_loss_val: {}\nvirt_win_val: {WIN}\n{}\n{lines}", -WIN, sectors.len())
    }

    pub fn sector_name(self, table: Table) -> String {
        format!("{}_{}.sec2", self.prefix, counts(table, "_"))
    }

    pub fn forecast(self, tables: &[Table]) -> Forecast {
        let slots = slots(tables);
        let overhead = tables.len() * (HEADER_BYTES + NO_OVERFLOW.len()) + self.list().len();
        let bytes = slots * SLOT_BYTES as u64 + overhead as u64;
        Forecast { tables: tables.len(), rows: Rows::Exactly(slots), bytes, disk: bytes }
    }

    /// Fills a directory, and counts the slots.
    pub fn write(
        self,
        tablebase: &Tablebase,
        tables: &[Table],
        directory: &Path,
        watcher: &dyn Watcher,
    ) -> Result<u64> {
        let slots = slots(tables);
        watcher.begin("Exporting", slots);
        for &table in tables {
            let whole = WholeTable::load(tablebase.store(), table, Depth::Dtm)?;
            self.write_sector(&whole, table, &directory.join(self.sector_name(table)), watcher)?;
        }
        let list = directory.join(self.list_name());
        fs::write(&list, self.list()).map_err(Error::at(&list))?;
        Ok(slots)
    }

    fn write_sector(
        self,
        whole: &WholeTable,
        table: Table,
        path: &Path,
        watcher: &dyn Watcher,
    ) -> Result<()> {
        let mut file = File::create(path).map_err(Error::at(path))?;
        let mut write = |bytes: Vec<u8>| file.write_all(&bytes).map_err(Error::at(path));
        // The format's version comes first.
        let mut header = [2, SLOT_BYTES as u32, self.key_bits].map(u32::to_le_bytes).concat();
        header.resize(HEADER_BYTES, 0);
        let mut ready = vec![header];
        let movers_per_block = BLOCK_SLOTS.div_ceil(opponent_placings(table)) as usize;
        for movers in representatives(table.mover).chunks(movers_per_block * blocks_in_flight()) {
            watcher.check()?;
            let blocks = movers.par_chunks(movers_per_block).map(|movers| self.encode(whole, table, movers));
            overlap(&mut ready, &mut write, blocks)?;
            watcher.advance(movers.len() as u64 * opponent_placings(table));
        }
        ready.push(NO_OVERFLOW.to_vec());
        ready.into_iter().try_for_each(write)
    }

    /// The slots of some masks of the mover: for each, the opponent's masks in rising order.
    fn encode(self, whole: &WholeTable, table: Table, movers: &[u32]) -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(movers.len() * opponent_placings(table) as usize * SLOT_BYTES);
        for &mover in movers {
            let keeps_mover =
                |&(_, symmetry): &(i32, usize)| symmetry != 0 && board::transform(symmetry, mover) == mover;
            let operations: Vec<_> = (0..).zip(OPERATIONS).filter(keeps_mover).collect();
            let free: Vec<u32> = board::bits(board::ALL & !mover).map(|bit| 1 << bit).collect();
            for subset in subsets(free.len(), table.opponent) {
                let opponent = board::bits(subset).map(|place| free[place]).sum();
                // A position with several slots has its value in the first. The rest redirect there.
                let images = operations
                    .iter()
                    .map(|&(number, symmetry)| (board::transform(symmetry, opponent), number));
                let slot = match images.min() {
                    Some((least, number)) if least < opponent => self.slot(0, -number - 1),
                    _ => self.verdict_slot(table, whole.get([mover, opponent]))?,
                };
                bytes.extend_from_slice(&slot);
            }
        }
        Ok(bytes)
    }

    fn verdict_slot(self, table: Table, verdict: Verdict) -> Result<[u8; SLOT_BYTES]> {
        let fitting = verdict.dtm.map(i32::from).filter(|&plies| plies < 1 << (23 - self.key_bits));
        match (verdict.value, fitting) {
            (Value::Draw, _) => Ok(self.slot(0, 0)),
            (Value::Win, Some(plies)) => Ok(self.slot(WIN, plies)),
            (Value::Loss, Some(plies)) => Ok(self.slot(-WIN, plies)),
            (_, None) => {
                Err(Error::invalid(format!("table {table} has a DTM that Malom's slots cannot hold")))
            }
        }
    }

    fn slot(self, first_key: i32, second_key: i32) -> [u8; SLOT_BYTES] {
        let [slot @ .., _] =
            (first_key & ((1 << self.key_bits) - 1) | second_key << self.key_bits).to_le_bytes();
        slot
    }
}

fn counts(Table { mover, opponent, mover_hand, opponent_hand }: Table, separator: &str) -> String {
    [mover, opponent, mover_hand, opponent_hand].map(|count| count.to_string()).join(separator)
}

fn slots(tables: &[Table]) -> u64 {
    tables.iter().map(|&table| classes(Table::sliding(table.mover, 0)) * opponent_placings(table)).sum()
}

/// The masks of `count` points that have no smaller image, in rising order.
fn representatives(count: u8) -> Vec<u32> {
    subsets(24, count)
        .filter(|&mask| (1..16).all(|symmetry| board::transform(symmetry, mask) >= mask))
        .collect()
}

/// The numbers below `2^width` that have `count` bits set, in rising order.
fn subsets(width: usize, count: u8) -> impl Iterator<Item = u32> {
    // The lowest run of ones carries one bit upwards, and its other bits fall to the bottom.
    let next = |&mask: &u32| {
        let carried = mask + (mask & mask.wrapping_neg());
        Some(carried | ((mask ^ carried) >> 2).checked_shr(mask.trailing_zeros())?)
    };
    std::iter::successors(Some((1 << count) - 1), next).take_while(move |mask| mask >> width == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variants_have_maloms_sectors_and_sizes() {
        let [classic, morabaraba] =
            [Rules::CLASSIC, Rules::MORABARABA].map(|rules| Variant::of(rules).unwrap());
        assert_eq!((classic.sectors().len(), morabaraba.sectors().len()), (498, 1216));
        assert_eq!(slots(&[Table::sliding(8, 8)]), 603_332_730);
        assert_eq!([0, 1, 2, 3, 6].map(|count| representatives(count).len()), [1, 4, 30, 158, 8774]);
    }

    #[test]
    fn slots_hold_what_fits_and_refuse_the_rest() {
        let slot = |rules, value, plies| {
            let verdict = Verdict { dtm: Some(plies), ..Verdict::plain(value) };
            Variant::of(rules).unwrap().verdict_slot(Table::sliding(3, 3), verdict).ok()
        };
        assert_eq!(slot(Rules::CLASSIC, Value::Win, 1), Some([0x2b, 0x11, 0]));
        assert_eq!(slot(Rules::CLASSIC, Value::Loss, 2), Some([0xd5, 0x2e, 0]));
        assert_eq!(slot(Rules::MORABARABA, Value::Win, 511), Some([0x2b, 0xc1, 0x7f]));
        assert_eq!(slot(Rules::MORABARABA, Value::Loss, 512), None);
    }
}
