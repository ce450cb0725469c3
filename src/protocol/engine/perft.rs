//! `go perft`, which counts sequences of turns so that a client can test its move generator.

use super::refusal::{EngineRefusal, RefusalCode};
use super::reports::legal_actions;
use crate::game::{Draws, Turn, perft};
use crate::protocol::words::{has_word, number_after};

/// `go perft` stops before a level that follows one of more sequences than this. The engine cannot
/// be interrupted, so it must not be busy for long.
const MOST_TO_EXTEND: u64 = 10_000_000;

/// The longest sequences of `go perft`, for positions in which there are few.
const MOST_TURNS: usize = 30;

/// The count after each action, and then the total.
pub fn perft_by_action(turn: &Turn, words: &[&str]) -> Result<Vec<String>, EngineRefusal> {
    let refuse = |message: String| EngineRefusal::new(RefusalCode::CommandInvalid, message);
    if has_word(words, "searchmoves") {
        return Err(refuse("go perft counts every move, so it takes no searchmoves".to_owned()));
    }
    let turns = number_after(words, "perft").filter(|turns| (1..=MOST_TURNS).contains(turns));
    let turns =
        turns.ok_or_else(|| refuse(format!("go perft takes a number of turns from 1 to {MOST_TURNS}")))?;
    if (1..turns).any(|shorter| perft(turn, shorter).last() > Some(&MOST_TO_EXTEND)) {
        return Err(refuse(format!(
            "perft {turns} would stall the engine here; `trilha perft` has no such limit"
        )));
    }
    let start = match turn {
        Turn::Step(game) => Turn::from(game.position().without_clock()),
        Turn::Removal { pending, .. } => Turn::from(*pending),
    };
    let mut lines = Vec::new();
    let mut total = 0;
    for action in legal_actions(&start) {
        let mut after = start.clone();
        after.apply(action, Draws::ArePlayedPast).expect("the action is legal");
        let turns_left = if after.pending().is_some() { turns } else { turns - 1 };
        let count = perft(&after, turns_left).last().copied().unwrap_or(1);
        lines.push(format!("{action}: {count}"));
        total += count;
    }
    // The same removals in another order are the same turn, which the lines count under each first one.
    if start.pending().is_some_and(|pending| pending.owed() > 1) {
        total = perft(&start, turns)[turns - 1];
    }
    lines.push(format!("Nodes searched: {total}"));
    Ok(lines)
}
