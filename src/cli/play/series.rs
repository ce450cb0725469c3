//! A series of games between the same two players, who swap colours after each.

use crate::analysis::Bot;
use crate::game::{Colour, Draws, Game, GameProblem, Move, Position, Turn, Value};
use crate::notation::{self, Notation, play_moves, write_result};
use crate::probe::Tablebase;

/// How a game ended.
#[derive(Clone)]
pub struct Finish {
    /// `None` for a draw.
    pub winner: Option<Colour>,
    pub reason: String,
}

pub struct Series {
    /// The game that is being played. It starts at a whole turn.
    turn: Turn,
    /// An end that the players chose: a resignation or an agreed draw.
    conceded: Option<Finish>,
    /// The bot's level; `None` between friends.
    level: Option<u8>,
    /// The colour that the first player, who is never the bot, has in this game.
    first: Colour,
    seed: u64,
    round: u32,
    /// The first player's results in the games before this one.
    results: Vec<Value>,
}

impl Series {
    pub fn new(start: Position, level: Option<u8>, first: Colour, seed: u64) -> crate::Result<Series> {
        level.map(|level| Bot::new(level, seed)).transpose()?;
        Ok(Series { turn: start.into(), conceded: None, level, first, seed, round: 1, results: Vec::new() })
    }

    pub fn next_game(&mut self) {
        self.results.extend(self.result());
        self.turn = self.game().positions()[0].into();
        self.conceded = None;
        self.first = !self.first;
        self.round += 1;
    }

    pub fn turn(&self) -> &Turn {
        &self.turn
    }

    /// The whole turns so far.
    pub fn game(&self) -> &Game {
        self.turn.game().expect("the game started at a whole turn")
    }

    /// A step that has closed a mill, with its removals so far, while its player chooses another.
    pub fn closing_step(&self) -> Option<Move> {
        match &self.turn {
            Turn::Removal { lead_up, .. } => lead_up.as_ref().map(|lead_up| lead_up.step),
            Turn::Step(_) => None,
        }
    }

    /// Plays a turn from its start, in place of any that is in progress. It may still lack removals.
    pub fn play(&mut self, played: Move) -> Result<(), GameProblem> {
        let mut turn = Turn::from(self.game().clone());
        turn.apply(played.into(), Draws::EndTheGame)?;
        self.turn = turn;
        Ok(())
    }

    /// Plays the action that has this number in OpenSpiel.
    pub fn apply_openspiel(&mut self, number: &str) -> Result<(), notation::TextProblem> {
        play_moves(&mut self.turn, number, Notation::OpenSpiel, Draws::EndTheGame).map(drop)
    }

    /// Ends the game by the players' choice. A turn in progress is dropped.
    pub fn concede(&mut self, outcome: Finish) {
        self.go_back_to(self.game().moves().len());
        self.conceded = Some(outcome);
    }

    pub fn is_between_friends(&self) -> bool {
        self.level.is_none()
    }

    pub fn name(&self, colour: Colour) -> String {
        match (self.level, colour == self.first) {
            (Some(_), true) => "You".to_owned(),
            (Some(level), false) => format!("Level {level}"),
            (None, is_first) => format!("Player {}", if is_first { 1 } else { 2 }),
        }
    }

    pub fn heading(&self) -> String {
        let [white, black] = Colour::BOTH.map(|colour| self.name(colour));
        let seed = self.level.map(|_| format!("; seed {}", self.seed)).unwrap_or_default();
        let rules = self.game().position().rules();
        format!("Game {}: {white} (White) against {black} (Black)\n{rules}{seed}", self.round)
    }

    /// The bot's move, if it is the bot's turn. It depends on the seed and the game so far, and not
    /// on hints or moves taken back.
    pub fn bot_move(&self, tablebase: &Tablebase) -> crate::Result<Option<Move>> {
        let Some(level) = self.level.filter(|_| !self.is_person(self.game().position().turn())) else {
            return Ok(None);
        };
        let moment = u64::from(self.round) << 32 | self.game().moves().len() as u64;
        Bot::new(level, fastrand::Rng::with_seed(self.seed).u64(..) ^ moment)?.choose(tablebase, self.game())
    }

    /// The number of plies before a person's latest move.
    pub fn latest_choice(&self) -> Option<usize> {
        let before_moves = &self.game().positions()[..self.game().moves().len()];
        before_moves.iter().rposition(|position| self.is_person(position.turn()))
    }

    /// Takes back the last thing that a person did, with the bot's reply. Says if there was any.
    pub fn undo(&mut self) -> bool {
        if self.conceded.take().is_some() {
            return true;
        }
        let turn_in_progress = self.closing_step().map(|_| self.game().moves().len());
        let Some(plies) = turn_in_progress.or(self.latest_choice()) else { return false };
        self.go_back_to(plies);
        true
    }

    fn go_back_to(&mut self, plies: usize) {
        let mut game = self.game().clone();
        while game.moves().len() > plies {
            game.undo();
        }
        self.turn = game.into();
    }

    pub fn outcome(&self) -> Option<Finish> {
        let Some(ending) = self.game().ending() else { return self.conceded.clone() };
        let mover = self.game().position().turn();
        Some(match ending.value() {
            Value::Loss => Finish { winner: Some(!mover), reason: format!("for {mover}, {ending}") },
            _ => Finish { winner: None, reason: ending.to_string() },
        })
    }

    /// The score so far, this game included.
    pub fn standings(&self) -> String {
        let count = |value| self.results.iter().chain(&self.result()).filter(|&&each| each == value).count();
        let first = self.name(self.first);
        let second = self.name(!self.first);
        format!(
            "{first}: {}, {second}: {}, drawn: {}",
            count(Value::Win),
            count(Value::Loss),
            count(Value::Draw)
        )
    }

    pub fn pgn(&self) -> String {
        let name = |colour| match self.level {
            Some(_) if self.is_person(colour) => "Human".to_owned(),
            Some(level) => format!("trilha level {level}"),
            None => self.name(colour),
        };
        let result = self.outcome().map_or("*", |outcome| write_result(outcome.winner));
        let round = self.round.to_string();
        let [white, black] = Colour::BOTH.map(name);
        self.game().to_pgn(&[("Round", &round), ("White", &white), ("Black", &black), ("Result", result)])
    }

    fn is_person(&self, colour: Colour) -> bool {
        self.is_between_friends() || colour == self.first
    }

    /// This game's result for the first player.
    fn result(&self) -> Option<Value> {
        self.outcome().map(|outcome| match outcome.winner {
            Some(winner) if winner == self.first => Value::Win,
            Some(_) => Value::Loss,
            None => Value::Draw,
        })
    }
}
