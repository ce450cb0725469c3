//! Numbers every arrangement of some tables, so that a random number is a random position.

use crate::game::{Table, board};

/// `CHOOSE[k][n]` is the number of ways to choose `k` of `n`.
const CHOOSE: [[u32; 25]; 25] = {
    let mut choose = [[0; 25]; 25];
    choose[0] = [1; 25];
    let mut place = 25;
    while place < 25 * 25 {
        let (k, n) = (place / 25, place % 25);
        if n > 0 {
            choose[k][n] = choose[k][n - 1] + choose[k - 1][n - 1];
        }
        place += 1;
    }
    choose
};

/// The ways to place the opponent's pieces once the mover's stand.
pub fn opponent_placings(table: Table) -> u64 {
    u64::from(CHOOSE[usize::from(table.opponent)][24 - usize::from(table.mover)])
}

/// Arrangements in order of their table, the mover's mask and the opponent's mask.
pub struct Numbering {
    /// Each table, with the number of its first arrangement.
    starts: Vec<(Table, u64)>,
    total: u64,
}

impl Numbering {
    pub fn new(tables: &[Table]) -> Numbering {
        let mut starts: Vec<_> = tables.iter().map(|&table| (table, 0)).collect();
        starts.sort_unstable();
        let mut total = 0;
        for (table, start) in &mut starts {
            *start = total;
            total += table.arrangements();
        }
        Numbering { starts, total }
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    pub fn number(&self, table: Table, [mover, opponent]: [u32; 2]) -> u64 {
        let (_, start) = self.starts[self.starts.partition_point(|&(other, _)| other < table)];
        start + rank(mover, board::ALL) * opponent_placings(table) + rank(opponent, board::ALL & !mover)
    }

    pub fn arrangement(&self, number: u64) -> (Table, [u32; 2]) {
        let (table, start) = self.starts[self.starts.partition_point(|&(_, start)| start <= number) - 1];
        let (offset, placings) = (number - start, opponent_placings(table));
        let mover = unrank(offset / placings, table.mover, board::ALL);
        (table, [mover, unrank(offset % placings, table.opponent, board::ALL & !mover)])
    }
}

/// How many sets of as many `free` points are smaller numbers: the sum of `C(q, i)`, where the
/// `i`th point of the set has `q` free points below it.
fn rank(points: u32, free: u32) -> u64 {
    let below = |bit: usize| (free & ((1 << bit) - 1)).count_ones() as usize;
    board::bits(points).zip(1..).map(|(bit, i)| u64::from(CHOOSE[i][below(bit)])).sum()
}

fn unrank(rank: u64, count: u8, free: u32) -> u32 {
    let (mut rank, mut left, mut below, mut points) = (rank as u32, usize::from(count), free.count_ones(), 0);
    // Without branches, since every one would be a coin toss.
    for bit in (0..24).rev() {
        let is_free = free >> bit & 1;
        below -= is_free;
        let smaller = CHOOSE[left][below as usize];
        let taken = is_free & u32::from(rank >= smaller);
        rank -= taken * smaller;
        left -= taken as usize;
        points |= taken << bit;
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
