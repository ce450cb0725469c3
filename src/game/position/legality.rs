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
        self.check_removal(played)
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
            _ => Ok(()),
        }
    }

    fn check_removal(&self, played: Move) -> Result<(), Objection> {
        let colour = !self.turn;
        let is_earned = self.earns_removal(played.from(), played.to());
        match played.first_removal() {
            None if is_earned => {
                let example =
                    Point::each_in(self.removable()).min().map_or(played, |first| played.removing(first));
                Err(Objection::MustRemove { example })
            }
            Some(point) if self.at(point) != Some(colour) => Err(Objection::NoPieceThere { colour, point }),
            Some(_) if !is_earned => Err(Objection::NoMill),
            Some(point) if self.removable() & point.mask() == 0 => {
                Err(Objection::Protected { colour, point })
            }
            _ => Ok(()),
        }
    }
}
