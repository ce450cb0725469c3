//! MFEN, the position line of the Mill Interchange Format 1.0.

use std::str::FromStr;

use super::fields::{is_word, join_rings, read_board, read_colour, read_count, read_hands, read_letter};
use super::problem::{Field, PositionProblem};
use super::unchecked::{TurnStage, Unchecked, WrittenBan};
use crate::game::{Colour, GameProblem, Move, Point, Rules};
use crate::notation::numbering::mfen_order;
use crate::notation::rules::LackedRule;
use crate::notation::text::excerpt;

const LAST_MILLS: &str = "lm=";

pub fn read(fields: &[&str], rules: Rules) -> Result<Unchecked, PositionProblem> {
    // The hands are one field with a comma in it, which has made them two.
    let Some((
        &[signature, profile, board, side, phase, action, white, black, owed, counter, plies, _outcome],
        rest,
    )) = fields.split_first_chunk()
    else {
        return Err(PositionProblem::MfenLength);
    };
    if !is_word(signature, "MFEN/1.0") || !is_word(profile, "mill24-state-v1") {
        return Err(PositionProblem::MfenVersion { text: excerpt(&format!("{signature} {profile}")) });
    }
    // Case matters on the board, unless the whole line has lost its capitals.
    let board = join_rings(board)?;
    if signature.starts_with('M') && board.contains(['w', 'b']) {
        return Err(PositionProblem::OtherVariant { rule: LackedRule::MarkedPoints });
    }
    let is_over = read_letter(phase, Field::Phase, "pmo")? == 'o' || side == "-";
    let owes_removal = read_letter(action, Field::Action, "pmro")? == 'r';
    let plies: u64 = read_count(plies, Field::Plies)?;
    let counter = read_count(counter, Field::Clock)?;
    let turn = if side == "-" { Colour::BOTH[(plies % 2) as usize] } else { read_colour(side)? };
    let owed = read_removals_owed(owed, owes_removal, turn)?;
    check_extensions(rest)?;
    Ok(Unchecked {
        bans: if rules.return_ban().is_some() { read_last_mills(rest)? } else { Vec::new() },
        masks: read_board(&board, ['W', 'B', '.'], mfen_order())?,
        turn,
        in_hand: read_hands(white, black)?,
        stage: if is_over {
            TurnStage::Over { counter }
        } else if owes_removal {
            TurnStage::RemovalsOwed(owed)
        } else {
            TurnStage::Counter(counter)
        },
    })
}

/// `owed` is `-`, or `ACTOR:CAUSE:ZONE:OWNER:COUNT:TARGETS:NEXT`.
fn read_removals_owed(owed: &str, owes_removal: bool, turn: Colour) -> Result<u8, PositionProblem> {
    if (owed != "-") != owes_removal {
        return Err(PositionProblem::MfenAction);
    }
    let is = |text: &str, colour: Colour| read_colour(text) == Ok(colour);
    let rule = match owed.to_ascii_lowercase().split(':').collect::<Vec<_>>()[..] {
        ["-"] => return Ok(0),
        [actor, "mill", "b", owner, count, _, next]
            if let Ok(count @ 1..) = count.parse::<u8>()
                && is(actor, turn)
                && is(owner, !turn)
                && owner == next =>
        {
            return Ok(count);
        }
        [_, "mill", ..] => LackedRule::OtherPlacingMills,
        _ => LackedRule::RemovalWithoutMill,
    };
    Err(PositionProblem::OtherVariant { rule })
}

/// The extension `lm=FROM,TO;FROM,TO` has White's last mill and Black's, with `-` for no point.
fn read_last_mills(extensions: &[&str]) -> Result<Vec<WrittenBan>, GameProblem> {
    let is_key = |field: &str| field.get(..LAST_MILLS.len()).is_some_and(|key| is_word(key, LAST_MILLS));
    let Some(start) = extensions.iter().position(|field| is_key(field)) else { return Ok(Vec::new()) };
    let rest = extensions[start + 1..].iter().copied();
    let mut names = std::iter::once(&extensions[start][LAST_MILLS.len()..]).chain(rest);
    let mut next_point = || match names.next().unwrap_or_default() {
        "-" => Ok(None),
        name => name.parse::<Point>().map(Some).map_err(|_| GameProblem::NotAPoint { text: excerpt(name) }),
    };
    let mut bans = Vec::new();
    for colour in Colour::BOTH {
        if let (Some(from), Some(to)) = (next_point()?, next_point()?) {
            bans.push(WrittenBan::LastMill { colour, from, to });
        }
    }
    Ok(bans)
}

/// Extensions are `key=value`. A value's commas have split it, into parts that may be points.
fn check_extensions(fields: &[&str]) -> Result<(), PositionProblem> {
    let is_move =
        |field: &str| Move::from_str(field).is_ok_and(|played| played.from().is_some() || played.removes());
    let bad_first = fields.first().filter(|field| !field.contains('='));
    let moves = || fields.iter().find(|field| is_word(field, "moves") || is_move(field));
    match bad_first.or_else(moves) {
        Some(field) => Err(PositionProblem::TextAfterPosition { text: excerpt(field) }),
        None => Ok(()),
    }
}
