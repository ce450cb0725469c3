//! A query and everything that is found out for it.

use std::fmt;

use crate::analysis::{self, Assessment, Choice, Judgement, Remark};
use crate::game::{PendingRemoval, Turn};
use crate::notation::{self, Notation};
use crate::{Colour, Game, Move, Point, Result, Rules, Tablebase, Value, Verdict};

/// What a query is about.
#[derive(Clone)]
pub enum Question {
    /// The position that a game has reached.
    Turn(Game),
    /// A mill has been closed, and its removal is owed.
    Removal(PendingRemoval),
}

impl Question {
    /// A position in any format, and the whole turns played from it.
    pub fn read(position: &str, moves: &str, rules: Rules) -> Result<Question> {
        Ok(notation::read_turn(position, moves, rules, Notation::Auto)?.into())
    }

    pub fn turn(&self) -> Colour {
        match self {
            Question::Turn(game) => game.position().turn(),
            Question::Removal(pending) => pending.turn(),
        }
    }

    pub fn at(&self, point: Point) -> Option<Colour> {
        match self {
            Question::Turn(game) => game.position().at(point),
            Question::Removal(pending) => pending.at(point),
        }
    }

    pub fn in_hand(&self, colour: Colour) -> u8 {
        match self {
            Question::Turn(game) => game.position().in_hand(colour),
            Question::Removal(pending) => pending.in_hand(colour),
        }
    }

    /// A side's pieces, on the board and in hand.
    pub fn pieces(&self, colour: Colour) -> usize {
        Point::all().filter(|&point| self.at(point) == Some(colour)).count()
            + usize::from(self.in_hand(colour))
    }

    pub fn is_placing(&self) -> bool {
        self.in_hand(Colour::White) + self.in_hand(Colour::Black) > 0
    }

    pub fn clock(&self) -> u16 {
        match self {
            Question::Turn(game) => game.position().clock(),
            Question::Removal(_) => 0,
        }
    }
}

impl From<Turn> for Question {
    fn from(turn: Turn) -> Question {
        match turn {
            Turn::Step(game) => Question::Turn(game),
            Turn::Removal { pending, .. } => Question::Removal(pending),
        }
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Question::Turn(game) => game.position().fmt(f),
            Question::Removal(pending) => pending.fmt(f),
        }
    }
}

/// A whole turn, or the removal that completes one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Play {
    Move(Move),
    Removal(Point),
}

impl From<Move> for Play {
    fn from(played: Move) -> Play {
        Play::Move(played)
    }
}

impl From<Point> for Play {
    fn from(removed: Point) -> Play {
        Play::Removal(removed)
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Play::Move(played) => played.fmt(f),
            Play::Removal(removed) => f.pad(&format!("x{removed}")),
        }
    }
}

pub struct Answer {
    pub rules: Rules,
    pub question: Question,
    pub judgement: Judgement,
    /// Best first, unless only the value was asked for.
    pub choices: Option<Vec<Choice<Play>>>,
    /// The search for repetitions gave up, on the position or on a move.
    pub gave_up: bool,
    /// For a draw that is only due to the move limit, the verdict without one.
    pub without_limit: Option<Verdict>,
    pub line: Option<Line>,
}

/// Best play to the end of the game.
pub struct Line {
    pub plays: Vec<Play>,
    /// The game when they have been played.
    pub finished: Game,
}

/// Answers questions from one tablebase, on any number of threads.
pub struct Oracle<'a> {
    tablebase: &'a Tablebase,
    unlimited: Option<Tablebase>,
}

impl<'a> Oracle<'a> {
    pub fn new(tablebase: &'a Tablebase) -> Result<Oracle<'a>> {
        Ok(Oracle { tablebase, unlimited: analysis::unlimited_tablebase(tablebase)? })
    }

    /// The verdict without the moves.
    pub fn value(&self, question: Question) -> Result<Answer> {
        let Question::Turn(game) = &question else {
            return Ok(Answer { choices: None, ..self.ranked(question)? });
        };
        let judgement = analysis::judge(self.tablebase, game)?;
        self.answer(question, judgement)
    }

    /// The verdict and every legal move.
    pub fn ranked(&self, question: Question) -> Result<Answer> {
        let assessment: Assessment<Play> = match &question {
            Question::Turn(game) => analysis::assess(self.tablebase, game)?,
            Question::Removal(pending) => {
                analysis::assess_removals(self.tablebase, &pending.choices(), question.is_placing())?
            }
        };
        let answer = self.answer(question, assessment.judgement)?;
        Ok(Answer { gave_up: assessment.gave_up(), choices: Some(assessment.choices), ..answer })
    }

    /// As [`ranked`](Self::ranked), with a line that starts with the best move.
    pub fn with_line(&self, question: Question) -> Result<Answer> {
        let answer = self.ranked(question)?;
        let Some(best) = answer.choices.iter().flatten().next() else { return Ok(answer) };
        let game = match (&answer.question, best.played) {
            (Question::Turn(game), Play::Move(played)) => {
                let mut game = game.clone();
                game.play(played)?;
                game
            }
            _ => Game::new(best.next),
        };
        let already_played = game.moves().len();
        let finished = analysis::play_out(self.tablebase, game)?;
        let rest = finished.moves()[already_played..].iter().copied().map(Play::Move);
        let plays = std::iter::once(best.played).chain(rest).collect();
        Ok(Answer { line: Some(Line { plays, finished }), ..answer })
    }

    fn answer(&self, question: Question, judgement: Judgement) -> Result<Answer> {
        let Judgement { verdict, ending, remark } = judgement;
        let is_plain_draw = verdict.value == Value::Draw && ending.is_none() && remark.is_none();
        let without_limit = match (&self.unlimited, &question) {
            (Some(unlimited), Question::Turn(game)) if is_plain_draw => {
                analysis::decided_without_limit(unlimited, &game.position())?
            }
            _ => None,
        };
        let (rules, gave_up) = (self.tablebase.rules(), remark == Some(Remark::GaveUp));
        Ok(Answer { rules, question, judgement, choices: None, gave_up, without_limit, line: None })
    }
}
