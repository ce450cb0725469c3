//! A position, and the moves that the rules allow in it.

use std::fmt;
use std::ops::Not;

use super::{Ending, Move, Point, Rules, Table, board};
use crate::error::{Error, Result};

/// A side. White moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// The side that starts.
    White,
    /// The other side.
    Black,
}

impl Not for Colour {
    type Output = Colour;

    fn not(self) -> Colour {
        match self {
            Colour::White => Colour::Black,
            Colour::Black => Colour::White,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Colour::White => "White",
            Colour::Black => "Black",
        })
    }
}

/// The pieces, the player to move and the clock, under a set of rules.
///
/// Its counts always fit the rules, though no game need lead to it. It is displayed as
/// `BOARD TURN WHITE_IN_HAND BLACK_IN_HAND`, with the clock as a fifth field unless that is 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    rules: Rules,
    turn: Colour,
    /// Masks of points, the mover's first.
    pieces: [u32; 2],
    /// The mover's first.
    hands: [u8; 2],
    clock: u16,
}

impl Position {
    /// The empty board, with White to place.
    pub fn start(rules: Rules) -> Position {
        Position { rules, turn: Colour::White, pieces: [0; 2], hands: [rules.men(); 2], clock: 0 }
    }

    /// A position from its points in reading order, and White's and Black's pieces in hand.
    ///
    /// Fails unless the counts fit the rules: no side has more than its men, the mover has as many
    /// in hand as the opponent or one more, and only the mover may be down to two pieces.
    pub fn new(
        rules: Rules,
        board: [Option<Colour>; 24],
        turn: Colour,
        in_hand: [u8; 2],
    ) -> Result<Position> {
        let mask = |colour: Colour| {
            Point::all().filter(|point| board[point.index()] == Some(colour)).map(Point::mask).sum()
        };
        let hands = [in_hand[turn as usize], in_hand[!turn as usize]];
        let position = Position { rules, turn, pieces: [mask(turn), mask(!turn)], hands, clock: 0 };
        position.check_counts()?;
        Ok(position)
    }

    /// A position of `table` with White to move. The masks, mover's first, must have its counts.
    pub(crate) fn in_table(rules: Rules, table: Table, pieces: [u32; 2]) -> Position {
        let hands = [table.mover_hand, table.opponent_hand];
        let position = Position { rules, turn: Colour::White, pieces, hands, clock: 0 };
        debug_assert!(position.table() == table && pieces[0] & pieces[1] == 0);
        position
    }

    /// A position of `table` with White to move, every arrangement being as likely.
    pub(crate) fn random(rules: Rules, table: Table, random: &mut fastrand::Rng) -> Position {
        let mover = board::random_points(random, board::ALL, table.mover);
        Position::in_table(rules, table, [mover, board::random_points(random, !mover, table.opponent)])
    }

    /// Sets the number of plies since the last removal or placement, which is 0 while placing.
    pub fn with_clock(self, clock: u16) -> Result<Position> {
        if clock > 0 && self.is_placing() {
            return Err(Error::invalid(format!(
                "the clock is {clock}, but it starts only when placing ends"
            )));
        }
        Ok(Position { clock, ..self })
    }

    /// The same position under other rules, if its counts fit them.
    pub fn with_rules(self, rules: Rules) -> Result<Position> {
        let position = Position { rules, ..self };
        position.check_counts()?;
        Ok(position)
    }

    /// The rules that this position is played under.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The player to move.
    pub fn turn(&self) -> Colour {
        self.turn
    }

    /// The colour of the piece on a point.
    pub fn at(&self, point: Point) -> Option<Colour> {
        [Colour::White, Colour::Black].into_iter().find(|&colour| self.pieces_of(colour) & point.mask() != 0)
    }

    /// The number of pieces that a side has yet to place.
    pub fn in_hand(&self, colour: Colour) -> u8 {
        self.hands[usize::from(colour != self.turn)]
    }

    /// The plies since the last removal or placement.
    pub fn clock(&self) -> u16 {
        self.clock
    }

    /// Why the game is over, if it is. Repetition takes a history: see [`Game`](super::Game).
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

    pub(crate) fn table(&self) -> Table {
        let [mover, opponent] = self.pieces.map(|pieces| pieces.count_ones() as u8);
        Table { mover, opponent, mover_hand: self.hands[0], opponent_hand: self.hands[1] }
    }

    /// The mover's points, then the opponent's.
    pub(crate) fn pieces(&self) -> [u32; 2] {
        self.pieces
    }

    pub(crate) fn pieces_of(&self, colour: Colour) -> u32 {
        self.pieces[usize::from(colour != self.turn)]
    }

    pub(crate) fn is_placing(&self) -> bool {
        self.hands[0] > 0
    }

    /// What repetition compares and what tables hold.
    pub(crate) fn without_clock(self) -> Position {
        Position { clock: 0, ..self }
    }

    /// The image under one of the board's 16 symmetries.
    #[cfg(test)]
    pub(crate) fn transformed(self, symmetry: usize) -> Position {
        Position { pieces: self.pieces.map(|pieces| board::transform(symmetry, pieces)), ..self }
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

    fn check_counts(&self) -> Result<()> {
        let (mover, men) = (self.turn, self.rules.men());
        for colour in [Colour::White, Colour::Black] {
            let (on_board, in_hand) = (self.pieces_of(colour).count_ones(), self.in_hand(colour));
            let total = on_board + u32::from(in_hand);
            let objection = if total > u32::from(men) {
                format!("but these rules give a side {men}")
            } else if total < 2 || total == 2 && colour != mover {
                "but a game ends when a side is down to two, with that side to move".to_owned()
            } else {
                continue;
            };
            return Err(Error::invalid(format!(
                "{colour} has {total} pieces ({on_board} on the board and {in_hand} in hand), {objection}"
            )));
        }
        let [own, other] = self.hands;
        if own != other && own != other + 1 {
            return Err(Error::invalid(format!(
                "{mover} is to move with {own} in hand against {other}, but the mover has as many in hand \
                 as the opponent, or one more"
            )));
        }
        Ok(())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |point: Point| match self.at(point) {
            Some(Colour::White) => 'W',
            Some(Colour::Black) => 'B',
            None => '.',
        };
        let board: String = Point::all().map(letter).collect();
        let turn = if self.turn == Colour::White { 'w' } else { 'b' };
        write!(f, "{board} {turn} {} {}", self.in_hand(Colour::White), self.in_hand(Colour::Black))?;
        if self.clock > 0 { write!(f, " {}", self.clock) } else { Ok(()) }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({})", self.rules)
    }
}
