//! Game records and move lists in any notation, checked against the rules.
//!
//! ```text
//! text -> tokens -> a script for each game -> a record
//!           |          (knows no rules)      (played under the rules)
//!         lexer
//! ```
//!
//! `lexer` reads the words of move text, `tokenizer` the structure around them, and `games` divides
//! the tokens into scripts, also those that `puzzles` and `bundle` make of Sanmill's JSON.
//! `replay` plays a script, under the rules that `own_rules` finds for it.

mod bundle;
mod games;
mod histories;
mod lexer;
mod list;
mod move_numbers;
mod own_rules;
mod prose;
mod puzzles;
mod replay;
mod script;
mod token;
mod tokenizer;
mod written;

use std::collections::BTreeMap;
use std::io::Read;

pub use list::{after_moves, check_variant, play_moves, read_move, read_turn};
pub use written::Notation;

use super::lines::read_text;
use super::problem::TextProblem;
use super::rules::{LackedRule, RuleChoice};
use super::text::excerpt;
use super::warning::Warning;
use crate::game::{Colour, Game, Rules, Value};
use own_rules::RecordRules;
use script::Script;

/// A game as a file gives it: see [`read_games`].
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) game: Game,
    /// Names and values, in the file's order.
    pub(crate) tags: Vec<(String, String)>,
    pub(crate) warnings: Vec<Warning>,
    /// The comments, glyphs and variations that follow so many plies, as PGN.
    pub(crate) notes: BTreeMap<usize, String>,
    /// `game` has those that it is judged by.
    pub(crate) rules: RecordRules,
}

/// Reads every game of a file, in any notation and encoding. There is at least one.
///
/// `rules` hold wherever a record does not state its own. A fault that stays within one game is that
/// game's error, and the others are still read.
///
/// ```
/// use trilha::{FullBoard, Rules};
///
/// let text = "[White \"Ana\"] [Variant \"Twelve Men's Morris\"] 1. d6 f4 2. d2 *  1. d4";
/// let games = trilha::read_games(text.as_bytes(), Rules::TRILHA)?;
/// let first = games[0].as_ref().unwrap();
/// assert_eq!(first.tag("White"), Some("Ana"));
/// assert_eq!(first.game().moves().len(), 3);
/// assert_eq!(first.game().position().rules(), Rules::TWELVE.with_limit(Some(100))?.with_full_board(FullBoard::Loss));
/// assert!(first.warnings().is_empty());
/// assert!(games[1].is_err());
/// # Ok::<(), trilha::Error>(())
/// ```
pub fn read_games(input: impl Read, rules: Rules) -> Result<Vec<Result<Record, TextProblem>>, TextProblem> {
    read_records(input, &rules.into(), Notation::Auto)
}

/// As [`read_games`], with all that a user can choose, and problems that are not yet in words.
pub fn read_records(
    input: impl Read,
    choice: &RuleChoice,
    notation: Notation,
) -> Result<Vec<Result<Record, TextProblem>>, TextProblem> {
    let text = read_text(input)?;
    let scripts =
        if puzzles::holds_puzzles(&text) { puzzles::read(&text)? } else { games::read(&text, notation)? };
    if scripts.is_empty() {
        return Err(match (1..).zip(text.lines()).find(|(_, line)| !line.trim().is_empty()) {
            Some((line, text)) => TextProblem::NoMoves { line, text: excerpt(text.trim()) },
            None => TextProblem::Empty,
        });
    }
    Ok(scripts.into_iter().map(|script| Record::from_script(script, choice)).collect())
}

impl Record {
    /// The main line, under the record's own rules. It may go on after a draw by the move limit or by
    /// repetition.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Each tag's name and value, in the file's order. A result after the moves is the tag `Result`.
    pub fn tags(&self) -> &[(String, String)] {
        &self.tags
    }

    /// The value of a tag, unless it is absent or stands for "unknown".
    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.trim()).filter(|value| !["", "?", "-", "*"].contains(value))
    }

    /// What a reader should know about how the text was taken, such as a move that was not played.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.iter().map(Warning::to_string).collect()
    }

    /// The rules that it is to be judged by and that we lack. With any, it gets no value.
    pub(crate) fn lacked(&self) -> &[LackedRule] {
        &self.rules.judged.lacked
    }

    /// The name of a side's player.
    pub(crate) fn player(&self, colour: Colour) -> Option<&str> {
        self.tag(&colour.to_string())
    }

    /// The result that the record gives, such as `1-0`. The board need not show it.
    pub(crate) fn stated_result(&self) -> Option<&'static str> {
        lexer::read_result(self.tag("Result")?).filter(|&result| result != "*")
    }

    /// The same as a value for White.
    pub(crate) fn result(&self) -> Option<Value> {
        match self.stated_result()? {
            "1-0" => Some(Value::Win),
            "0-1" => Some(Value::Loss),
            _ => Some(Value::Draw),
        }
    }

    fn from_script(script: Script, choice: &RuleChoice) -> Result<Record, TextProblem> {
        let (played, rules) = own_rules::play(&script, choice)?;
        let mut tags: Vec<_> = script.tags.into_iter().map(|tag| (tag.name, tag.value)).collect();
        if let Some(result) = script.result.filter(|&result| result != "*") {
            tags.retain(|(name, _)| !name.eq_ignore_ascii_case("Result"));
            tags.push(("Result".to_owned(), result.to_owned()));
        }
        let warnings = [script.warnings, played.warnings].concat();
        Ok(Record { game: played.game, tags, warnings, notes: played.notes, rules })
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Record {
        let rules = game.position().rules().into();
        Record { game, tags: Vec::new(), warnings: Vec::new(), notes: BTreeMap::new(), rules }
    }
}
