//! A puzzle in plain words.

use crate::analysis::{Puzzle, PuzzleGoal};
use crate::game::{Colour, Move, Value};
use crate::notation::draw_board;
use crate::present::phrases::{capitalised, named_or_counted, spaced};
use crate::present::{words, wrap};

/// Such as "White to play and win".
pub(super) fn task(puzzle: &Puzzle) -> String {
    let goal = match puzzle.goal {
        PuzzleGoal::Win => "win",
        PuzzleGoal::Draw => "hold the draw",
    };
    format!("{} to play and {goal}", puzzle.position().turn())
}

/// What the board does not show: the hands, the clock where it runs, and the bans.
pub(super) fn state(puzzle: &Puzzle) -> Option<String> {
    let position = puzzle.position();
    let [white, black] = Colour::BOTH.map(|colour| position.in_hand(colour));
    let hands = (white + black > 0).then(|| format!("In hand: White {white}, Black {black}."));
    let limit = position.limit().filter(|_| position.clock() > 0);
    let clock = limit.map(|limit| format!("Clock: {} of {limit} plies.", position.clock()));
    let bans = words::bans(&position.into()).map(|bans| format!("{}.", capitalised(&bans)));
    [hands, clock, bans].into_iter().flatten().reduce(|all, next| format!("{all} {next}"))
}

/// Why the solution is right, in sentences that follow its moves.
pub(super) fn point(puzzle: &Puzzle) -> String {
    let mut sentences = Vec::new();
    if let Some(last) = puzzle.turns.last() {
        if let Some(gain) = puzzle.shows {
            sentences.push(format!("{} {}.", last.accepted[0], gain.words()));
        }
        let taken =
            |played: &Move| played.removals().map(|point| point.name()).collect::<Vec<_>>().join(" with ");
        let other_removals: Vec<String> = last.accepted[1..].iter().map(taken).collect();
        if !other_removals.is_empty() {
            sentences.push(format!(
                "It may also take {}.",
                named_or_counted(&other_removals, "others").replace(" and ", " or ")
            ));
        }
    }
    if let Some(wrong) = &puzzle.wrong_try {
        let refutation = wrong.refutation.words(Value::Win).unwrap_or_default();
        sentences.push(format!("Everything else loses: after {}, {refutation}.", wrong.played));
    }
    sentences.join(" ")
}

pub(super) fn themes(puzzle: &Puzzle) -> String {
    puzzle.themes.iter().map(|theme| theme.name()).collect::<Vec<_>>().join(", ")
}

/// The puzzles for a terminal, and after them their answers.
pub fn text(puzzles: &[Puzzle]) -> String {
    const WIDTH: usize = 76;
    let mut text = String::new();
    for (number, puzzle) in (1..).zip(puzzles) {
        let position = puzzle.position();
        let state = state(puzzle).map(|state| format!(" {state}")).unwrap_or_default();
        text += &format!("{number}. {} (difficulty {}).{state}\n\n", task(puzzle), puzzle.difficulty);
        text += &draw_board(position.rules().diagonals(), |point| position.at(point));
        text += &format!("\n{position} ({})\n\n", position.rules());
    }
    text += "Answers\n";
    for (number, puzzle) in (1..).zip(puzzles) {
        text += &format!("\n{number}. {}\n", spaced(&puzzle.solution()));
        for row in wrap(&format!("{} Themes: {}.", point(puzzle), themes(puzzle)), WIDTH) {
            text += &format!("   {row}\n");
        }
    }
    text
}
