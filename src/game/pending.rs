//! The board in the middle of a turn.

use std::fmt;

use super::{Colour, FEWEST_MEN, GameProblem, Point, Position, Rules, board};

/// A board on which a mill has been closed and its removal is still owed.
///
/// It is displayed as a position with `x` in place of the clock.
///
/// ```
/// use trilha::{Colour, PendingRemoval, Rules};
///
/// // White has just closed a7 d7 g7, and Black stands on b6 and d6.
/// let pending = PendingRemoval::from_masks(Rules::TRILHA, [0b00111, 0b11000], Colour::White, [6, 7])?;
/// let (point, next) = pending.removals().next().unwrap();
/// assert_eq!(point.to_string(), "b6");
/// assert_eq!(next.to_string(), "WWW.B................... b 6 7");
/// # Ok::<(), trilha::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PendingRemoval {
    /// What the position would be if the removal were skipped, so the side that loses a piece is to move.
    pub(super) skipped: Position,
}

impl PendingRemoval {
    /// As [`Position::from_masks`], for the board after the step. `remover` has closed the mill.
    ///
    /// Fails unless the counts fit the rules, `remover` has a mill, and there is a piece to remove.
    pub fn from_masks(
        rules: Rules,
        masks: [u32; 2],
        remover: Colour,
        in_hand: [u8; 2],
    ) -> Result<PendingRemoval, GameProblem> {
        let skipped = Position::from_masks(rules, masks, !remover, in_hand)
            .map_err(|cause| GameProblem::CountsOfRemoval { remover, cause: Box::new(cause) })?;
        if board::in_mills(skipped.pieces_of(remover), rules.spokes()) == 0 {
            return Err(GameProblem::RemovalWithoutMill { remover });
        }
        if skipped.pieces_of(!remover) == 0 || skipped.table().mover_men() < FEWEST_MEN {
            return Err(GameProblem::NothingToRemove { remover });
        }
        Ok(PendingRemoval { skipped })
    }

    /// Each legal removal, in reading order, with the position that it gives. There is at least one.
    pub fn removals(&self) -> impl Iterator<Item = (Point, Position)> + use<> {
        let skipped = self.skipped;
        let removable = self.rules().removable(skipped.pieces_of(skipped.turn()));
        let points = Point::all().filter(move |point| removable & point.mask() != 0);
        points.map(move |point| (point, skipped.without_piece(point)))
    }

    pub(crate) fn rules(&self) -> Rules {
        self.skipped.rules()
    }

    /// The side that removes.
    pub(crate) fn turn(&self) -> Colour {
        !self.skipped.turn()
    }

    /// The points that may be emptied.
    pub(crate) fn removable(&self) -> Vec<Point> {
        self.removals().map(|(point, _)| point).collect()
    }
}

impl fmt::Display for PendingRemoval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.skipped.write_with_turn(f, self.turn())?;
        f.write_str(" x")
    }
}
