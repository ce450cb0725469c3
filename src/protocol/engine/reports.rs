//! What the engine reports of the board, without tables.

use serde_json::{Value as Json, json};

use super::refusal::{EngineRefusal, RefusalCode};
use crate::game::{Action, Colour, Draws, Ending, FullBoard, Move, Point, Turn, Value, perft};
use crate::notation::{draw_board, printable, write_fen_of_turn};
use crate::present::to_json;
use crate::protocol::words::{has_word, number_after};

/// `go perft` stops before a level that follows one of more sequences than this. The engine cannot
/// be interrupted, so it must not be busy for long.
const MOST_TO_EXTEND: u64 = 10_000_000;

/// The longest sequences of `go perft`, for positions in which there are few.
const MOST_TURNS: usize = 30;

/// A line that is meant for people.
pub fn info(message: &str) -> String {
    format!("info string {}", printable(message))
}

/// A line that is meant for programs.
pub fn json_info(kind: &str, fields: &Json) -> String {
    format!("info string {kind} {}", to_json(fields))
}

/// The reply to `d`.
pub fn diagram(turn: &Turn) -> Vec<String> {
    let board = draw_board(turn.rules().diagonals(), |point| turn.at(point));
    board.lines().map(str::to_owned).chain([format!("position {turn}"), fen(turn)]).collect()
}

pub fn fen(turn: &Turn) -> String {
    format!("fen {}", write_fen_of_turn(turn))
}

/// What the side to act may do, with each step apart from its removal.
pub fn legal_actions(turn: &Turn) -> Vec<Action> {
    let mut actions: Vec<Action> = match turn {
        _ if turn.ending().is_some() => Vec::new(),
        Turn::Step(game) => game
            .position()
            .legal_moves()
            .iter()
            .map(|played| Action::step(played.from(), played.to()))
            .collect(),
        Turn::Removal { pending, .. } => pending.removable().into_iter().map(Action::Removal).collect(),
    };
    actions.dedup();
    actions
}

/// The reply to `statejson`. `counted` is the same game as the client counts it.
pub fn state(turn: &Turn, counted: &Turn) -> Json {
    let is_over = counted.ending().is_some();
    json!({
        "protocol_version": 1,
        "status": if is_over { "terminal" } else { "ok" },
        "fen": write_fen_of_turn(turn),
        "side_to_move": turn.mover(),
        "pending_removal": turn.pending().is_some(),
        "legal_actions": legal_actions(counted),
        "no_capture_count": turn.clock(),
        "terminal": is_over,
        "winner": winner(counted),
    })
}

/// The reply to `go logical`: the `actions` that complete a turn, and the game `after` them.
pub fn logical_turn(actions: &[Action], after: &Turn, counted_after: &Turn) -> Json {
    let step = actions.iter().find_map(|action| match action {
        Action::Move(step) => Some(*step),
        Action::Removal(_) => None,
    });
    let removed = actions.iter().filter_map(|action| match action {
        Action::Move(_) => None,
        Action::Removal(point) => Some(*point),
    });
    let captures: Vec<Point> = removed.collect();
    let ending = counted_after.ending();
    let winner = winner(counted_after);
    json!({
        "protocol_version": 1,
        "status": if actions.is_empty() { "terminal" } else { "ok" },
        "full_turn_actions": actions,
        "logical_move_id": actions.iter().map(Action::to_string).collect::<String>(),
        // It has room for one removal.
        "model_action": (!actions.is_empty() && captures.len() <= 1).then(|| json!({
            "from": step.and_then(|step| step.from()),
            "to": step.map(Move::to),
            "capture": captures.first(),
        })),
        "logical_ply_delta": u8::from(!actions.is_empty()),
        "resulting_fen": write_fen_of_turn(after),
        "resulting_side_to_move": ending.is_none().then(|| after.mover()),
        "terminal": ending.is_some(),
        "winner": winner,
        "winner_code": winner.map(|colour| colour as u8),
        "outcome_reason": outcome_reason(counted_after),
    })
}

/// The reply to `go perft`: the count after each action, and then the total.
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

fn winner(turn: &Turn) -> Option<Colour> {
    turn.ending()?.winner(turn.mover())
}

/// In Sanmill's words.
fn outcome_reason(turn: &Turn) -> &'static str {
    match turn.ending() {
        None => "ongoing",
        Some(Ending::TwoPieces) => "loseFewerThanThree",
        Some(Ending::Blocked(Value::Loss)) => "loseNoLegalMoves",
        Some(Ending::Blocked(_)) => "drawStalemateCondition",
        Some(Ending::FullBoard(FullBoard::Loss)) => "loseFullBoard",
        Some(Ending::FullBoard(FullBoard::Draw)) => "drawFullBoard",
        Some(Ending::MoveLimit) if turn.rules().limit().is_some_and(|limit| turn.clock() >= limit) => {
            "drawFiftyMove"
        }
        Some(Ending::MoveLimit) => "drawEndgameFiftyMove",
        Some(Ending::Repetition(_)) => "drawThreefoldRepetition",
    }
}
