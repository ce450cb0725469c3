//! The words of a line, which both sides read in the same way.

use std::str::FromStr;

use crate::game::Action;
use crate::notation::{TextProblem, read_move};

/// The option that says which positions count towards a draw by repetition, and its two values.
pub const PROFILE_OPTION: &str = "StrictRefereeProfile";
pub const LIVE_PROFILE: &str = "sanmill-live-v1";
pub const MIF_PROFILE: &str = "mif-stable-moving-v1";

/// The words before a keyword, and those after it.
pub fn split_at_word<'a>(words: &'a [&'a str], keyword: &str) -> (&'a [&'a str], &'a [&'a str]) {
    match words.iter().position(|word| word.eq_ignore_ascii_case(keyword)) {
        Some(index) => (&words[..index], &words[index + 1..]),
        None => (words, &[]),
    }
}

pub fn has_word(words: &[&str], keyword: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(keyword))
}

/// The number that follows a keyword.
pub fn number_after<T: FromStr>(words: &[&str], keyword: &str) -> Option<T> {
    split_at_word(words, keyword).1.first()?.parse().ok()
}

/// A step, a whole move, or a removal, which older versions mark with a minus.
pub fn read_action(word: &str) -> Result<Action, TextProblem> {
    let Some(removed) = word.strip_prefix(['x', 'X', '-']) else {
        return read_move(word).map(Action::Move);
    };
    // An older version's name for a point, such as (1,6), is known only to the reader of moves.
    let point = match read_move(removed) {
        Ok(placement) if placement.from().is_none() && !placement.removes() => placement.to(),
        _ => removed.parse()?,
    };
    Ok(Action::Removal(point))
}
