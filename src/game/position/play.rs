//! The moves that the rules allow in a position, and where they lead.

use super::Position;
use crate::error::{Error, Result};
use crate::game::{Ending, Move, Point, board};

impl Position {
    /// Why the game is over, if it is. Repetition takes a history: see [`Game`](crate::Game).
    pub fn ending(&self) -> Option<Ending> {
        if self.pieces[0].count_ones() + u32::from(self.hands[0]) < 3 {
            Some(Ending::TwoPieces)
        } else if self.empty() == 0 {
            Some(Ending::FullBoard(self.rules.full_board()))
        } else if !self.is_placing() && self.reach(self.pieces[0]) == 0 {
            Some(Ending::Blocked)
        } else if self.rules.limit().is_some_and(|limit| self.clock >= limit) {
            Some(Ending::MoveLimit)
        } else {
            None
        }
    }

    /// Every legal move, in the order of [`Move`]; none if the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves: Vec<Move> = if self.ending().is_none() { self.moves().collect() } else { Vec::new() };
        moves.sort_unstable();
        moves
    }

    /// The position after a move, or an error that says why the move is illegal.
    pub fn play(&self, played: Move) -> Result<Position> {
        match self.ending() {
            Some(ending) => Err(Error::invalid(format!("{played} is illegal: the game is over ({ending})"))),
            None => self.play_past_draws(played),
        }
    }

    /// As [`play`](Self::play), but the move limit does not stop the game.
    pub(crate) fn play_past_draws(&self, played: Move) -> Result<Position> {
        match self.objection(played) {
            Some(reason) => Err(Error::invalid(format!("{played} is illegal: {reason}"))),
            None => Ok(self.play_unchecked(played)),
        }
    }

    /// The position after a move that is known to be legal.
    pub(crate) fn play_unchecked(&self, played: Move) -> Position {
        let removed = played.removes.map_or(0, Point::mask);
        let resets_clock = played.from.is_none() || removed != 0;
        Position {
            rules: self.rules,
            turn: !self.turn,
            pieces: [self.pieces[1] ^ removed, self.after_step(played.from, played.to)],
            hands: [self.hands[1], self.hands[0].saturating_sub(1)],
            clock: if resets_clock { 0 } else { self.clock.saturating_add(1) },
        }
    }

    /// The same at clock 0, as the tables hold it.
    pub(crate) fn successor(&self, played: Move) -> Position {
        self.play_unchecked(played).without_clock()
    }

    /// The moves that the pieces allow, in no stated order, without asking whether the game is over.
    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        self.mill_moves().chain(self.quiet_moves())
    }

    /// The moves that remove a piece.
    pub(crate) fn mill_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let (position, removable) = (*self, self.removable());
        let closing = self.steps().filter(move |step| position.earns_removal(step.from, step.to));
        closing.flat_map(move |step| {
            Point::each_in(removable).map(move |removed| Move { removes: Some(removed), ..step })
        })
    }

    /// The moves that remove nothing.
    pub(crate) fn quiet_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let position = *self;
        self.steps().filter(move |step| !position.earns_removal(step.from, step.to))
    }

    /// Whether this step closes a mill while there is a piece to remove.
    pub(crate) fn earns_removal(&self, from: Option<Point>, to: Point) -> bool {
        board::in_mills(self.after_step(from, to), self.rules.spokes()) & to.mask() != 0
            && self.pieces[1] != 0
    }

    /// The opponent's pieces that a mill may remove.
    pub(crate) fn removable(&self) -> u32 {
        board::removable(self.pieces[1], self.rules.spokes())
    }

    fn empty(&self) -> u32 {
        board::ALL & !(self.pieces[0] | self.pieces[1])
    }

    /// The empty points that any of these pieces of the mover can move to.
    fn reach(&self, pieces: u32) -> u32 {
        if self.rules.flies_with(self.pieces[0].count_ones() as u8) {
            self.empty()
        } else {
            self.empty() & board::neighbours(pieces, self.rules.spokes())
        }
    }

    /// Every placement, slide or flight, without its removal.
    fn steps(&self) -> impl Iterator<Item = Move> + use<> {
        let position = *self;
        let (mut waiting, mut targets) =
            if self.is_placing() { (0, self.empty()) } else { (self.pieces[0], 0) };
        let mut from = None;
        let take_lowest = |mask: &mut u32| {
            let lowest = Point::each_in(*mask).next()?;
            *mask &= *mask - 1;
            Some(lowest)
        };
        std::iter::from_fn(move || {
            while targets == 0 {
                let piece = take_lowest(&mut waiting)?;
                (from, targets) = (Some(piece), position.reach(piece.mask()));
            }
            Some(Move { from, to: take_lowest(&mut targets)?, removes: None })
        })
    }

    fn after_step(&self, from: Option<Point>, to: Point) -> u32 {
        self.pieces[0] & !from.map_or(0, Point::mask) | to.mask()
    }

    /// Why the pieces do not allow a move.
    fn objection(&self, played: Move) -> Option<String> {
        let (mover, Move { from, to, removes }) = (self.turn, played);
        if let Some(ending) = self.without_clock().ending() {
            return Some(format!("the game is over ({ending})"));
        }
        let step = match from {
            None if !self.is_placing() => Some(format!("{mover} has no piece left to place")),
            Some(_) if self.is_placing() => Some(format!("{mover} must place while pieces are in hand")),
            Some(from) if self.at(from) != Some(mover) => Some(format!("{mover} has no piece on {from}")),
            _ if self.at(to).is_some() => Some(format!("{to} is taken")),
            Some(from) if self.reach(from.mask()) & to.mask() == 0 => {
                Some(format!("{to} is not next to {from}, and {mover} cannot fly"))
            }
            _ => None,
        };
        step.or_else(|| match (self.earns_removal(from, to), removes) {
            (true, None) => {
                let example = Move { removes: Point::each_in(self.removable()).min(), ..played };
                Some(format!("it closes a mill, so it must remove a piece, as in {example}"))
            }
            (_, Some(removed)) if self.at(removed) != Some(!mover) => {
                Some(format!("{} has no piece on {removed}", !mover))
            }
            (false, Some(_)) => Some("it closes no mill, so it removes nothing".to_owned()),
            (true, Some(removed)) if self.removable() & removed.mask() == 0 => {
                Some(format!("{removed} is in a mill, and {} has pieces that are not", !mover))
            }
            _ => None,
        })
    }
}
