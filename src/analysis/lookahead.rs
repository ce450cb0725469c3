//! The one search that reads no table: alpha-beta to a fixed depth, by any [`Evaluation`].

use crate::game::{Move, Position};

/// What a search makes of positions. Each score is for the player to move.
pub(super) trait Evaluation {
    /// The plies past its depth for which the search still follows mills.
    const MILL_PLIES: i32 = 0;

    /// The score of a position that needs no search, as a finished game never does. `depth` plies are left.
    fn settled(&self, position: Position, depth: i32) -> Option<i32>;

    /// How a position looks as it stands.
    fn estimate(&self, position: Position) -> i32;

    /// The better the first ones are, the fewer have to be searched.
    #[inline(always)]
    fn moves_to_try(&mut self, position: Position, depth: i32) -> impl Iterator<Item = Move> + use<Self> {
        moves_to_try(position, depth)
    }

    /// The mover's score after a search of `depth` plies. It is exact if it lies between `alpha` and
    /// `beta`. Otherwise the true score is on the same side of them.
    fn search(&mut self, position: Position, depth: i32, mut alpha: i32, beta: i32) -> i32 {
        if let Some(score) = self.settled(position, depth) {
            return score;
        }
        if depth <= 0 {
            // Nobody has to close a mill, so the position is worth at least what it looks.
            alpha = alpha.max(self.estimate(position));
            if depth == -Self::MILL_PLIES || alpha >= beta || position.mill_points() == 0 {
                return alpha;
            }
        }
        for played in self.moves_to_try(position, depth) {
            alpha = alpha.max(-self.search(position.play_unchecked(played), depth - 1, -beta, -alpha));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }
}

/// The mills, and then, within the search's depth, the other moves.
#[inline(always)]
pub(super) fn moves_to_try(position: Position, depth: i32) -> impl Iterator<Item = Move> {
    let mut mills = Some(position.mill_moves());
    let mut quiet_moves = (depth > 0).then(|| position.quiet_moves());
    // The compiler inlines this, but not a chain of adapters.
    std::iter::from_fn(
        #[inline(always)]
        move || {
            if let Some(more_mills) = &mut mills {
                match more_mills.next() {
                    None => mills = None,
                    mill => return mill,
                }
            }
            quiet_moves.as_mut()?.next()
        },
    )
}

/// The score that a search must give, by trying every move.
#[cfg(test)]
pub(super) fn minimax<E: Evaluation>(evaluation: &E, position: Position, depth: i32) -> i32 {
    evaluation.settled(position, depth).unwrap_or_else(|| {
        let is_tried = |played: &Move| depth > 0 || depth > -E::MILL_PLIES && played.removes();
        let score = |played| -minimax(evaluation, position.play(played).unwrap(), depth - 1);
        let scores = position.legal_moves().into_iter().filter(is_tried).map(score);
        scores.chain((depth <= 0).then(|| evaluation.estimate(position))).max().unwrap()
    })
}
