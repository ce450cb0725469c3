//! Counts sequences of moves, by which one move generator is compared with another.

use std::collections::HashSet;

use super::{Position, Turn};
use crate::parallel;

/// For each length from 1 to `turns`, the sequences of so many whole turns. A removal that is owed
/// is the first of them. The move limit and repetition end no sequence.
pub fn perft(turn: &Turn, turns: usize) -> Vec<u64> {
    let mut totals = vec![0; turns];
    let first_turns: HashSet<Position> = match turn {
        Turn::Step(game) => successors(game.position().without_clock()).collect(),
        Turn::Removal { pending, .. } => pending.removals().map(|(_, next)| next).collect(),
    };
    let Some((first, later)) = totals.split_first_mut() else { return totals };
    *first = first_turns.len() as u64;
    let depth = later.len();
    let branches = parallel::map(first_turns, |next| {
        let mut counts = vec![0; depth];
        add_sequences(next, &mut counts);
        counts
    });
    for counts in branches {
        later.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
    }
    totals
}

/// Adds the sequences of 1, 2, ... turns from a position at clock 0 to `counts`.
fn add_sequences(position: Position, counts: &mut [u64]) {
    match counts {
        [] => {}
        [last] => *last += position.legal_moves_iter().count() as u64,
        [first, later @ ..] => successors(position).for_each(|next| {
            *first += 1;
            add_sequences(next, later);
        }),
    }
}

fn successors(position: Position) -> impl Iterator<Item = Position> {
    position.legal_moves_iter().map(move |played| position.successor(played))
}
