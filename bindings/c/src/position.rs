//! Positions, moves and values as C has them. What comes in is plain numbers, checked here.

use trilha::{Colour, GameProblem, Move, Point, Position, Rules, Value, Verdict};

use crate::failure::Failure;
use crate::failure::TrilhaStatus::TrilhaInvalidPosition;

/// White is to move.
pub const TRILHA_WHITE: u8 = 0;

/// Black is to move.
pub const TRILHA_BLACK: u8 = 1;

/// In place of a point or a distance that there is not.
pub const TRILHA_NONE: i8 = -1;

// An empty point is reached from the hand and by at most four pieces, and each such step may remove
// any of the opponent's. That is most with 4 pieces against 10, and 10 points empty: 10 * 5 * 10.
/// No position has more moves than this, unless the rules have multiple-removals.
pub const TRILHA_MAX_MOVES: usize = 512;

/// A position at the start of a turn. Bit `i` of a mask is point `i`, in reading order:
///
/// ```text
///  0-----------1-----------2     a7 d7 g7
///  |   3-------4-------5   |     b6 d6 f6
///  |   |   6---7---8   |   |     c5 d5 e5
///  9--10--11      12--13--14     a4 b4 c4 e4 f4 g4
///  |   |  15--16--17   |   |     c3 d3 e3
///  |  18------19------20   |     b2 d2 f2
/// 21----------22----------23     a1 d1 g1
/// ```
#[repr(C)]
pub struct TrilhaPosition {
    /// White's points.
    pub white: u32,
    /// Black's points.
    pub black: u32,
    /// The pieces that White has yet to place.
    pub white_in_hand: u8,
    /// The pieces that Black has yet to place.
    pub black_in_hand: u8,
    /// TRILHA_WHITE or TRILHA_BLACK.
    pub turn: u8,
    /// The plies since the last removal or placement.
    pub clock: u16,
}

/// A slide or a flight, by its two points. It is none at all if they are equal, as when both are 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TrilhaStep {
    pub from: i8,
    pub to: i8,
}

/// What a return ban adds to a position. If a side's last move was a slide or a flight that removed a
/// piece, its ban is the step back. One that forbids nothing under the rules is ignored.
#[repr(C)]
pub struct TrilhaBans {
    pub white: TrilhaStep,
    pub black: TrilhaStep,
}

/// The result under best play, for the player to move.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum TrilhaValue {
    TrilhaLoss = -1,
    TrilhaDraw = 0,
    TrilhaWin = 1,
}

/// A value with its distances, in plies, with the winner hurrying and the loser stalling.
#[repr(C)]
pub struct TrilhaVerdict {
    pub value: TrilhaValue,
    /// Plies up to and including the next removal, placement or the end. TRILHA_NONE for a draw, while
    /// a side has to place, and when the tables hold values alone.
    pub dtz: i32,
    /// Plies to the end of the game. TRILHA_NONE for a draw, and without DTM tables.
    pub dtm: i32,
    /// Always 0. Where values alone cannot judge a running clock, the status is TRILHA_MISSING_TABLE.
    pub clock_ignored: u8,
}

/// A whole turn, with its value for the player who makes it.
#[repr(C)]
pub struct TrilhaMove {
    /// The point that the piece leaves, or TRILHA_NONE for a placement.
    pub from: i8,
    /// The point that the piece reaches.
    pub to: i8,
    /// The opponent's piece that a mill removes, or TRILHA_NONE.
    pub removes: i8,
    pub value: TrilhaValue,
}

/// As TrilhaMove, with room for a removal for each mill.
#[repr(C)]
pub struct TrilhaTurn {
    /// The point that the piece leaves, or TRILHA_NONE for a placement.
    pub from: i8,
    /// The point that the piece reaches.
    pub to: i8,
    /// The opponent's pieces that it removes, in an order that is legal, and then TRILHA_NONE.
    pub removes: [i8; 3],
    pub value: TrilhaValue,
}

