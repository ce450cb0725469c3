//! What the engine reports of the board, without tables.

use serde_json::{Value as Json, json};

use crate::game::{Action, Colour, Ending, FullBoard, Move, Point, Turn, Value};
use crate::notation::{draw_board, printable, write_fen_of_turn};
use crate::present::to_json;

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
