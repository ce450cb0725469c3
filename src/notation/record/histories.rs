//! Where OpenSpiel's histories end. They are lists of numbers, with no result or move numbers to tell.
//!
//! A history in brackets may take several lines. So may a column. Any other line of numbers is a
//! whole history.

use super::lexer::{Word, split_words};
use super::token::Token;
use super::written::Notation;
use crate::notation::problem::TextProblem;
use crate::notation::text::plain;

/// Reads lines of numbers, remembering what is open from one to the next.
#[derive(Default)]
pub struct Histories {
    in_brackets: bool,
    in_column: bool,
}

impl Histories {
    /// The tokens of a line, if it is a list such as `[21, 0, 2]` or a part of one.
    pub fn list(&mut self, line: &str, notation: Notation) -> Option<Vec<Token>> {
        // A table with rows of several lengths may have been saved with 10.0 for 10.
        let lower = (with_commas(line) + ",").replace(".0,", ",").to_ascii_lowercase();
        let list = lower.trim_start_matches("history").trim_start_matches([':', '=', ' ']);
        let is_in_list = |character: char| character.is_ascii_digit() || "[],;\"' ".contains(character);
        let has_comment = list.contains(" ;");
        if !list.chars().all(is_in_list) || has_comment || notation == Notation::Auto && !list.contains('[') {
            return None;
        }
        let mut tokens = Vec::new();
        for part in list.split_inclusive(['[', ']']) {
            let numbers =
                split_words(part.trim_end_matches(['[', ']'])).into_iter().map(Token::Word).collect();
            tokens.extend(self.row(part, numbers));
            if part.ends_with(['[', ']']) {
                *self = Histories { in_brackets: part.ends_with('['), in_column: false };
                tokens.push(Token::EndOfGame);
            }
        }
        Some(tokens)
    }

    /// The tokens of a line with bare numbers, between the ends of games that it stands for.
    pub fn row(&mut self, line: &str, mut tokens: Vec<Token>) -> Vec<Token> {
        let numbers = tokens.iter().filter(|token| matches!(token, Token::Word(Word::Number(_)))).count();
        if numbers > 0 && has_empty_cell(&with_commas(line), self.in_brackets) {
            tokens.insert(0, Token::Fault(TextProblem::EmptyActionCell));
        }
        match numbers {
            _ if self.in_brackets => {}
            0 => {}
            1 => self.in_column = true,
            // A step and its removal.
            2 if self.in_column => {}
            _ => {
                self.in_column = false;
                tokens.insert(0, Token::EndOfGame);
                tokens.push(Token::EndOfGame);
            }
        }
        tokens
    }
}

/// Whether a cell before the last number is empty. The action that it lost would shift every later
/// one to the other player.
fn has_empty_cell(row: &str, continues_list: bool) -> bool {
    let up_to_last_number = row.trim_end_matches(|last: char| !last.is_ascii_digit());
    let mut cells = up_to_last_number.split([',', ';']).skip(usize::from(continues_list));
    cells.any(|cell| cell.trim_matches([' ', '"', '\'']).is_empty())
}

/// The line in ASCII, with commas for its tabs unless it has other separators.
fn with_commas(line: &str) -> String {
    let text = plain(line);
    if text.contains([',', ';']) { text } else { plain(&line.replace('\t', ",")) }
}
