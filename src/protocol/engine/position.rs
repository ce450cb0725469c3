//! The `position` command.
//!
//! A client sends the whole game again before each `go`. When a command only adds to the one before
//! it, only its new moves are played.

use super::options::ClientTerms;
use super::refusal::{BadToken, EngineRefusal, RefusalCode};
use crate::game::{Draws, GameProblem, Turn};
use crate::notation::{Notation, excerpt, limits, play_moves, read_position};
use crate::protocol::words::read_action;

const MOVES: &str = "moves";

/// The latest command. It is kept as text, since the rules may change before the next `go`.
pub struct PositionCommand {
    /// What follows the word `position`.
    text: String,
    replay: Option<PositionReplay>,
}

/// As much of a command as has been played.
pub struct PositionReplay {
    /// After the moves up to the first bad one.
    pub turn: Turn,
    pub fault: Option<EngineRefusal>,
    terms: ClientTerms,
    bytes_read: usize,
    tokens_read: usize,
}

impl PositionCommand {
    pub fn new(text: &str) -> PositionCommand {
        PositionCommand { text: text.to_owned(), replay: None }
    }

    pub fn replace(&mut self, text: &str) {
        // What is added to a start with no moves may be more of that start.
        let adds_words = text.strip_prefix(&self.text).is_some_and(|more| more.starts_with(' '));
        self.replay.take_if(|replay| !adds_words || replay.tokens_read == 0);
        text.clone_into(&mut self.text);
    }

    /// Fails if there is no start to play from, or too many moves to look at.
    pub fn replay(&mut self, terms: ClientTerms) -> Result<&PositionReplay, EngineRefusal> {
        let mut replay = match self.replay.take().filter(|replay| replay.terms == terms) {
            Some(replay) => replay,
            None => PositionReplay::start(&self.text, terms)?,
        };
        let tokens: Vec<&str> = self.text[replay.bytes_read..].split_whitespace().collect();
        if replay.tokens_read + tokens.len() > limits::ACTIONS {
            let cause = format!("the list has more than the limit of {} moves", limits::ACTIONS);
            return Err(EngineRefusal::new(RefusalCode::InvalidPositionCommand, cause));
        }
        for token in tokens {
            if replay.fault.is_none() {
                replay.fault = replay.play(token).err();
            }
            replay.tokens_read += 1;
        }
        replay.bytes_read = self.text.len();
        Ok(self.replay.insert(replay))
    }
}

impl PositionReplay {
    /// Reads a command up to its first move.
    fn start(text: &str, terms: ClientTerms) -> Result<PositionReplay, EngineRefusal> {
        let lower_case = text.to_ascii_lowercase();
        let (start_ends, bytes_read) = match lower_case.find(MOVES) {
            Some(index) => (index, index + MOVES.len()),
            None => (text.len(), text.len()),
        };
        let is_fen = lower_case.split_whitespace().next() == Some("fen");
        let code = if is_fen { RefusalCode::InvalidFen } else { RefusalCode::InvalidPositionCommand };
        let turn = read_position(text[..start_ends].trim(), terms.rules)
            .map_err(|cause| EngineRefusal::new(code, cause))?;
        let fault = (terms.is_strict && lower_case.ends_with(MOVES))
            .then(|| EngineRefusal::new(RefusalCode::PositionHistoryTruncated, "no move follows \"moves\""));
        Ok(PositionReplay { turn, fault, terms, bytes_read, tokens_read: 0 })
    }

    fn play(&mut self, token: &str) -> Result<(), EngineRefusal> {
        let cause = match play_moves(&mut self.turn, token, Notation::Auto, Draws::ArePlayedPast) {
            Ok(0) => GameProblem::NotAMove { text: excerpt(token) }.into(),
            Ok(_) => return Ok(()),
            Err(cause) => cause,
        };
        let code = match read_action(token) {
            Ok(_) => RefusalCode::PositionHistoryIllegalAction,
            Err(_) => RefusalCode::PositionHistoryTruncated,
        };
        let mut refusal = EngineRefusal::new(code, cause);
        refusal.token = Some(BadToken { index: self.tokens_read, text: excerpt(token) });
        Err(refusal)
    }
}
