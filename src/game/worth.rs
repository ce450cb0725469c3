//! A value and its distance to mate as one number, for searches that have to compare them.

use super::{Move, Position, Value};

/// A win at once. Each ply until the end takes a win or a loss one nearer to 0, which is a draw.
const MATE: i16 = 1000;

/// How good a position is for the mover. The winner hurries, and the loser stalls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Worth(i16);

impl Worth {
    /// Where only values matter, any number of plies will do.
    #[inline]
    pub fn new(value: Value, plies: u16) -> Worth {
        Worth((value as i16 - Value::Draw as i16) * (MATE - plies as i16))
    }

    #[inline]
    pub fn value(self) -> Value {
        match self.0 {
            ..0 => Value::Loss,
            0 => Value::Draw,
            1.. => Value::Win,
        }
    }

    /// The plies to mate, unless it is a draw.
    #[inline]
    pub fn plies(self) -> Option<u16> {
        (self.0 != 0).then_some((MATE - self.0.abs()) as u16)
    }

    /// What the move to this position is worth to the player who made it.
    #[inline]
    fn one_ply_earlier(self) -> Worth {
        Worth(self.0.signum() - self.0)
    }

    #[inline]
    fn one_ply_later(self) -> Worth {
        Worth(-self.0.signum() - self.0)
    }
}

/// The worths that a search has to tell apart. It may give any beyond an end for another beyond it.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub least: Worth,
    pub most: Worth,
}

impl Span {
    /// Every win lies above it, and every loss below.
    pub const VALUES: Span = Span { least: Worth(-1), most: Worth(1) };
    pub const WON_OR_NOT: Span = Span { least: Worth(0), ..Span::VALUES };
    pub const LOST_OR_NOT: Span = Span { most: Worth(0), ..Span::VALUES };
    pub const MATES: Span = Span { least: Worth(-MATE), most: Worth(MATE) };

    /// The same span a ply later, as the opponent sees it.
    #[inline]
    pub fn for_opponent(self) -> Span {
        Span { least: self.most.one_ply_later(), most: self.least.one_ply_later() }
    }

    #[inline]
    pub fn at_least(self, bound: Worth) -> Span {
        Span { least: self.least.max(bound), ..self }
    }

    #[inline]
    pub fn at_most(self, bound: Worth) -> Span {
        Span { most: self.most.min(bound), ..self }
    }

    #[inline]
    pub fn is_closed(self) -> bool {
        self.least >= self.most
    }

    /// Alpha-beta: the best of some `moves`, if `reply` gives the worth that each leaves to the opponent.
    #[inline]
    pub fn best_of<Played, Error>(
        mut self,
        mut moves: impl Iterator<Item = Played>,
        mut reply: impl FnMut(Played, Span) -> Result<Worth, Error>,
    ) -> Result<Worth, Error> {
        while !self.is_closed()
            && let Some(played) = moves.next()
        {
            self = self.at_least(reply(played, self.for_opponent())?.one_ply_earlier());
        }
        Ok(self.least.min(self.most))
    }

    /// Orders some moves against a ban by the worths `without_bans` that they leave to the opponent.
    ///
    /// If a move starts another ban, that worth bounds nothing, and two sides that both shuttle can go on
    /// for a dozen plies. But it is a good guess, and the order decides the cost.
    pub fn by_guess<Error>(
        mut self,
        position: &Position,
        mut moves: impl Iterator<Item = Move>,
        mut without_bans: impl FnMut(&Position) -> Result<Worth, Error>,
    ) -> Result<Guesses, Error> {
        let mut successors = Vec::new();
        while !self.is_closed()
            && let Some(played) = moves.next()
        {
            let next = position.play_unchecked(played);
            let guess =
                next.ending().map_or_else(|| without_bans(&next), |end| Ok(Worth::new(end.value(), 0)))?;
            if !next.is_opponent_banned() {
                self = self.at_least(guess.one_ply_earlier());
            }
            successors.push((guess, next));
        }
        // Among equals, mills come first, and of those the ones that void the opponent's ban.
        successors.sort_by_key(|&(guess, next)| (guess, next.table().mover, next.is_mover_banned()));
        Ok(Guesses { span: self, successors })
    }
}

/// Successors, the likeliest to be the best first.
pub struct Guesses {
    span: Span,
    successors: Vec<(Worth, Position)>,
}

impl Guesses {
    /// As [`Span::best_of`].
    pub fn search<Error>(
        self,
        mut reply: impl FnMut(&Position, Span) -> Result<Worth, Error>,
    ) -> Result<Worth, Error> {
        self.span.best_of(self.successors.iter(), |(_, next), span| reply(next, span))
    }
}
