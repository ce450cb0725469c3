//! Tells a line of ordinary language from a line of moves.

use super::lexer::{Word, has_codingame_move, ring_point, split_words};
use super::written::Notation;

/// Whether a line in lower case has words of a language and no moves. A title has few numbers.
pub fn is_prose(lower: &str, notation: Notation) -> bool {
    let line = lower.split(';').next().unwrap_or_default();
    let words = split_words(&line.replace(['(', ')'], " "));
    let language = count(&words, Word::is_language);
    let has_few_numbers = match notation {
        Notation::Auto => {
            count(&words, |word| matches!(word, Word::Number(..=24) | Word::Numbered(_))) <= 2 * language
        }
        Notation::OpenSpiel => count(&words, |word| matches!(word, Word::Number(..600))) <= 1,
    };
    let has_ring_point = line.match_indices('(').any(|(start, _)| ring_point(&line[start..]).is_some());
    language > 0 && has_few_numbers && !has_moves(&words) && !has_ring_point && !has_codingame_move(lower)
}

/// Whether a line is a sentence about moves, such as "g7 looks wrong to me".
///
/// It has more words than moves before any comment or variation, and does not start as move text does.
pub fn is_remark_on_moves(lower: &str) -> bool {
    let words = split_words(lower.split([';', '(']).next().unwrap_or_default());
    let starts_as_moves = matches!(
        words[..],
        [Word::MoveNumber { .. } | Word::Number(_), ..] | [Word::Named(_), Word::Named(_), ..]
    );
    let moves = count(&words, Word::is_named);
    !starts_as_moves && moves > 0 && count(&words, Word::is_language) > moves
}

pub fn names_a_move(prose: &str) -> bool {
    split_words(prose).iter().any(Word::is_named)
}

pub fn has_moves(words: &[Word]) -> bool {
    let is_playoks = |pair: &[Word]| {
        matches!(
            pair,
            [Word::MoveNumber { .. }, Word::Numbered(_)]
                | [Word::MoveNumber { number: 1, .. }, Word::Number(..=24)]
        )
    };
    words.iter().any(Word::is_named) || words.windows(2).any(is_playoks)
}

pub fn is_only_moves(words: &[Word]) -> bool {
    words.iter().any(Word::is_named) && !words.iter().any(Word::is_language)
}

/// As [`is_only_moves`], also for the notations that are all numbers.
pub fn may_be_only_moves(words: &[Word]) -> bool {
    let numbers = count(words, |word| matches!(word, Word::Number(..600) | Word::Numbered(_)));
    is_only_moves(words) || numbers > 1 && !words.iter().any(|word| matches!(word, Word::Unknown(_)))
}

fn count(words: &[Word], is_counted: fn(&Word) -> bool) -> usize {
    words.iter().filter(|word| is_counted(word)).count()
}
