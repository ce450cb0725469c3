//! The moment between closing a mill and removing a piece, where other programs may stop.

use std::fmt;

use crate::error::{Error, Result};
use crate::game::{Colour, Move, Point, Position, Rules, board};

/// A board on which a mill has been closed and its removal is still owed.
///
/// It is displayed as a position with `x` in place of the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PendingRemoval {
    /// What the position would be if the removal were skipped, so the victim is to move.
    skipped: Position,
}

impl PendingRemoval {
    /// `turn` is the side that removes. Fails unless it has a mill and something to remove.
    pub(super) fn new(
        rules: Rules,
        points: [Option<Colour>; 24],
        turn: Colour,
        in_hand: [u8; 2],
    ) -> Result<PendingRemoval> {
        let refuse = |reason: &dyn fmt::Display| {
            Error::invalid(format!("{turn} cannot be about to remove a piece: {reason}"))
        };
        let skipped = Position::new(rules, points, !turn, in_hand).map_err(|reason| refuse(&reason))?;
        let [victims, own] = skipped.pieces();
        if board::in_mills(own, rules.spokes()) == 0 {
            return Err(refuse(&format_args!("{turn} has no mill")));
        }
        if victims == 0 || victims.count_ones() + u32::from(skipped.in_hand(!turn)) < 3 {
            return Err(refuse(&format_args!("{} has no piece left to lose", !turn)));
        }
        Ok(PendingRemoval { skipped })
    }

    /// After a legal step from `position` that earns a removal.
    pub(super) fn after_step(position: Position, from: Option<Point>, to: Point) -> PendingRemoval {
        PendingRemoval { skipped: position.successor(Move { from, to, removes: None }) }
    }

    /// Each legal removal, in reading order, with the position that it gives.
    pub fn choices(&self) -> Vec<(Point, Position)> {
        let removable = board::removable(self.skipped.pieces()[0], self.rules().spokes());
        let after = |removed: Point| {
            let mut points = [None; 24];
            Point::all()
                .filter(|&point| point != removed)
                .for_each(|point| points[point.index()] = self.at(point));
            let hands = [Colour::White, Colour::Black].map(|colour| self.in_hand(colour));
            Position::new(self.rules(), points, !self.turn(), hands)
                .expect("the victim had three pieces or more")
        };
        Point::all()
            .filter(|point| removable & point.mask() != 0)
            .map(|point| (point, after(point)))
            .collect()
    }

    /// The rules that the game is played under.
    pub fn rules(&self) -> Rules {
        self.skipped.rules()
    }

    /// The side that removes.
    pub fn turn(&self) -> Colour {
        !self.skipped.turn()
    }

    /// The colour of the piece on a point.
    pub fn at(&self, point: Point) -> Option<Colour> {
        self.skipped.at(point)
    }

    /// The number of pieces that a side has yet to place.
    pub fn in_hand(&self, colour: Colour) -> u8 {
        self.skipped.in_hand(colour)
    }

    /// Says who must remove what, for a message.
    pub(super) fn owed(&self) -> String {
        let choices: Vec<String> = self.choices().iter().map(|(point, _)| format!("x{point}")).collect();
        format!("{} has closed a mill and must remove a piece ({})", self.turn(), choices.join(", "))
    }
}

impl fmt::Display for PendingRemoval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let as_played = self.skipped.to_string();
        let points = as_played.split(' ').next().unwrap_or_default();
        let turn = if self.turn() == Colour::White { 'w' } else { 'b' };
        write!(f, "{points} {turn} {} {} x", self.in_hand(Colour::White), self.in_hand(Colour::Black))
    }
}
