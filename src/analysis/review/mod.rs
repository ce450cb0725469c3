//! Judges every move of a game, and finds the one that decided it.

mod site;
mod walk;
mod warning;

pub use site::{SiteDifferences, under_own_rules};
pub use warning::Warning;

use super::history::History;
use super::limit::Unlimited;
use super::mistake::{Fault, MistakeKind};
use super::ranking::RankedMove;
use super::refutation::Refutation;
use crate::error::Result;
use crate::game::{Colour, Ending, Game, Move, Position, Rules, Value};
use crate::notation::Record;
use crate::probe::{Tablebase, Tablebases};
use crate::stop::Stop;
use walk::Walk;

/// A game with each of its moves judged. [`Tablebase::review`] makes it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The verdict on each move, in order.
    pub plies: Vec<ReviewedMove>,
    /// The game, under the rules that it was judged by.
    pub(crate) record: Record,
    /// The value of the last position for White, if it is known.
    pub(crate) last_value: Option<Value>,
    /// Why the game is over, if it is.
    pub(crate) ending: Option<Ending>,
    /// The command that solves the first table that was missing.
    pub(crate) missing: Option<String>,
    /// What became of the rules of the record's site, if that needs saying.
    site_warning: Option<Warning>,
}

/// One move, judged for the player who made it. `None` is a value outside the solved tables.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The ply's place in the game, from 1.
    pub number: usize,
    /// The player who moved.
    pub mover: Colour,
    /// The move that was played.
    pub played: Move,
    /// The value with best play before the move.
    pub before: Option<Value>,
    /// The value with best play after it.
    pub after: Option<Value>,
    /// The quickest win or the slowest loss. In a draw, the move played if it keeps the draw.
    pub best: Option<Move>,
    /// After a mistake or a missed win in 1, every move that would have been better, best first.
    pub better: Vec<RankedMove>,
    /// Whether some legal move would have given away a win or a draw.
    pub is_decision: bool,
    /// Before the move.
    pub(crate) position: Position,
    /// What the move threw away, if anything.
    pub(crate) fault: Option<Fault>,
    /// The first of the better moves would have won the game on the spot.
    pub(crate) missed_win_in_one: bool,
    /// For a mistake.
    pub(crate) refutation: Option<Refutation>,
    pub(crate) kind: Option<MistakeKind>,
    /// What there is to know about `after`.
    pub(crate) caveat: Option<Caveat>,
    /// The draw by rule that the move brought about, if the record plays on.
    pub(crate) passed_draw: Option<Ending>,
}

/// A draw rule that a value depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Caveat {
    /// A draw only because the clock is running.
    Clock,
    /// A draw only because of the repetition rule.
    Repetition,
    /// A draw only because there is a move limit.
    Limit,
    /// There is no value, as the search for repetitions ran out of memory.
    RepetitionUnknown,
}

impl Tablebase {
    /// Judges every move of a [`Game`], or of a record that was read from a file.
    ///
    /// The game is judged by its own rules, with their tables from this tablebase's directory. A missing
    /// table is no error: its plies have no values, and [`Review::warnings`] says how to solve it.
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
        Reviewer { tablebases: &tablebases, already_open: Some(self), stop: Stop::default() }
            .review(game.into())
    }
}

/// Judges one move in the position that a game has reached, as a review would.
pub fn review_move(tablebase: &Tablebase, game: &Game, played: Move) -> Result<ReviewedMove> {
    game.clone().play(played)?;
    // A review would pass over a missing table.
    tablebase.value(&game.position())?;
    Walk::new(tablebase, None, History::of(game))?.play(played)
}

/// Reviews games under any rules, from any thread.
pub struct Reviewer<'a> {
    tablebases: &'a Tablebases,
    /// A caller's own tablebase, which has its files mapped.
    already_open: Option<&'a Tablebase>,
    stop: Stop,
}

impl<'a> Reviewer<'a> {
    pub fn new(tablebases: &'a Tablebases) -> Reviewer<'a> {
        Reviewer { tablebases, already_open: None, stop: Stop::default() }
    }

    /// Looks at `stop` before each ply.
    pub fn stopped_by(self, stop: &Stop) -> Reviewer<'a> {
        Reviewer { stop: stop.clone(), ..self }
    }

