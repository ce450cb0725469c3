//! Counts the classes of positions that the board's 16 symmetries map onto each other.
//!
//! By Burnside's lemma, the number of classes is the mean number of arrangements that a symmetry
//! leaves as they are. A symmetry moves the points round in cycles, and it leaves an arrangement
//! alone when each cycle is empty, all the mover's or all the opponent's.

use std::array;
use std::sync::LazyLock;

use super::Table;
use super::board::{self, SYMMETRIES};

/// A number for each count of the mover's pieces, and then of the opponent's.
type WaysByCounts = [[u64; Table::COUNTS]; Table::COUNTS];

static CLASSES: LazyLock<WaysByCounts> = LazyLock::new(|| {
    let fixed: Vec<WaysByCounts> = (0..SYMMETRIES).map(arrangements_fixed_by).collect();
    let mean = |mover: usize, opponent: usize| {
        fixed.iter().map(|ways| ways[mover][opponent]).sum::<u64>() / SYMMETRIES as u64
    };
    array::from_fn(|mover| array::from_fn(|opponent| mean(mover, opponent)))
});

impl Table {
    pub fn classes(self) -> u64 {
        CLASSES[usize::from(self.mover)][usize::from(self.opponent)]
    }
}

fn arrangements_fixed_by(symmetry: usize) -> WaysByCounts {
    let mut ways = [[0; Table::COUNTS]; Table::COUNTS];
    ways[0][0] = 1;
    for length in cycle_lengths(symmetry) {
        // The ways with this cycle empty stay, and those with it given to either side are added.
        let without = ways;
        for count in length..Table::COUNTS {
            for other in 0..Table::COUNTS {
                ways[count][other] += without[count - length][other];
                ways[other][count] += without[other][count - length];
            }
        }
    }
    ways
}

fn cycle_lengths(symmetry: usize) -> Vec<usize> {
    let mut lengths = Vec::new();
    let mut unseen = board::ALL;
    while unseen != 0 {
        let mut point = 1 << unseen.trailing_zeros();
        let mut length = 0;
        while unseen & point != 0 {
            unseen ^= point;
            point = board::transform(symmetry, point);
            length += 1;
        }
        lengths.push(length);
    }
    lengths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_match_the_published_counts() {
        let known =
            [(0, 0, 1), (1, 1, 46), (2, 4, 127_568), (3, 3, 169_626), (4, 3, 760_398), (12, 0, 170_854)];
        for (mover, opponent, count) in known {
            assert_eq!(Table::sliding(mover, opponent).classes(), count);
        }
    }
}
