//! Finds whether a position is a puzzle, by following its line.

use super::{PuzzleGoal, SolverTurn, WrongTry};
use crate::analysis::alpha_beta::AlphaBeta;
use crate::analysis::budget::Budget;
use crate::analysis::choice::Ends;
use crate::analysis::history::History;
use crate::analysis::judgement::Judge;
use crate::analysis::ranking::Assessment;
use crate::analysis::refutation::{Gain, refute};
use crate::analysis::tactics::threats;
use crate::error::Result;
use crate::game::{Game, Move, Position, Value};
use crate::probe::Tablebase;

/// The most turns that a solver is asked for.
const MOST_TURNS: usize = 5;

/// With fewer steps to choose from at the start, a guess would do.
const FEWEST_STEPS: usize = 3;

/// The longest refutation that still shows a solver why another move loses.
const LONGEST_REFUTATION: usize = 9;

/// The search that picks the most tempting wrong move.
const TEMPTED_DEPTH: u8 = 2;

pub(super) struct Solution {
    pub turns: Vec<SolverTurn>,
    pub shows: Option<Gain>,
    pub wrong_try: Option<WrongTry>,
}

/// The solution in the position that a game has reached, whose value is that of `goal`.
///
/// No position of the line has occurred before, and none of the game twice. So the line is right
/// both in the game and from the position alone.
pub(super) fn find(tablebase: &Tablebase, game: &Game, goal: PuzzleGoal) -> Result<Option<Solution>> {
    let position = game.position();
    if position.steps().count() < FEWEST_STEPS {
        return Ok(None);
    }
    let Some(accepted) = only_step(tablebase, position, goal)? else { return Ok(None) };
    let mut line = SolutionLine { tablebase, history: History::of(game), budget: Budget::full() };
    if line.history.seen_twice().len() > 0 {
        return Ok(None);
    }
    match goal {
        PuzzleGoal::Win => line.win(accepted),
        PuzzleGoal::Draw => line.draw(accepted),
    }
}

/// The moves that reach the goal, if they all have the same step.
fn only_step(tablebase: &Tablebase, position: Position, goal: PuzzleGoal) -> Result<Option<Vec<Move>>> {
    let mut accepted: Vec<Move> = Vec::new();
    for played in tablebase.moves_worth(&position, goal.value()) {
        let played = played?;
        if accepted.first().is_some_and(|&first| !played.has_step_of(first)) {
            return Ok(None);
        }
        accepted.push(played);
    }
    accepted.sort_unstable();
    Ok((!accepted.is_empty()).then_some(accepted))
}

struct SolutionLine<'a> {
    tablebase: &'a Tablebase,
    history: History,
    budget: Budget,
}

impl SolutionLine<'_> {
    /// Follows a win against the toughest defence until it shows a gain.
    fn win(&mut self, mut accepted: Vec<Move>) -> Result<Option<Solution>> {
        let start = self.history.position();
        let mut turns = Vec::new();
        while turns.len() < MOST_TURNS {
            let position = self.history.position();
            let gain = |&played: &Move| Gain::of(start, played, position.play_unchecked(played));
            if let Some(showing) = accepted.iter().position(|played| gain(played).is_some()) {
                accepted[..=showing].rotate_right(1);
                let shows = gain(&accepted[0]);
                turns.push(SolverTurn { position, accepted, reply: None });
                return Ok(Some(Solution { turns, shows, wrong_try: None }));
            }
            if accepted.len() > 1 || !self.play_unless_repeating(accepted[0]) {
                break;
            }
            let Some(reply) = self.ranking()?.choices.first().map(|toughest| toughest.played) else { break };
            turns.push(SolverTurn { position, accepted, reply: Some(reply) });
            if !self.play_unless_repeating(reply) {
                break;
            }
            let Some(next) = only_step(self.tablebase, self.history.position(), PuzzleGoal::Win)? else {
                break;
            };
            accepted = next;
        }
        Ok(None)
    }

    /// Follows a draw for as long as the opponent can set another real problem.
    fn draw(&mut self, mut accepted: Vec<Move>) -> Result<Option<Solution>> {
        let Some(wrong_try) = self.wrong_try(&accepted)? else { return Ok(None) };
        let mut turns = Vec::new();
        while turns.len() < MOST_TURNS {
            let position = self.history.position();
            if !self.play_unless_repeating(accepted[0]) {
                break;
            }
            let problem = if accepted.len() == 1 { self.next_problem()? } else { None };
            turns.push(SolverTurn {
                position,
                accepted,
                reply: problem.as_ref().map(|problem| problem.reply),
            });
            let Some(problem) = problem else {
                return Ok(Some(Solution { turns, shows: None, wrong_try: Some(wrong_try) }));
            };
            self.history.play(problem.reply);
            accepted = problem.accepted;
        }
        Ok(None)
    }

    /// The likeliest of the losing steps, if its refutation is short and shows something.
    fn wrong_try(&mut self, accepted: &[Move]) -> Result<Option<WrongTry>> {
        let position = self.history.position();
        let mut losing = position.legal_moves();
        losing.retain(|played| !played.has_step_of(accepted[0]));
        let tempting = AlphaBeta::new(TEMPTED_DEPTH, 0).choose_among(&Game::new(position), losing);
        let Some(played) = tempting else { return Ok(None) };
        self.history.play(played);
        let replies = self.ranking()?;
        let refutation = refute(self.tablebase, &mut self.history, &self.budget, &replies)?;
        self.history.undo();
        let is_clear = refutation.shows.is_some() && refutation.moves.len() <= LONGEST_REFUTATION;
        Ok(is_clear.then_some(WrongTry { played, refutation }))
    }

    /// A drawing reply after which just one step holds again. A plain threat of a mill is no problem:
    /// the opponent can nearly always make one.
    fn next_problem(&self) -> Result<Option<NextTask>> {
        let position = self.history.position();
        for reply in position.legal_moves() {
            let next = position.play_unchecked(reply);
            let is_plain = threats(next, position.turn()) != 0 || next.steps().count() < FEWEST_STEPS;
            if is_plain || self.history.has_seen(next) || self.tablebase.value(&next)? != Value::Draw {
                continue;
            }
            if let Some(accepted) = only_step(self.tablebase, next, PuzzleGoal::Draw)? {
                return Ok(Some(NextTask { reply, accepted }));
            }
        }
        Ok(None)
    }

    fn ranking(&self) -> Result<Assessment<Move>> {
        Assessment::quick(&mut Judge::new(self.tablebase, &self.history), Ends::OfEveryMove)
    }

    /// Plays a move and says so, unless it leads to a position that has occurred.
    fn play_unless_repeating(&mut self, played: Move) -> bool {
        let is_new = !self.history.has_seen(self.history.position().play_unchecked(played));
        if is_new {
            self.history.play(played);
        }
        is_new
    }
}

/// A reply, and the solver's answers to it.
struct NextTask {
    reply: Move,
    accepted: Vec<Move>,
}
