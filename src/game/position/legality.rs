//! Playing a move that may be illegal, and saying why it is.

use super::Position;
use crate::game::{GameProblem, Move, Objection, Point};

impl Position {
    /// The position after a move, or an error that says why the move is illegal.
    pub fn play(&self, played: Move) -> Result<Position, GameProblem> {
        let checked = match self.ending() {
            Some(ending) => Err(Objection::GameOver { ending }),
            None => self.check_move(played),
        };
        checked.map_err(|objection| GameProblem::IllegalMove { played, objection })?;
        Ok(self.play_unchecked(played))
    }

    /// Fails unless the pieces allow a move. The move limit does not stop it.
    pub(crate) fn check_move(&self, played: Move) -> Result<(), Objection> {
        self.check_step(played.from(), played.to())?;
        self.check_removals(played)
    }

    /// As [`check_move`](Self::check_move), for a move whose removal is not known yet.
    pub(crate) fn check_step(&self, from: Option<Point>, to: Point) -> Result<(), Objection> {
        if let Some(ending) = self.without_clock().ending() {
            return Err(Objection::GameOver { ending });
        }
        let colour = self.turn;
        match from {
            None if !self.is_placing() => Err(Objection::NothingInHand { colour }),
            Some(_) if !self.may_move() => Err(Objection::MustPlace { colour }),
            Some(point) if self.at(point) != Some(colour) => Err(Objection::NoPieceThere { colour, point }),
            _ if self.at(to).is_some() => Err(Objection::PointTaken { point: to }),
            Some(from) if self.reach(from.mask()) & to.mask() == 0 => {
                Err(Objection::CannotFly { colour, from, to })
            }
            Some(from) if self.forbids(Some(from), to) => Err(Objection::StraightBack { colour, from, to }),
            _ => Ok(()),
        }
    }

    fn check_removals(&self, played: Move) -> Result<(), Objection> {
        let colour = !self.turn;
        let earned = self.removals_earned(played.from(), played.to());
        let mut pieces = self.opponent;
        for (made, point) in (0..).zip(played.removals()) {
            let removable = self.rules.removable(pieces);
            match made < earned {
                _ if pieces & point.mask() == 0 => return Err(Objection::NoPieceThere { colour, point }),
                true if removable & point.mask() != 0 => pieces ^= point.mask(),
                true => return Err(Objection::Protected { colour, point }),
                false if !self.closes_mill(played.from(), played.to()) => return Err(Objection::NoMill),
                false if removable == 0 => return Err(Objection::MillsAreSafe { colour }),
                false => return Err(Objection::TooManyRemovals { earned }),
            }
        }
        if played.removal_count() == earned {
            return Ok(());
        }
        let mut whole = Vec::new();
        self.add_completions(played, &mut whole);
        Err(Objection::MustRemove { example: whole[0] })
    }
}
