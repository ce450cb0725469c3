//! A position whose counts fit the rules.

mod play;

use std::fmt;
use std::ops::Not;

use super::{Point, Rules, Table, board};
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
