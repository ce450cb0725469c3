//! The positions of a table that a deep check visits, chosen without the help of its layout.

use crate::game::board::{self, ALL, SYMMETRIES, subsets};
use crate::game::{Position, Rules, Table};
use crate::parallel;
use crate::tiles::Layout;

/// The arrangements that are images of each other.
#[derive(Clone, Copy)]
pub struct ClassOfImages {
    /// The mover's and the opponent's points in one of them.
    pub pieces: [u32; 2],
    pub size: u64,
}

/// Each class in which the mover has these points, the least of their images.
pub fn classes(table: Table, mover: u32) -> impl Iterator<Item = ClassOfImages> {
    // The symmetries that leave the mover's points as they are.
    let keeping: Vec<usize> =
        (1..SYMMETRIES).filter(|&symmetry| board::transform(symmetry, mover) == mover).collect();
    subsets(ALL & !mover, table.opponent).filter_map(move |opponent| {
        let images = || keeping.iter().map(|&symmetry| board::transform(symmetry, opponent));
        let size = SYMMETRIES / (1 + images().filter(|&image| image == opponent).count());
        images()
            .all(|image| image >= opponent)
            .then_some(ClassOfImages { pieces: [mover, opponent], size: size as u64 })
    })
}

/// Arrangements drawn uniformly and independently, the same on any number of threads. They come in
/// the order of their file, so that one position finds the last one's successors in the cache.
pub fn drawn(rules: Rules, table: Table, count: usize, random: &mut fastrand::Rng) -> Vec<[u32; 2]> {
    const FROM_ONE_SEED: usize = 4096;
    let layout = Layout::of(table);
    // Each with its place in the table, to sort by.
    let mut drawn = vec![(0, [0; 2]); count];
    let generators: Vec<_> = drawn.chunks(FROM_ONE_SEED).map(|_| random.fork()).collect();
    parallel::for_each(drawn.chunks_mut(FROM_ONE_SEED).zip(generators), |(chunk, mut random)| {
        chunk.fill_with(|| {
            let pieces = Position::random(rules, table, &mut random).pieces();
            (layout.bit_finder().bit(pieces), pieces)
        });
    });
    drawn.sort_unstable();
    drawn.into_iter().map(|(_, pieces)| pieces).collect()
}
