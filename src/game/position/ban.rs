//! The ban on going straight back into a mill.
//!
//! It starts with a slide or a flight that closes a mill, and ends with its owner's next turn. A position
//! has one only while it forbids a move, so positions with the same moves are equal. What the opponent
//! does in between can void a ban, but never bring one to life.

use std::fmt;

use super::Position;
use crate::game::{Colour, FEWEST_MEN, GameProblem, Move, Point, ReturnBan, board};

/// The step that a side may not make.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ban {
    from: Point,
    to: Point,
}

impl Ban {
    pub fn transformed(self, symmetry: usize) -> Ban {
        let image = |point: Point| Point::from_bit(board::transform(symmetry, point.mask()).ilog2() as usize);
        Ban { from: image(self.from), to: image(self.to) }
    }

    fn step(self) -> Move {
        Move::step(Some(self.from), self.to)
    }
}

impl Position {
    /// The step that a side may not make on its next turn, because it would go straight back into a mill.
    pub fn banned_step(&self, colour: Colour) -> Option<Move> {
        if colour == self.turn { self.mover_ban } else { self.opponent_ban }.map(Ban::step)
    }

    /// Bans the step `from` a point `to` another, for the side whose piece it would move.
    ///
    /// Fails unless the rules have a return ban, and it could forbid that step here.
    pub fn with_ban(self, from: Point, to: Point) -> Result<Position, GameProblem> {
        let ban = Ban { from, to };
        let is_movers = self.at(from) == Some(self.turn);
        let (banned, seen_by_owner) = if is_movers {
            (Position { mover_ban: Some(ban), ..self }, self)
        } else {
            (Position { opponent_ban: Some(ban), ..self }, self.passed())
        };
        let is_a_step = seen_by_owner.may_move() && seen_by_owner.reach(from.mask()) & to.mask() != 0;
        match self.rules.return_ban() {
            None => Err(GameProblem::BanWithoutRule { step: ban.step() }),
            Some(_) if is_a_step && banned.without_void_bans() == banned => Ok(banned),
            Some(_) => Err(GameProblem::VoidBan { step: ban.step() }),
        }
    }

    /// Whether the mover has a step out of one mill that closes another.
    #[inline]
    pub(crate) fn can_go_from_mill_to_mill(&self) -> bool {
        let in_mills = board::in_mills(self.mover, self.rules.spokes());
        let closes_one = |from: Point| {
            let ends = self.reach(from.mask()) & self.mill_points();
            Point::each_in(ends).any(|to| self.closes_mill(Some(from), to))
        };
        self.reach(in_mills) & self.mill_points() != 0 && Point::each_in(in_mills).any(closes_one)
    }

    /// Whether either side has a ban. No table holds such a position.
    #[inline]
    pub(crate) fn has_ban(&self) -> bool {
        self.is_mover_banned() || self.is_opponent_banned()
    }

    #[inline]
    pub(crate) fn is_mover_banned(&self) -> bool {
        self.mover_ban.is_some()
    }

    #[inline]
    pub(crate) fn is_opponent_banned(&self) -> bool {
        self.opponent_ban.is_some()
    }

    #[inline]
    pub(crate) fn without_bans(self) -> Position {
        Position { mover_ban: None, opponent_ban: None, ..self }
    }

    /// The same position, with one side free to go straight back.
    pub(crate) fn without_ban_of(self, colour: Colour) -> Position {
        if colour == self.turn {
            Position { mover_ban: None, ..self }
        } else {
            Position { opponent_ban: None, ..self }
        }
    }

    /// Whether the mover's ban forbids a step.
    #[inline]
    pub(super) fn forbids(&self, from: Option<Point>, to: Point) -> bool {
        self.mover_ban.is_some_and(|ban| from == Some(ban.from) && to == ban.to)
    }

    /// This position, which has no ban, with those that hold after the `step` that led to it from `before`.
    #[inline]
    pub(super) fn with_bans_after(self, before: &Position, step: Move, closes_mill: bool) -> Position {
        let opponent_ban = step.from().filter(|_| closes_mill).map(|to| Ban { from: step.to(), to });
        Position { mover_ban: before.opponent_ban, opponent_ban, ..self }.without_void_bans()
    }

    #[inline]
    pub(super) fn without_void_bans(self) -> Position {
        Position {
            mover_ban: self.mover_ban.filter(|&ban| self.opponent != 0 && self.upholds(ban, self.mover)),
            opponent_ban: self.opponent_ban.filter(|&ban| self.upholds(ban, self.opponent)),
            ..self
        }
    }

    /// Whether a ban forbids a move of the side with these pieces.
    #[inline]
    fn upholds(&self, Ban { from, to }: Ban, pieces: u32) -> bool {
        let in_mills = |pieces| board::in_mills(pieces, self.rules.spokes());
        let can_be_banned = match self.rules.return_ban() {
            None => 0,
            Some(ReturnBan::Federation) => pieces,
            Some(ReturnBan::Sanmill) => in_mills(pieces),
        };
        can_be_banned & from.mask() != 0
            && in_mills(pieces ^ from.mask() | to.mask()) & to.mask() & self.empty() != 0
            && self.table().mover_men() >= FEWEST_MEN
    }

    /// White's banned step, then Black's.
    pub(in crate::game) fn banned_steps(&self) -> impl Iterator<Item = Move> {
        Colour::BOTH.into_iter().filter_map(|colour| self.banned_step(colour))
    }

    /// Writes each ban after a space.
    pub(in crate::game) fn write_bans(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.banned_steps().try_for_each(|step| write!(f, " ban:{step}"))
    }
}
