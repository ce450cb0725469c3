//! Sanmill's FEN, in its five dialects.
//!
//! All start `BOARD TURN PHASE ACTION`, then White's and Black's counts on the board and in hand,
//! then the removals owed. All end with the move-limit counter and the move number, and perhaps
//! tokens that hold a colon. Between those, the newer dialects have each side's last mill, for the
//! return ban, and then the mills that have scored, for a rule that we lack.

use super::fields::{join_rings, read_board, read_colour, read_count, read_hands, read_letter};
use super::problem::{Field, PositionProblem};
use super::unchecked::{TurnStage, Unchecked, WrittenBan};
use crate::game::{Colour, GameProblem, Point, Position, Rules, Turn};
use crate::notation::numbering::sanmill_order;
use crate::notation::rules::LackedRule;
use crate::notation::text::excerpt;

/// For White, Black and an empty point.
const LETTERS: [char; 3] = ['O', '@', '*'];

/// The fields of the oldest dialect, which has one count of removals owed instead of two.
const OLDEST: usize = 11;

/// The number of the first point, unless the token `ids:nodes` makes it 0.
const FIRST_SQUARE: usize = 8;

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
    let owed = turn.pending().map_or(0, |pending| pending.owed());
    let side = if mover == Colour::White { 'w' } else { 'b' };
    let phase = if turn.in_hand(mover) > 0 { 'p' } else { 'm' };
    let action = match phase {
        _ if owed > 0 => 'r',
        'p' => 'p',
        _ => 's',
    };
    let counts = Colour::BOTH.map(|colour| format!("{} {}", turn.on_board(colour), turn.in_hand(colour)));
    let owed = Colour::BOTH.map(|colour| if colour == mover { owed } else { 0 }.to_string());
    let square = |point: Option<Point>| {
        sanmill_order().position(|other| Some(other) == point).map_or(0, |node| FIRST_SQUARE + node)
    };
    // The last mill was closed by the banned step's reverse.
    let last_mills = Colour::BOTH.map(|colour| match turn.banned_step(colour) {
        Some(step) => format!("{} {}", square(Some(step.to())), square(step.from())),
        None => "0 0".to_owned(),
    });
    format!(
        "{board} {side} {phase} {action} {} {} {} 0 {} 1",
        counts.join(" "),
        owed.join(" "),
        last_mills.join(" "),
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
    let mut position = Unchecked {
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
    if count == 17 && fields[14] != "0" {
        return Err(PositionProblem::OtherVariant { rule: LackedRule::OneTimeMills });
    }
    position.bans = read_last_mills(fields, tokens, rules)?;
    tokens.iter().try_for_each(|token| check_token(token))?;
    position.stage = with_removals_owed(&position, fields)?;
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

/// Fields 11 to 14 hold where each side's last mill came from and went to.
fn read_last_mills(fields: &[&str], tokens: &[&str], rules: Rules) -> Result<Vec<WrittenBan>, GameProblem> {
    let has_nodes = tokens.iter().any(|token| token.eq_ignore_ascii_case("ids:nodes"));
    // The versions without that token write them under any rules, so there they are no sign of a ban.
    let Some(numbers) = fields.get(10..14).filter(|_| has_nodes || rules.return_ban().is_some()) else {
        return Ok(Vec::new());
    };
    let first = if has_nodes { 0 } else { FIRST_SQUARE };
    let is_none = |text: &&str| *text == "-1" || *text == "0" && !has_nodes;
    let point = |text: &str| {
        let node = text.parse::<usize>().ok().and_then(|number| number.checked_sub(first));
        node.and_then(|node| sanmill_order().nth(node)).ok_or(GameProblem::NotAPoint { text: excerpt(text) })
    };
    let sides = Colour::BOTH.into_iter().zip(numbers.chunks(2));
    sides
        .filter(|(_, ends)| ends[0] != ends[1] && !ends.iter().any(is_none))
        .map(|(colour, ends)| Ok(WrittenBan::LastMill { colour, from: point(ends[0])?, to: point(ends[1])? }))
        .collect()
}

fn with_removals_owed(position: &Unchecked, fields: &[&str]) -> Result<TurnStage, PositionProblem> {
    let owed_by = |colour: Colour| match fields.len() {
        OLDEST if colour == position.turn => fields[8],
        OLDEST => "0",
        _ => fields[8 + colour as usize],
    };
    match (owed_by(position.turn), owed_by(!position.turn), position.stage) {
        (_, _, TurnStage::Over { .. }) | ("0", "0", _) => Ok(position.stage),
        (owed @ ("1" | "2" | "3"), "0", TurnStage::RemovalsOwed(_)) => {
            Ok(TurnStage::RemovalsOwed(owed.as_bytes()[0] - b'0'))
        }
        ("1" | "2" | "3", "0", _) => Err(PositionProblem::FenAction),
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
