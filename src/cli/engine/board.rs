//! The `position` command, and the game as the client counts its draws.

use super::protocol::{BadToken, Code, Refusal, split_at_word};
use crate::game::{Colour, Draws, Ending, FEWEST_MEN, Game, GameProblem, Position, Rules, Turn};
use crate::notation::{self, Notation, limits, play_moves, read_position};

/// As much of a bad token as a refusal repeats.
const SHOWN_OF_TOKEN: usize = 40;

/// A `position` command. It is kept as text, since the rules may change before the next `go`.
pub struct PositionCommand {
    start: String,
    tokens: Vec<String>,
}

pub struct Replayed {
    /// After the moves up to the first bad one.
    pub turn: Turn,
    pub fault: Option<Refusal>,
}

impl PositionCommand {
    /// From the words after `position`.
    pub fn new(words: &[&str]) -> PositionCommand {
        let (start, tokens) = split_at_word(words, "moves");
        PositionCommand {
            start: start.join(" "),
            tokens: tokens.iter().map(|&token| token.to_owned()).collect(),
        }
    }

    pub fn replay(&self, rules: Rules) -> Result<Replayed, Refusal> {
        let mut turn =
            read_position(&self.start, rules).map_err(|cause| Refusal::new(Code::PositionInvalid, cause))?;
        if self.tokens.len() > limits::ACTIONS {
            let cause = format!("the list has more than the limit of {} moves", limits::ACTIONS);
            return Err(Refusal::new(Code::PositionInvalid, cause));
        }
        let fault = self.tokens.iter().enumerate().find_map(|(index, token)| {
            let text: String = token.chars().take(SHOWN_OF_TOKEN).collect();
            let cause = match play_moves(&mut turn, token, Notation::Auto, Draws::ArePlayedPast) {
                Ok(0) => notation::TextProblem::from(GameProblem::NotAMove { text: text.clone() }),
                Ok(_) => return None,
                Err(cause) => cause,
            };
            Some(Refusal {
                token: Some(BadToken { index, text }),
                ..Refusal::new(Code::PositionHistoryIllegalAction, cause)
            })
        });
        Ok(Replayed { turn, fault })
    }
}

/// Which positions the client counts towards a draw by repetition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repetitions {
    /// Those after a quiet move, but not the one from which the quiet moves began.
    AfterQuietMoves,
    /// That one too, if its mover has nothing in hand.
    FromOrigin,
    NeverDraw,
}

/// The game with only the history that the client counts. So it is over exactly when the client's
/// is, and the advice sees the same repetitions coming.
pub fn as_the_client_counts(turn: &Turn, repetitions: Repetitions) -> Turn {
    let Turn::Step(game) = turn else { return turn.clone() };
    let now = game.position();
    let plies = game.moves().len();
    let origin = game.moves().iter().rposition(|played| played.resets_clock()).map_or(0, |index| index + 1);
    let first = match repetitions {
        Repetitions::FromOrigin if !game.positions()[origin].is_placing() => origin,
        Repetitions::FromOrigin | Repetitions::AfterQuietMoves => plies.min(origin + 1),
        Repetitions::NeverDraw => plies,
    };
    let mut counted = Game::new(game.positions()[first]);
    for &played in &game.moves()[first..] {
        counted.play_past_draws(played).expect("these moves have been played from here before");
    }
    match counted.ending() {
        Some(Ending::MoveLimit) if client_plays_past_limit(now) => now.without_clock().into(),
        // Whoever has gone on after the third occurrence does not draw by it.
        Some(Ending::Repetition(_)) if counted.occurrences(now).count() > 3 => now.into(),
        _ => counted.into(),
    }
}

/// Whether the client's game goes on, though our clock has run out.
fn client_plays_past_limit(position: Position) -> bool {
    let has_gone_on = position.limit().is_some_and(|limit| position.clock() > limit);
    // Sanmill's endgame starts at three pieces on the board, and ours at three with those in hand.
    let has_three = |colour| position.pieces_of(colour).count_ones() == u32::from(FEWEST_MEN);
    let only_our_endgame = !Colour::BOTH.into_iter().any(has_three)
        && position.rules().limit().is_none_or(|general| position.clock() < general);
    has_gone_on || only_our_endgame
}
