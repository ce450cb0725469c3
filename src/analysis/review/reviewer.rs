//! Finds the tables of a game's rules, and takes the game through them.

use std::sync::OnceLock;

use super::bounds::OtherLimits;
use super::walk::ReviewWalk;
use super::{Review, ReviewedMove};
use crate::analysis::history::History;
use crate::analysis::limit::TablesWithoutLimit;
use crate::error::Result;
use crate::game::{Game, Move, Rules};
use crate::notation::Record;
use crate::probe::{Tablebase, Tablebases};
use crate::stop::Stop;
use crate::storage::Store;

impl Tablebase {
    /// Judges every move of a [`Game`], or of a record that was read from a file.
    ///
    /// The game is judged by its own rules, with their tables from this tablebase's directory. Missing
    /// tables are no error: their plies are [not judged](ReviewedMove::is_judged), and
    /// [`Review::summary`] says how to solve them. Nor is any ply under a rule that trilha lacks.
    ///
    /// ```
    /// use trilha::{Colour, Game, Position, Rules, Solver, Tablebase, Value};
    ///
    /// let directory = tempfile::tempdir()?;
    /// Solver::new(&directory, Rules::TRILHA).pieces(6).run()?;
    /// let mut game = Game::new(Position::parse("W: a7 d7 b4 B: c5 g4 d1 b", Rules::TRILHA)?);
    /// game.play("d1-d2".parse()?)?;
    ///
    /// let review = Tablebase::open(&directory, Rules::TRILHA)?.review(game)?;
    /// let mistake = review.deciding_mistake().unwrap();
    /// assert_eq!(mistake.after, Some(Value::Loss));
    /// assert_eq!(mistake.kind(), Some("mill-not-blocked"));
    /// assert_eq!(mistake.refutation()[0].to().to_string(), "g7");
    /// assert_eq!(review.accuracy(Colour::Black), Some(0.0));
    /// assert!(review.summary().contains("The deciding mistake is Black's 1... d1-d2"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(&self, game: impl Into<Record>) -> Result<Review> {
        let tablebases = Tablebases::open(self.directory(), self.rules())?;
        Reviewer { already_open: Some(self), ..Reviewer::new(&tablebases) }.review(game.into())
    }
}

/// Judges one move in the position that a game has reached, as a review would.
pub fn review_move(tablebase: &Tablebase, game: &Game, played: Move) -> Result<ReviewedMove> {
    game.clone().play(played)?;
    // A review would pass over a missing table.
    tablebase.value(&game.position())?;
    ReviewWalk::new(tablebase, None, OtherLimits::default(), History::of(game))?.play(played)
}

/// Reviews games under any rules, from any thread.
pub struct Reviewer<'a> {
    tablebases: &'a Tablebases,
    /// A caller's own tablebase, which has its files mapped.
    already_open: Option<&'a Tablebase>,
    /// The rules that have tables, listed when a game first lacks its own.
    at_hand: OnceLock<Vec<Rules>>,
    stop: Stop,
}

impl<'a> Reviewer<'a> {
    pub fn new(tablebases: &'a Tablebases) -> Reviewer<'a> {
        Reviewer { tablebases, already_open: None, at_hand: OnceLock::new(), stop: Stop::default() }
    }

    /// Looks at `stop` before each ply.
    pub fn stopped_by(self, stop: &Stop) -> Reviewer<'a> {
        Reviewer { stop: stop.clone(), ..self }
    }

    /// Judges every ply. After a draw by rule it goes on as if the count had started again.
    pub fn review(&self, record: Record) -> Result<Review> {
        self.stop.check()?;
        if !record.lacked().is_empty() {
            return Ok(without_values(record));
        }
        let start = record.game.positions()[0];
        let cached = self.tablebases.get(start.rules())?;
        let tablebase = self.already_open.filter(|open| open.rules() == start.rules()).unwrap_or(&cached);
        let unlimited = TablesWithoutLimit::open(self.tablebases, start.rules())?;
        // A table is solved only after those that it leads to, so the first tells of all.
        let bounds = match tablebase.depth(start.table()) {
            Some(_) => OtherLimits::default(),
            None => self.bounds(start.rules())?,
        };

        let mut walk = ReviewWalk::new(tablebase, unlimited, bounds, History::starting_at(start, 0))?;
        let mut plies: Vec<ReviewedMove> = Vec::new();
        for &played in record.game.moves() {
            self.stop.check()?;
            let passed_draw = walk.pass_any_draw()?;
            if let Some(previous) = plies.last_mut() {
                previous.passed_draw = passed_draw;
            }
            plies.push(walk.play(played)?);
        }
        Ok(Review {
            plies,
            record,
            last_value: walk.value_for_white(),
            ending: walk.ending(),
            missing: walk.missing,
        })
    }

    fn bounds(&self, own: Rules) -> Result<OtherLimits> {
        let at_hand = match self.at_hand.get() {
            Some(listed) => listed,
            None => {
                let listed = Store::rule_sets(self.tablebases.directory())?;
                self.at_hand.get_or_init(|| listed)
            }
        };
        OtherLimits::new(self.tablebases, at_hand, own)
    }
}

/// Under a rule that we lack, not even the board tells whether the game is over.
fn without_values(record: Record) -> Review {
    let moves = record.game.positions().iter().zip(record.game.moves());
    let plies = (1..)
        .zip(moves)
        .map(|(number, (&position, &played))| ReviewedMove::unjudged(number, position, played));
    Review { plies: plies.collect(), record, last_value: None, ending: None, missing: None }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Error;
    use crate::game::Position;

    #[test]
    fn a_review_that_is_told_to_stop_is_interrupted() {
        let nothing = tempfile::tempdir().unwrap();
        let tablebases = Tablebases::open(&nothing, Rules::TRILHA).unwrap();
        let mut game = Game::new(Position::start(Rules::TRILHA));
        "d6 f4 d2 b4 a7 g1".split(' ').for_each(|played| game.play(played.parse().unwrap()).unwrap());
        let stop = Stop::default();
        let reviewer = Reviewer::new(&tablebases).stopped_by(&stop);
        assert!(reviewer.review(game.clone().into()).is_ok());
        stop.request();
        let outcome = reviewer.review(game.into());
        assert!(matches!(outcome, Err(Error::Interrupted)));
    }
}
