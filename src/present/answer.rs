//! Everything that is found out for a query.

use std::sync::Arc;

use crate::analysis::{self, Choice, Judgement, Remark, Unlimited};
use crate::error::Result;
use crate::game::{Action, Game, Rules, Turn, Value, Verdict};
use crate::probe::{Tablebase, Tablebases};

pub struct Answer {
    /// What was asked about.
    pub turn: Turn,
    pub judgement: Judgement,
    /// Best first, unless only the value was asked for.
    pub choices: Option<Vec<Choice<Action>>>,
    /// The search for repetitions gave up, on the position or on a move.
    pub gave_up: bool,
    /// For a draw that is only due to the move limit, the verdict without one.
    pub without_limit: Option<Verdict>,
    pub line: Option<Line>,
}

/// Best play to the end of the game.
pub struct Line {
    pub actions: Vec<Action>,
    /// The game when they have been played.
    pub finished: Game,
}

impl Answer {
    /// The first of the choices.
    pub fn best(&self) -> Option<&Choice<Action>> {
        self.choices.as_ref()?.first()
    }
}

/// Answers queries under one set of rules, on any number of threads.
pub struct Oracle {
    tablebase: Arc<Tablebase>,
    unlimited: Option<Unlimited>,
}

impl Oracle {
    pub fn new(tablebases: &Tablebases, rules: Rules) -> Result<Oracle> {
        Ok(Oracle { tablebase: tablebases.get(rules)?, unlimited: Unlimited::open(tablebases, rules)? })
    }

    /// The verdict without the moves.
    pub fn value(&self, turn: Turn) -> Result<Answer> {
        let judgement = analysis::judge_turn(&self.tablebase, &turn)?;
        self.answer(turn, judgement)
    }

    /// The verdict and every legal move.
    pub fn ranked(&self, turn: Turn) -> Result<Answer> {
        let assessment = analysis::assess_turn(&self.tablebase, &turn)?;
        let answer = self.answer(turn, assessment.judgement)?;
        Ok(Answer { gave_up: assessment.gave_up(), choices: Some(assessment.choices), ..answer })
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
        let finished = analysis::play_out(&self.tablebase, game)?;
        let rest = finished.moves()[already_played..].iter().copied().map(Action::Move);
        let actions = std::iter::once(best.played).chain(rest).collect();
        Ok(Answer { line: Some(Line { actions, finished }), ..answer })
    }

    fn answer(&self, turn: Turn, judgement: Judgement) -> Result<Answer> {
        let Judgement { verdict, ending, remark } = judgement;
        let is_plain_draw = verdict.value == Value::Draw && ending.is_none() && remark.is_none();
        let without_limit = match (&self.unlimited, &turn) {
            (Some(unlimited), Turn::Step(game)) if is_plain_draw => unlimited.decided(game.position())?,
            _ => None,
        };
        let gave_up = remark == Some(Remark::GaveUp);
        Ok(Answer { turn, judgement, choices: None, gave_up, without_limit, line: None })
    }
}
