//! Everything that is found out for a query.

use std::sync::Arc;

use super::choice::Choice;
use super::judgement::{Judgement, unless_unknown};
use super::limit::TablesWithoutLimit;
use super::line::play_out;
use super::ranking::{assess_turn, judge_turn};
use crate::error::Result;
use crate::game::{Action, Game, Rules, Turn, Verdict};
use crate::probe::{Tablebase, Tablebases};

/// What is known of one position, for `present` to put in words, JSON or a picture.
pub struct Answer {
    /// What was asked about.
    pub turn: Turn,
    /// `None` if the value is unknown, as the search for repetitions ran out of memory.
    pub judgement: Option<Judgement>,
    /// Best first, unless only the value was asked for.
    pub choices: Option<Vec<Choice<Action>>>,
    /// The moves that are not among the choices, as their values are unknown.
    pub unknown: Vec<Action>,
    pub line: Option<BestLine>,
}

/// Best play to the end of the game.
pub struct BestLine {
    pub actions: Vec<Action>,
    /// The game when they have been played.
    pub finished: Game,
}

impl Answer {
    /// The position's verdict, unless it is unknown.
    pub fn verdict(&self) -> Option<Verdict> {
        self.judgement.map(|judgement| judgement.verdict)
    }

    /// The first of the choices.
    pub fn best(&self) -> Option<&Choice<Action>> {
        self.choices.as_ref()?.first()
    }
}

/// Answers queries under one set of rules, on any number of threads.
pub struct Oracle {
    tablebase: Arc<Tablebase>,
    unlimited: Option<TablesWithoutLimit>,
}

impl Oracle {
    pub fn new(tablebases: &Tablebases, rules: Rules) -> Result<Oracle> {
        Ok(Oracle {
            tablebase: tablebases.get(rules)?,
            unlimited: TablesWithoutLimit::open(tablebases, rules)?,
        })
    }

    /// The verdict without the moves.
    pub fn value(&self, turn: Turn) -> Result<Answer> {
        let judgement = unless_unknown(judge_turn(&self.tablebase, &turn))?;
        self.without_moves(turn, judgement)
    }

    /// The verdict and every legal move.
    pub fn ranked(&self, turn: Turn) -> Result<Answer> {
        let Some(mut assessment) = unless_unknown(assess_turn(&self.tablebase, &turn))? else {
            return Ok(Answer { choices: Some(Vec::new()), ..self.without_moves(turn, None)? });
        };
        if let Some(unlimited) = &self.unlimited {
            assessment.remark_on_limit(unlimited)?;
        }
        let answer = self.without_moves(turn, Some(assessment.judgement))?;
        Ok(Answer { choices: Some(assessment.choices), unknown: assessment.unknown, ..answer })
    }

    /// As [`ranked`](Self::ranked), with a line that starts with the best move.
    pub fn with_line(&self, turn: Turn) -> Result<Answer> {
        let answer = self.ranked(turn)?;
        let Some(best) = answer.best() else { return Ok(answer) };
        let game = match (&answer.turn, best.played) {
            (Turn::Step(game), Action::Move(played)) => {
                let mut game = game.clone();
                game.play(played)?;
                game
            }
            _ => Game::new(best.next),
        };
        let already_played = game.moves().len();
        let finished = play_out(&self.tablebase, game)?;
        let rest = finished.moves()[already_played..].iter().copied().map(Action::Move);
        let actions =
            std::iter::once(best.played).chain(best.later_removals(&answer.turn)).chain(rest).collect();
        Ok(Answer { line: Some(BestLine { actions, finished }), ..answer })
    }

    /// An answer with no moves yet, and with the remark if only the move limit makes it a draw.
    fn without_moves(&self, turn: Turn, mut judgement: Option<Judgement>) -> Result<Answer> {
        if let (Some(unlimited), Turn::Step(game), Some(judgement)) = (&self.unlimited, &turn, &mut judgement)
        {
            unlimited.remark_on(game.position(), judgement)?;
        }
        Ok(Answer { turn, judgement, choices: None, unknown: Vec::new(), line: None })
    }
}
