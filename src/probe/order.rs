//! The moves of a position, the most promising first. The order changes how soon a search can stop,
//! and never what it finds.

use crate::game::{Move, Point, Position, board};

/// The midpoints of the middle ring, which have the most neighbours.
const CROSSINGS: u32 = 0x55 << 8;

/// Each colour's last good move. What refutes one move tends to refute its siblings.
#[derive(Clone, Copy, Default)]
pub struct Hints([Hint; 2]);

#[derive(Clone, Copy, Default)]
struct Hint {
    to: u32,
    removes: u32,
}

impl Hints {
    pub fn remember(&mut self, position: &Position, good: Move) {
        let hint = &mut self.0[position.turn() as usize];
        hint.to = good.to().mask();
        hint.removes = good.first_removal().map_or(hint.removes, Point::mask);
    }

    /// Every move of a game that is not over.
    #[inline]
    pub fn moves(&self, position: &Position) -> impl Iterator<Item = Move> + use<> {
        // Only at odds does a search meet a side that moves, and then it has few moves to order. A side
        // that can remove several pieces needs no order: the mills come first, and usually win.
        let removes_several = |to: Point| position.removals_earned(None, to) > 1;
        let is_unordered = position.may_move()
            || position.rules().multiple_removals()
                && Point::each_in(position.mill_points()).any(removes_several);
        let mut others = is_unordered.then(|| position.moves());
        let mut placements = Placements::new(position, self.0[position.turn() as usize]);
        std::iter::from_fn(move || match &mut others {
            Some(moves) => moves.next(),
            None => placements.next(),
        })
    }
}

/// The moves of a side that has to place.
struct Placements {
    /// The points still to place on, and those among them that earn a removal.
    targets: u32,
    closing: u32,
    /// What makes a point worth placing on, the weightiest reason first.
    good_targets: [u32; 6],
    removable: u32,
    /// The removals still to go with the best of the `targets`.
    removals: u32,
    good_removals: [u32; 4],
}

impl Placements {
    #[inline]
    fn new(position: &Position, hint: Hint) -> Placements {
        let [own, other] = position.pieces();
        let spokes = position.rules().spokes();
        let empty = position.empty();
        let removable = position.removable();

        let completing = board::completing(own, spokes);
        let closing = if removable == 0 { 0 } else { completing & empty };
        let threatened = board::completing(other, spokes) & empty;
        let threatening = board::in_mills(other | threatened, spokes);
        let roomy = board::neighbours(empty, spokes);
        let by_own = board::neighbours(own, spokes);
        Placements {
            targets: empty,
            closing,
            good_targets: [closing, threatened, roomy, hint.to, CROSSINGS, by_own],
            removable,
            removals: removable,
            good_removals: [hint.removes, threatening, completing, CROSSINGS],
        }
    }

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let to = best_of(self.targets, &self.good_targets)?;
        if self.closing & to.mask() == 0 {
            self.targets ^= to.mask();
            return Some(Move::step(None, to));
        }
        let removed = best_of(self.removals, &self.good_removals)?;
        self.removals ^= removed.mask();
        if self.removals == 0 {
            self.targets ^= to.mask();
            self.removals = self.removable;
        }
        Some(Move::step(None, to).removing(removed))
    }
}

/// Narrows the candidates by each preference that some of them meet, and takes one that is left.
#[inline]
fn best_of(mut candidates: u32, preferences: &[u32]) -> Option<Point> {
    for preferred in preferences {
        if candidates & preferred != 0 {
            candidates &= preferred;
        }
    }
    Point::each_in(candidates).next()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rules, Table};

    #[test]
    fn the_moves_are_the_legal_ones_whatever_the_hints() {
        let with = |name, value| Rules::TRILHA.with_option(name, value).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let mut hints = Hints::default();
        let switched =
            ["unprotected-mills", "safe-mills", "multiple-removals"].map(|name| with(name, "true"));
        for rules in [Rules::TRILHA, Rules::TWELVE, with("men", "9,6")].into_iter().chain(switched) {
            for table in Table::all(rules).repeat(5) {
                let position = Position::random(rules, table, &mut random);
                let legal = position.legal_moves();
                let Some(&good) = random.choice(&legal) else { continue };
                let mut ordered: Vec<Move> = hints.moves(&position).collect();
                ordered.sort();
                assert_eq!(ordered, legal, "{position:?}");
                hints.remember(&position, good);
            }
        }
    }
}