impl TrilhaBans {
    fn added_to(&self, position: Position) -> Result<Position, Failure> {
        self.black.banned_in(self.white.banned_in(position, Colour::White)?, Colour::Black)
    }
}

impl TrilhaStep {
    fn banned_in(self, position: Position, owner: Colour) -> Result<Position, Failure> {
        let TrilhaStep { from, to } = self;
        if from == to {
            return Ok(position);
        }
        let bad = |fault: &str| {
            let reason = format_args!("{owner}'s ban, from {from} to {to}, {fault}");
            Failure::new(TrilhaInvalidPosition, "bad-ban", reason)
        };
        let point = |number: i8| Point::all().nth(usize::try_from(number).ok()?);
        let (from, to) = point(from).zip(point(to)).ok_or_else(|| bad("is off the board"))?;
        if position.at(from) == Some(!owner) {
            return Err(bad("is on a piece of the opponent's"));
        }
        match position.with_ban(from, to) {
            Err(GameProblem::VoidBan { .. }) => Ok(position),
            banned => banned.map_err(|cause| Failure::of(TrilhaInvalidPosition, cause)),
        }
    }
}

impl TrilhaPosition {
    /// Checks the position, and puts a question about it. The position is only lent, because moving
    /// it from one result to the next costs a fifth of a probe that stays in the cache.
    #[inline]
    pub(crate) fn ask<T>(
        &self,
        rules: Rules,
        bans: Option<&TrilhaBans>,
        question: impl FnOnce(&Position) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let turn = match self.turn {
            TRILHA_WHITE => Colour::White,
            TRILHA_BLACK => Colour::Black,
            other => {
                let reason = format_args!("turn is 0 or 1, not {other}");
                return Err(Failure::new(TrilhaInvalidPosition, "bad-turn", reason));
            }
        };
        let masks = [self.white, self.black];
        let in_hand = [self.white_in_hand, self.black_in_hand];
        let mut position = Position::from_masks(rules, masks, turn, in_hand);
        if self.clock > 0 {
            position = position.and_then(|position| position.with_clock(self.clock));
        }
        let position =
            position.as_ref().map_err(|cause| Failure::of(TrilhaInvalidPosition, cause.clone()))?;
        let banned = bans.map(|bans| bans.added_to(*position)).transpose()?;
        question(banned.as_ref().unwrap_or(position))
    }
}

impl From<Value> for TrilhaValue {
    fn from(value: Value) -> TrilhaValue {
        match value {
            Value::Loss => TrilhaValue::TrilhaLoss,
            Value::Draw => TrilhaValue::TrilhaDraw,
            Value::Win => TrilhaValue::TrilhaWin,
        }
    }
}

impl From<Verdict> for TrilhaVerdict {
    fn from(verdict: Verdict) -> TrilhaVerdict {
        let distance = |plies: Option<u16>| plies.map_or(i32::from(TRILHA_NONE), i32::from);
        TrilhaVerdict {
            value: verdict.value.into(),
            dtz: distance(verdict.dtz),
            dtm: distance(verdict.dtm),
            clock_ignored: 0,
        }
    }
}

impl TrilhaTurn {
    pub(crate) fn new(played: Move, value: Value) -> TrilhaTurn {
        let number = |point: Point| point.index() as i8;
        let mut removals = played.removals();
        TrilhaTurn {
            from: played.from().map_or(TRILHA_NONE, number),
            to: number(played.to()),
            removes: std::array::from_fn(|_| removals.next().map_or(TRILHA_NONE, number)),
            value: value.into(),
        }
    }
}

impl TrilhaMove {
    /// For a move that removes at most one piece.
    pub(crate) fn new(played: Move, value: Value) -> TrilhaMove {
        let TrilhaTurn { from, to, removes: [removes, ..], value } = TrilhaTurn::new(played, value);
        TrilhaMove { from, to, removes, value }
    }
}
