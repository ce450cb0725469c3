//! The `position` command, and what the engine reports of the board.

use crate::notation::{
    Action, PendingRemoval, Replay, Setup, draw_board, limits, read_actions, read_setup, write_fen,
};
use crate::{Colour, Ending, Error, Game, Move, Position, Rules, Value};
use serde_json::json;

use super::{Refusal, split_at_word};

/// A `position` command. It is kept as text, since the rules may change before the next `go`.
pub struct Request {
    start: String,
    tokens: Vec<String>,
}

impl Request {
    /// From the words after `position`.
    pub fn new(words: &[&str]) -> Request {
        let (start, tokens) = split_at_word(words, "moves");
        let start = match start {
            [word] if word.eq_ignore_ascii_case("startpos") => "start".to_owned(),
            _ => start.join(" "),
        };
        Request { start, tokens: tokens.iter().map(|&token| token.to_owned()).collect() }
    }

    /// Plays the moves up to the first bad one, which is returned too.
    pub fn replay(&self, rules: Rules) -> Result<(Replay, Option<Refusal>), Refusal> {
        let start =
            read_setup(&self.start, rules).map_err(|cause| Refusal::new("position_invalid", cause))?;
        if self.tokens.len() > limits::ACTIONS {
            let cause = format!("the list has more than the limit of {} moves", limits::ACTIONS);
            return Err(Refusal::new("position_invalid", cause));
        }
        // A client may count repetitions in its own way, and play on where trilha would stop.
        let mut replay = Replay::past_draws(start);
        let fault = self.tokens.iter().enumerate().find_map(|(index, token)| {
            let cause = apply(&mut replay, token).err()?;
            let token = Some((index, token.chars().take(40).collect()));
            Some(Refusal { token, ..Refusal::new("position_history_illegal_action", cause) })
        });
        Ok((replay, fault))
    }
}

fn apply(replay: &mut Replay, token: &str) -> crate::Result<()> {
    let actions = read_actions(token)?;
    if actions.is_empty() {
        return Err(Error::Invalid(format!("{token:.40} is not a move")));
    }
    actions.into_iter().try_for_each(|action| replay.apply(action))
}

/// What the side to act has before it.
pub enum Situation {
    /// A whole turn, or the end of the game.
    Turn(Game),
    Removal(PendingRemoval),
}

impl Situation {
    /// Without the repetition rule, only the clock is left of the history.
    pub fn new(replay: &Replay, repetition_draws: bool) -> Situation {
        match (replay.setup(), replay.game()) {
            (Setup::Removal(pending), _) => Situation::Removal(pending),
            (Setup::Turn(_), Some(game)) if repetition_draws => Situation::Turn(game.clone()),
            (Setup::Turn(position), _) => Situation::Turn(Game::new(position)),
        }
    }

    pub fn turn(&self) -> Colour {
        match self {
            Situation::Turn(game) => game.position().turn(),
            Situation::Removal(pending) => pending.turn(),
        }
    }

    pub fn ending(&self) -> Option<Ending> {
        match self {
            Situation::Turn(game) => game.ending(),
            Situation::Removal(_) => None,
        }
    }

    /// The reply to `d`.
    pub fn describe(&self) -> Vec<String> {
        let text = match self {
            Situation::Turn(game) => {
                let position = game.position();
                let board = draw_board(position.rules().diagonals(), |point| position.at(point));
                format!("{board}position {position}\nfen {}", write_fen(&position))
            }
            Situation::Removal(pending) => {
                let board = draw_board(pending.rules().diagonals(), |point| pending.at(point));
                format!("{board}position {pending}")
            }
        };
        text.lines().map(str::to_owned).collect()
    }

    /// The reply to `statejson`.
    pub fn state(&self) -> serde_json::Value {
        let (position, mut actions): (Option<Position>, Vec<Action>) = match self {
            Situation::Turn(game) if game.ending().is_some() => (Some(game.position()), Vec::new()),
            Situation::Turn(game) => {
                (Some(game.position()), game.position().legal_moves().into_iter().map(step_of).collect())
            }
            Situation::Removal(pending) => {
                (None, pending.choices().into_iter().map(|(point, _)| Action::Removal(point)).collect())
            }
        };
        actions.dedup();
        let name = |colour: Colour| colour.to_string().to_lowercase();
        let loss = self.ending().filter(|ending| ending.value() == Value::Loss);
        json!({
            "protocol_version": 1,
            "status": if self.ending().is_some() { "terminal" } else { "ok" },
            "fen": position.as_ref().map(write_fen),
            "side_to_move": name(self.turn()),
            "pending_removal": position.is_none(),
            "legal_actions": actions.iter().map(Action::to_string).collect::<Vec<_>>(),
            "no_capture_count": position.map_or(0, |position| position.clock()),
            "terminal": self.ending().is_some(),
            "winner": loss.map(|_| name(!self.turn())),
        })
    }
}

/// A move without its removal, which the protocol sends apart.
pub fn step_of(played: Move) -> Action {
    Action::Step { from: played.from, to: played.to }
}
