//! The board in the middle of a turn.

use std::fmt;

use super::{Colour, GameProblem, Point, Position, Rules, board};

/// A board on which a mill has been closed and its removal is still owed.
///
/// It is displayed as a position with an `x` for each removal that is owed in place of the clock.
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
    /// At least 1, and no more than can be made.
    pub(super) owed: u8,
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
        if most_removals(&skipped) == 0 {
            return Err(GameProblem::NothingToRemove { remover });
        }
        Ok(PendingRemoval { skipped, owed: 1 })
    }

    /// Sets the number of removals that are owed. Those that cannot be made are dropped.
    ///
    /// More than one takes rules with a removal for each mill, and so many mills through one point.
    pub fn with_owed(self, owed: u8) -> Result<PendingRemoval, GameProblem> {
        let rules = self.rules();
        let pieces = self.skipped.pieces_of(self.turn());
        let earns_them = |point: Point| board::mills_through(point.mask(), pieces, rules.spokes()) >= owed;
        if owed == 1 || owed > 1 && rules.multiple_removals() && Point::all().any(earns_them) {
            return Ok(PendingRemoval { owed: owed.min(most_removals(&self.skipped)), ..self });
        }
        Err(GameProblem::TooManyOwed { remover: self.turn(), owed })
    }

    /// As [`Position::with_ban`].
    pub fn with_ban(self, from: Point, to: Point) -> Result<PendingRemoval, GameProblem> {
        Ok(PendingRemoval { skipped: self.skipped.with_ban(from, to)?, ..self })
    }

    /// The number of removals that are owed.
    pub fn owed(&self) -> u8 {
        self.owed
    }

    /// Each legal removal, in reading order, with the position that it gives. There is at least one.
    /// Where more are owed, it comes once for each way of making the others.
    pub fn removals(&self) -> impl Iterator<Item = (Point, Position)> + use<> {
        let skipped = self.skipped;
        let (last, several) =
            if self.owed == 1 { (self.exposed(), Vec::new()) } else { (0, self.several_removals()) };
        Point::each_as_read(last).map(move |point| (point, skipped.without_piece(point))).chain(several)
    }

    #[cold]
    fn several_removals(&self) -> Vec<(Point, Position)> {
        let ways_after = |point| {
            let rest = PendingRemoval { skipped: self.skipped.without_piece(point), owed: self.owed - 1 };
            rest.removals().map(move |(_, next)| (point, next))
        };
        Point::each_as_read(self.exposed()).flat_map(ways_after).collect()
    }

    /// The removals that finish the turn, in order, for one of the pairs that [`removals`](Self::removals) gives.
    pub(crate) fn way_to(&self, first: Point, next: Position) -> Vec<Point> {
        let AfterRemoval::Owing(rest) = self.without(first) else { return vec![first] };
        let (second, _) = rest.removals().find(|&(_, end)| end == next).expect("the removal leads there");
        [vec![first], rest.way_to(second, next)].concat()
    }

    /// Makes one of the [`removable`](Self::removable) removals.
    pub(crate) fn without(&self, point: Point) -> AfterRemoval {
        let skipped = self.skipped.without_piece(point);
        match self.owed - 1 {
            0 => AfterRemoval::Whole(skipped),
            owed => AfterRemoval::Owing(PendingRemoval { skipped, owed }),
        }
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
        Point::each_as_read(self.exposed()).collect()
    }

    /// The same as a mask.
    fn exposed(&self) -> u32 {
        self.rules().removable(self.skipped.pieces_of(self.skipped.turn()))
    }
}

/// Where a turn stands after one removal.
pub enum AfterRemoval {
    Owing(PendingRemoval),
    Whole(Position),
}

/// The most pieces that one turn can take from the side that is to move.
fn most_removals(skipped: &Position) -> u8 {
    skipped.rules().most_removals(skipped.pieces_of(skipped.turn()), skipped.in_hand(skipped.turn()))
}

impl fmt::Display for PendingRemoval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.skipped.write_with_turn(f, self.turn())?;
        write!(f, " {}", "x".repeat(self.owed.into()))?;
        self.skipped.write_bans(f)
    }
}
