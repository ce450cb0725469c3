//! Where OpenSpiel's histories end. They are lists of numbers, with no result or move numbers to tell.

use super::lexer::{Word, split_words};
use super::tokens::Token;
use super::written::Notation;

/// Reads lines of numbers, remembering what is open from one to the next.
#[derive(Default)]
pub struct Histories {
    open: Option<Open>,
}

/// A history that goes on in the next line.
#[derive(Clone, Copy, PartialEq)]
enum Open {
    Bracket,
    /// It began with a line of one number.
    Column,
}

impl Histories {
    /// The tokens of a line in lower case, if it is a list such as `[21, 0, 2]` or a part of one.
    ///
    /// A history in brackets may take several lines. So may a column. Any other line of numbers is a
    /// whole history.
    pub fn line(&mut self, lower: &str, notation: Notation) -> Option<Vec<Token>> {
        let list = lower.trim_start_matches("history").trim_start_matches([':', '=', ' ']);
        let is_in_list = |character: char| character.is_ascii_digit() || "[],;\"' ".contains(character);
        let has_comment = list.contains(" ;");
        if !list.chars().all(is_in_list) || has_comment || notation == Notation::Auto && !list.contains('[') {
            self.open = self.open.filter(|&open| open == Open::Bracket);
            return None;
        }
        let mut tokens = Vec::new();
        for part in list.split_inclusive(']') {
            let numbers = split_words(&part.replace(['[', ']'], " "));
            if part.contains('[') {
                self.open = Some(Open::Bracket);
            } else if numbers.len() == 1 {
                self.open.get_or_insert(Open::Column);
            }
            let has_ended = part.ends_with(']') || self.open.is_none() && !numbers.is_empty();
            tokens.extend(numbers.into_iter().map(Token::Word));
            if has_ended {
                self.open = None;
                tokens.push(Token::EndOfGame);
            }
        }
        Some(tokens)
    }
}

/// Whether a comment is mostly actions, as is a row that starts with a spreadsheet's `#REF!`.
pub fn looks_like_one(words: &[Word], notation: Notation) -> bool {
    let numbers = words.iter().filter(|word| matches!(word, Word::Number(_))).count();
    let others = words.len() - numbers;
    notation == Notation::OpenSpiel && numbers > 1 && numbers > 2 * others
}
