//! Sanmill's FEN, in its five dialects.
//!
//! All start `BOARD TURN PHASE ACTION`, then White's and Black's counts on the board and in hand,
//! then the removals owed. All end with the move-limit counter and the move number, and perhaps
//! tokens that hold a colon. The fields between those serve only rules that we lack.

use super::fields::{join_rings, read_board, read_colour, read_count, read_hands, read_letter};
use super::problem::{Field, PositionProblem};
use super::unchecked::{TurnStage, Unchecked};
use crate::game::{Colour, Position, Rules, Turn};
use crate::notation::numbering::sanmill_order;
use crate::notation::rules::LackedRule;
use crate::notation::text::excerpt;

/// For White, Black and an empty point.
const LETTERS: [char; 3] = ['O', '@', '*'];

/// The fields of the oldest dialect, which has one count of removals owed instead of two.
const OLDEST: usize = 11;

/// Writes the dialect of 17 fields, which every Sanmill since version 4.14 reads.
pub fn write_fen(position: &Position) -> String {
    write_fen_of_turn(&Turn::from(*position))
}

/// As [`write_fen`], also in the middle of a turn.
pub fn write_fen_of_turn(turn: &Turn) -> String {
    let letter = |point| LETTERS[turn.at(point).map_or(2, |colour| colour as usize)];
    let letters: String = sanmill_order().map(letter).collect();
    let board = [&letters[..8], &letters[8..16], &letters[16..]].join("/");

    let mover = turn.mover();
    let owes_removal = turn.pending().is_some();
    let side = if mover == Colour::White { 'w' } else { 'b' };
    let phase = if turn.in_hand(mover) > 0 { 'p' } else { 'm' };
    let action = match phase {
        _ if owes_removal => 'r',
        'p' => 'p',
        _ => 's',
    };
    let counts = Colour::BOTH.map(|colour| format!("{} {}", turn.on_board(colour), turn.in_hand(colour)));
    let owed = Colour::BOTH.map(|colour| if owes_removal && colour == mover { "1" } else { "0" });
    format!(
        "{board} {side} {phase} {action} {} {} 0 0 0 0 0 {} 1",
        counts.join(" "),
        owed.join(" "),
        turn.clock()
    )
}

pub fn read(fields: &[&str], rules: Rules) -> Result<Unchecked, PositionProblem> {
    let count = fields.iter().take_while(|field| !field.contains(':')).count();
    let (fields, tokens) = fields.split_at(count);
    if ![OLDEST, 12, 16, 17].contains(&count) {
        return Err(PositionProblem::FenLength { count });
    }
    let board = join_rings(fields[0])?;
    if board.contains(['X', 'x']) {
        return Err(PositionProblem::OtherVariant { rule: LackedRule::MarkedPoints });
    }
    let in_hand = read_hands(fields[5], fields[7])?;
    let phase = read_letter(fields[2], Field::Phase, "pmorn")?;
    let action = read_letter(fields[3], Field::Action, "psr?")?;
    let counter = read_count(fields[count - 2], Field::Clock)?;
    let position = Unchecked {
        bans: Vec::new(),
        masks: read_board(&board, LETTERS, sanmill_order())?,
        turn: read_colour(fields[1])?,
        in_hand,
        stage: match (phase, action) {
            ('o', _) => TurnStage::Over { counter },
            (_, 'r') => TurnStage::RemovalsOwed(1),
            _ => TurnStage::Counter(counter),
        },
    };
    check_counts(&position, fields, rules)?;
    if let Some(field) = fields[8..].iter().find(|field| field.parse::<i128>().is_err()) {
        return Err(PositionProblem::FenNumber { text: excerpt(field) });
    }
    check_mills(fields, tokens)?;
    tokens.iter().try_for_each(|token| check_token(token))?;
    check_removals(&position, fields)?;
    Ok(position)
}

fn check_counts(position: &Unchecked, fields: &[&str], rules: Rules) -> Result<(), PositionProblem> {
    let stated = [read_count(fields[4], Field::WhiteOnBoard)?, read_count(fields[6], Field::BlackOnBoard)?];
    let shown = position.on_board();
    let [white_hand, black_hand] = position.in_hand;
    let hands_alternate = !rules.place_or_move() && !rules.is_at_odds();
    let black_places_first = hands_alternate
        && position.turn == Colour::Black
        && matches!(position.stage, TurnStage::Counter(_))
        && white_hand == black_hand
        && black_hand > 0;
    let counts_black_first = stated != shown && stated == [shown[1], shown[0]];
    if fields.len() == OLDEST && (black_places_first || counts_black_first) {
        return Err(PositionProblem::FenWithBlackFirst);
    }
    if stated == shown { Ok(()) } else { Err(PositionProblem::CountsDiffer { stated, shown }) }
}

/// Fields 11 to 14 hold each side's last mill, and field 15 the mills that have scored. Each is kept
/// for one rule alone, though the versions without `ids:nodes` write the last mills under any.
fn check_mills(fields: &[&str], tokens: &[&str]) -> Result<(), PositionProblem> {
    let Some(&[ref last_mills @ .., scored, _, _]) = fields.get(10..17) else { return Ok(()) };
    let is_new_dialect = tokens.iter().any(|token| token.eq_ignore_ascii_case("ids:nodes"));
    if scored != "0" {
        Err(PositionProblem::OtherVariant { rule: LackedRule::OneTimeMills })
    } else if is_new_dialect && last_mills.chunks(2).any(|from_and_to| from_and_to[0] != from_and_to[1]) {
        Err(PositionProblem::OtherVariant { rule: LackedRule::ShuttlingBan })
    } else {
        Ok(())
    }
}

fn check_removals(position: &Unchecked, fields: &[&str]) -> Result<(), PositionProblem> {
    let owed_by = |colour: Colour| match fields.len() {
        OLDEST if colour == position.turn => fields[8],
        OLDEST => "0",
        _ => fields[8 + colour as usize],
    };
    match (owed_by(position.turn), owed_by(!position.turn), position.stage) {
        (_, _, TurnStage::Over { .. }) | ("0", "0", _) | ("1", "0", TurnStage::RemovalsOwed(1)) => Ok(()),
        ("1", "0", _) => Err(PositionProblem::FenAction),
        ("2" | "3", "0", _) => Err(PositionProblem::OtherVariant { rule: LackedRule::TwoRemovals }),
        _ => Err(PositionProblem::OtherVariant { rule: LackedRule::RemovalWithoutMill }),
    }
}

/// Sanmill ignores the tokens that it does not know. Some, such as `c:w-1-12.20|b-0-` or `s:1`,
/// hold a capture that is yet to be made.
fn check_token(token: &str) -> Result<(), PositionProblem> {
    let owes =
        |sides: &str| sides.split('|').any(|side| side.split('-').nth(1).is_some_and(|count| count != "0"));
    let rule = match token.to_ascii_lowercase().split_once(':') {
        Some(("c", sides)) if owes(sides) => LackedRule::CustodianCapture,
        Some(("i", sides)) if owes(sides) => LackedRule::InterventionCapture,
        Some(("l", sides)) if owes(sides) => LackedRule::LeapCapture,
        Some(("s", cause)) if cause != "0" => LackedRule::BlockedRemoval,
        Some(_) => return Ok(()),
        None => return Err(PositionProblem::TextAfterPosition { text: excerpt(token) }),
    };
    Err(PositionProblem::OtherVariant { rule })
}
