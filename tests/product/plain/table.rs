//! Numbers the positions that have the same counts, so that symmetric ones get the same number.

use super::board::{Board, points};

/// `n` choose `k + 1`, by `n` and `k`.
const BINOMIALS: [[usize; 12]; 24] = {
    let mut binomials = [[0; 12]; 24];
    let mut n = 1;
    while n < 24 {
        binomials[n][0] = n;
        let mut k = 1;
        while k < 12 {
            binomials[n][k] = binomials[n - 1][k - 1] + binomials[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    binomials
};

/// Every set of `count` points below point `end`, in ascending order.
fn sets(count: u32, end: usize) -> Vec<u32> {
    if count == 0 {
        return vec![0];
    }
    (0..end).flat_map(|top| sets(count - 1, top).into_iter().map(move |rest| rest | 1 << top)).collect()
}

/// A set's place among [`sets`] of its size.
fn rank(mask: u32) -> usize {
    let mut rank = 0;
    for (nth, point) in points(mask).enumerate() {
        rank += BINOMIALS[point][nth];
    }
    rank
}

/// How a set of the mover's points is brought to the least of its images.
struct Fold {
    /// That image's place in [`Numbering::movers`].
    least: usize,
    /// A bit for each symmetry that gives it.
    symmetries: u32,
}

pub struct Numbering {
    /// Those sets of the mover's that are their own least image, and all sets of the opponent's.
    movers: Vec<u32>,
    opponents: Vec<u32>,
    /// By the rank of the mover's set.
    folds: Vec<Fold>,
}

impl Numbering {
    pub fn new(board: &Board, mover: u32, opponent: u32) -> Numbering {
        let least_image = |mask: u32| (0..16).map(|symmetry| board.image(symmetry, mask)).min().unwrap();
        let all = sets(mover, 24);
        let movers: Vec<u32> = all.iter().copied().filter(|&mask| least_image(mask) == mask).collect();
        let fold = |&mask: &u32| {
            let least = least_image(mask);
            let giving = (0..16).filter(|&symmetry| board.image(symmetry, mask) == least);
            Fold {
                least: movers.binary_search(&least).unwrap(),
                symmetries: giving.map(|symmetry| 1 << symmetry).sum(),
            }
        };
        let folds = all.iter().map(fold).collect();
        Numbering { movers, opponents: sets(opponent, 24), folds }
    }

    /// All numbers are below this.
    pub fn end(&self) -> usize {
        self.movers.len() * self.opponents.len()
    }

    pub fn number(&self, board: &Board, mover: u32, opponent: u32) -> usize {
        let fold = &self.folds[rank(mover)];
        let mut least_opponent = u32::MAX;
        for symmetry in points(fold.symmetries) {
            least_opponent = least_opponent.min(board.image(symmetry, opponent));
        }
        fold.least * self.opponents.len() + rank(least_opponent)
    }

    /// The mover's and the opponent's points in one position of each class of symmetric ones.
    pub fn classes(&self, board: &Board) -> Vec<[u32; 2]> {
        let all =
            self.movers.iter().flat_map(|&mover| self.opponents.iter().map(move |&other| [mover, other]));
        let has_its_number = |&(number, [mover, opponent]): &(usize, [u32; 2])| {
            mover & opponent == 0 && self.number(board, mover, opponent) == number
        };
        all.enumerate().filter(has_its_number).map(|(_, pieces)| pieces).collect()
    }
}
