//! Numbers every arrangement of some tables, so that a random number is a random position.

use crate::game::{Table, board};

/// `CHOOSE[k][n]` is the number of ways to choose `k` of `n`.
const CHOOSE: [[u32; 25]; 25] = {
    let mut choose = [[0; 25]; 25];
    choose[0] = [1; 25];
    let mut k = 1;
    while k < 25 {
        let mut n = 1;
        while n < 25 {
            choose[k][n] = choose[k][n - 1] + choose[k - 1][n - 1];
            n += 1;
        }
        k += 1;
    }
    choose
};

/// The ways to place the opponent's pieces once the mover's stand.
pub fn opponent_placings(table: Table) -> u64 {
    u64::from(CHOOSE[usize::from(table.opponent)][24 - usize::from(table.mover)])
}

/// Arrangements in order of their table, the mover's mask and the opponent's mask.
pub struct Numbering {
    /// In rising order.
    tables: Vec<Table>,
    /// The number of each table's first arrangement.
    starts: Vec<u64>,
    total: u64,
}

impl Numbering {
    pub fn new(tables: &[Table]) -> Numbering {
        let mut tables = tables.to_vec();
        tables.sort_unstable();
        let mut starts = Vec::new();
        let mut total = 0;
        for table in &tables {
            starts.push(total);
            total += table.arrangements();
        }
        Numbering { tables, starts, total }
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    pub fn number(&self, table: Table, [mover, opponent]: [u32; 2]) -> u64 {
        let start = self.starts[self.tables.partition_point(|&other| other < table)];
        start + rank(mover, board::ALL) * opponent_placings(table) + rank(opponent, board::ALL & !mover)
    }

    /// The table and the mover's and the opponent's points that have this number.
    pub fn arrangement(&self, number: u64) -> (Table, [u32; 2]) {
        let index = self.starts.partition_point(|&start| start <= number) - 1;
        let table = self.tables[index];
        let in_table = number - self.starts[index];
        let placings = opponent_placings(table);
        let mover = unrank(in_table / placings, table.mover, board::ALL);
        let opponent = unrank(in_table % placings, table.opponent, board::ALL & !mover);
        (table, [mover, opponent])
    }
}

/// How many sets of as many `free` points are smaller numbers: the sum of `C(q, i)`, where the
/// `i`th point of the set has `q` free points below it.
fn rank(points: u32, free: u32) -> u64 {
    let free_below = |bit: usize| (free & ((1 << bit) - 1)).count_ones() as usize;
    board::bits(points).zip(1..).map(|(bit, i)| u64::from(CHOOSE[i][free_below(bit)])).sum()
}

/// The set of `count` free points that has this [`rank`]. From the top down, a point is in the set
/// if the rank is too high for the rest of the set to fit below it.
fn unrank(rank: u64, count: u8, free: u32) -> u32 {
    let mut rank = rank as u32;
    let mut to_place = usize::from(count);
    let mut free_below = free.count_ones();
    let mut points = 0;
    // Without branches, since every one would be a coin toss.
    for bit in (0..24).rev() {
        let is_free = free >> bit & 1;
        free_below -= is_free;
        let sets_below = CHOOSE[to_place][free_below as usize];
        let is_taken = is_free & u32::from(rank >= sets_below);
        rank -= is_taken * sets_below;
        to_place -= is_taken as usize;
        points |= is_taken << bit;
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_arrangement_has_one_number() {
        let tables = ["2+1v1+1", "0+3v0+3", "0+3v2+2", "1+2v0+2"].map(|name| name.parse::<Table>().unwrap());
        let numbering = Numbering::new(&tables);
        assert_eq!(numbering.total(), 276 * 22 + 1 + 276 + 24);
        for number in 0..numbering.total() {
            let (table, [mover, opponent]) = numbering.arrangement(number);
            assert_eq!(
                [mover.count_ones(), opponent.count_ones()],
                [table.mover, table.opponent].map(u32::from)
            );
            assert_eq!(mover & opponent, 0);
            assert_eq!(numbering.number(table, [mover, opponent]), number);
        }
    }

    #[test]
    fn the_largest_tables_are_numbered_too() {
        let numbering = Numbering::new(&Table::all(crate::Rules::TWELVE));
        let mut random = fastrand::Rng::with_seed(2);
        for number in (0..2000).map(|_| random.u64(..numbering.total())).chain([numbering.total() - 1]) {
            let (table, pieces) = numbering.arrangement(number);
            assert_eq!(numbering.number(table, pieces), number);
        }
    }
}