    /// Judges every ply. After a draw by rule it goes on as if the count had started again.
    pub fn review(&self, mut record: Record) -> Result<Review> {
        self.stop.check()?;
        let site_warning = under_own_rules(self.tablebases, &mut record)?;
        let start = record.game.positions()[0];
        let cached = self.tablebases.get(start.rules())?;
        let tablebase = self.already_open.filter(|open| open.rules() == start.rules()).unwrap_or(&cached);
        let unlimited = Unlimited::open(self.tablebases, start.rules())?;

        let mut walk = Walk::new(tablebase, unlimited, History::starting_at(start, 0))?;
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
            site_warning,
        })
    }
}

impl ReviewedMove {
    /// Whether the move changed the value.
    pub fn is_mistake(&self) -> bool {
        self.fault.is_some_and(|fault| fault != Fault::SlowerWin)
    }

    /// For a mistake, the moves that punish it, the opponent's first. Empty if the game is over.
    pub fn refutation(&self) -> &[Move] {
        self.refutation.as_ref().map_or(&[], |refutation| &refutation.moves)
    }

    /// The kind of a mistake, such as `mill-not-blocked`, where the board shows one.
    pub fn kind(&self) -> Option<&'static str> {
        self.kind.map(MistakeKind::code)
    }
}

impl Review {
    /// The rules that the game was judged by.
    pub fn rules(&self) -> Rules {
        self.record.game.position().rules()
    }

    /// The last mistake that left the game with the value that it has at the end.
    pub fn deciding_mistake(&self) -> Option<&ReviewedMove> {
        let decides =
            |ply: &&ReviewedMove| ply.after.map(|after| for_white(after, ply.mover)) == self.last_value;
        self.plies.iter().filter(|ply| ply.is_mistake()).rfind(decides)
    }

    /// The share of a side's [decisions](ReviewedMove::is_decision) with no mistake, from 0 to 1.
    /// `None` if it had none to make.
    pub fn accuracy(&self, colour: Colour) -> Option<f64> {
        let decisions = self.plies.iter().filter(|ply| ply.mover == colour && ply.is_decision);
        let sound = decisions.clone().filter(|ply| !ply.is_mistake()).count();
        let count = decisions.count();
        (count > 0).then(|| sound as f64 / count as f64)
    }

    /// White's value at the start and after each ply.
    pub(crate) fn values_for_white(&self) -> Vec<Option<Value>> {
        let of = |ply: &ReviewedMove, value: Option<Value>| value.map(|value| for_white(value, ply.mover));
        let start = self.plies.first().map_or(self.last_value, |ply| of(ply, ply.before));
        [start].into_iter().chain(self.plies.iter().map(|ply| of(ply, ply.after))).collect()
    }

    /// The first draw by rule that the record plays past, after so many plies.
    pub(crate) fn first_passed_draw(&self) -> Option<(usize, Ending)> {
        let at_the_start = self.plies.first().and(self.record.game.positions()[0].ending());
        let later = || self.plies.iter().find_map(|ply| Some((ply.number, ply.passed_draw?)));
        at_the_start.map(|draw| (0, draw)).or_else(later)
    }

    /// What limits the review, besides the record's own warnings.
    pub(crate) fn limits(&self) -> Vec<Warning> {
        let passed = self.first_passed_draw().map(|(ply, rule)| Warning::PlayedPastDraw { ply, rule });
        let missing = self.missing.clone().map(|command| Warning::MissingTables { command });
        let mut in_doubt = self.plies.iter().filter(|ply| ply.caveat == Some(Caveat::RepetitionUnknown));
        let unknown = in_doubt
            .next()
            .map(|first| Warning::RepetitionUnknown { ply: first.number, plies: 1 + in_doubt.count() });
        [self.site_warning.clone(), passed, missing, unknown].into_iter().flatten().collect()
    }
}

fn for_white(value: Value, mover: Colour) -> Value {
    if mover == Colour::White { value } else { -value }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::error::Error;

    #[test]
    fn a_review_stops_within_a_ply_of_being_told() {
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
