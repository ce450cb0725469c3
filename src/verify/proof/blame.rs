//! On a cycle, one wrong entry makes the positions before it fail too. This tells which it is.

use std::collections::HashSet;

use super::score::Score;
use super::tile::{Lanes, Tile};
use crate::game::board::{SYMMETRIES, bits};
use crate::game::{Position, Rules, Table, Verdict};
use crate::verify::wrong::{Halt, Wrong};

/// Far more than one wrong entry causes, in a block and in all.
const MOST_IN_BLOCK: usize = 1 << 10;
const MOST: usize = 1 << 17;

/// The positions of a block whose claims do not follow from their moves.
#[derive(Default)]
pub struct Failures(Vec<Failure>);

struct Failure {
    table: Table,
    pieces: [u32; 2],
    stored: Verdict,
    derived: Verdict,
}

impl Failures {
    #[inline(always)]
    pub fn add<const N: usize>(
        &mut self,
        table: Table,
        tile: Tile,
        lanes: Lanes,
        stored: Score<N>,
        derived: Score<N>,
    ) {
        for lane in bits(lanes).take(MOST_IN_BLOCK - self.0.len()) {
            let (stored, derived) = (stored.verdict(lane), derived.verdict(lane));
            self.0.push(Failure { table, pieces: tile.pieces(lane), stored, derived });
        }
    }
}

/// Fails if any position does. It names one that has no move to another, and of those the nearest to
/// the end, since a distance rests only on shorter ones.
pub fn blame(rules: Rules, by_block: Vec<Failures>) -> Result<(), Halt> {
    let failures: Vec<Failure> = by_block.into_iter().flat_map(|block| block.0).take(MOST).collect();
    let position = |failure: &Failure| Position::in_table(rules, failure.table, failure.pieces);
    let class = |position: Position| {
        (position.table(), (0..SYMMETRIES).map(|symmetry| position.transformed(symmetry).pieces()).min())
    };
    let failing: HashSet<_> = failures.iter().map(position).map(class).collect();
    let culprit = failures.iter().min_by_key(|failure| {
        let position = position(failure);
        let rests_on_another =
            position.quiet_moves().any(|played| failing.contains(&class(position.successor(played))));
        let distances = [failure.stored, failure.derived].map(|verdict| verdict.dtz.or(verdict.dtm));
        (rests_on_another, distances.into_iter().flatten().min())
    });
    culprit.map_or(Ok(()), |failure| {
        Err(Wrong::entry(position(failure), failure.stored, failure.derived).into())
    })
}
