//! Other programs' positions: Sanmill's FEN in its five dialects, MFEN, and Malom's copied line.

use super::setup::{Unchecked, is_word, read_count, read_hands, read_points, read_turn};
use super::text::quoted;
use crate::error::{Error, Result};
use crate::game::{Colour, Point, Position, Rules};

const FEN_LETTERS: [char; 3] = ['O', '@', '*'];

/// Sanmill counts from the inner ring, each ring clockwise from its top middle.
pub(super) fn sanmill_point(node: usize) -> Point {
    Point::from_bit(8 * (2 - node / 8) + node % 8)
}

/// The points from the outer ring in, each ring clockwise from `steps_back` before its top middle.
fn outer_ring_first(steps_back: usize) -> impl Iterator<Item = Point> {
    (0..24).map(move |index| Point::from_bit(index / 8 * 8 + (index + 8 - steps_back) % 8))
}

/// Writes the dialect of 17 fields, which every Sanmill since version 4.14 reads.
pub fn write_fen(position: &Position) -> String {
    let letter = |node| FEN_LETTERS[position.at(sanmill_point(node)).map_or(2, |colour| colour as usize)];
    let board = [0..8, 8..16, 16..24].map(|ring| ring.map(letter).collect::<String>()).join("/");
    let turn = if position.turn() == Colour::White { 'w' } else { 'b' };
    let phase_and_action = if position.is_placing() { "p p" } else { "m s" };
    let [white, black] = [Colour::White, Colour::Black]
        .map(|colour| format!("{} {}", position.pieces_of(colour).count_ones(), position.in_hand(colour)));
    format!("{board} {turn} {phase_and_action} {white} {black} 0 0 0 0 0 0 0 {} 1", position.clock())
}

pub(super) fn read_fen(fields: &[&str]) -> Result<Unchecked> {
    let counted = fields.iter().take_while(|field| !field.contains(':')).count();
    let (fields, tokens) = fields.split_at(counted);
    if ![11, 12, 16, 17].contains(&counted) {
        return Err(Error::invalid(format!(
            "a Sanmill FEN has 11, 12, 16 or 17 fields, but this has {counted}"
        )));
    }
    let board = join_rings(fields[0])?.to_ascii_uppercase();
    if board.contains('X') {
        return Err(other_rules("a point marked X"));
    }
    let in_hand = read_hands(fields[5], fields[7])?;
    let phase = read_letter(fields[2], "phase", "pmorn")?;
    let mut position = Unchecked {
        points: read_points(&board, FEN_LETTERS, (0..24).map(sanmill_point))?,
        turn: read_turn(fields[1])?,
        in_hand,
        clock: read_clock(fields[counted - 2], in_hand)?,
        owes_removal: read_letter(fields[3], "action", "psr?")? == 'r' && phase != 'o',
    };
    check_fen_counts(&position, fields)?;
    if let Some(field) = fields[8..].iter().find(|field| field.parse::<i128>().is_err()) {
        return Err(Error::invalid(format!("the FEN has {} where a number belongs", quoted(field))));
    }
    if let Some(token) = tokens.iter().find(|token| owes_special_removal(token)) {
        return Err(other_rules(&format!("the removal {}", quoted(token))));
    }
    if phase != 'o' {
        check_fen_removals(&position, fields)?;
    }
    // A finished game may leave the turn with the winner.
    let other = !position.turn;
    if phase == 'o' && position.on_board(other) + usize::from(in_hand[other as usize]) < 3 {
        position.turn = other;
    }
    Ok(position)
}

fn check_fen_counts(position: &Unchecked, fields: &[&str]) -> Result<()> {
    let stated: [usize; 2] = [
        read_count(fields[4], "White's count on the board")?,
        read_count(fields[6], "Black's count on the board")?,
    ];
    let [white, black] = [Colour::White, Colour::Black].map(|colour| position.on_board(colour));
    let [white_hand, black_hand] = position.in_hand;
    let black_opens = position.turn == Colour::Black
        && !position.owes_removal
        && white_hand == black_hand
        && black_hand > 0;
    if fields.len() == 11 && (black_opens || white != black && stated == [black, white]) {
        return Err(Error::invalid(
            "this FEN is from a Sanmill older than 1.0.5, in which Black moved first; exchange O with @ and w \
             with b",
        ));
    }
    if stated != [white, black] {
        return Err(Error::invalid(format!(
            "the FEN counts {} white and {} black pieces on the board, but shows {white} and {black}",
            stated[0], stated[1]
        )));
    }
    Ok(())
}

fn check_fen_removals(position: &Unchecked, fields: &[&str]) -> Result<()> {
    let (own, other) = match fields.len() {
        11 => (fields[8], "0"),
        _ => (fields[8 + position.turn as usize], fields[8 + !position.turn as usize]),
    };
    match (own, other) {
        ("0", "0") => Ok(()),
        ("1", "0") if position.owes_removal => Ok(()),
        ("1", "0") => Err(Error::invalid("the FEN owes a removal, but its action is not r")),
        _ => Err(other_rules("owing any removal but the mover's one")),
    }
}

/// Whether a token such as `c:w-1-12.20|b-0-` or `s:1` holds a capture that is yet to be made.
fn owes_special_removal(token: &str) -> bool {
    match token.to_ascii_lowercase().split_once(':') {
        Some(("c" | "i" | "l", sides)) => {
            sides.split('|').any(|side| side.split('-').nth(1).is_some_and(|count| count != "0"))
        }
        Some(("s", cause)) => cause != "0",
        _ => false,
    }
}

pub(super) fn read_mfen(fields: &[&str]) -> Result<Unchecked> {
    let &[
        signature,
        profile,
        board,
        side,
        phase,
        action,
        white,
        black,
        owed,
        clock,
        plies,
        outcome,
        ref extensions @ ..,
    ] = fields
    else {
        return Err(Error::invalid(
            "an MFEN has 11 fields, from \"MFEN/1.0\" to the outcome; this has fewer",
        ));
    };
    if !is_word(signature, "MFEN/1.0") || !is_word(profile, "mill24-state-v1") {
        let found = quoted(&format!("{signature} {profile}"));
        return Err(Error::invalid(format!(
            "{found} is not supported; only \"MFEN/1.0 mill24-state-v1\" is"
        )));
    }
    // Case matters on the board, unless the whole line has lost its capitals.
    let board = join_rings(board)?;
    if signature.starts_with('M') && board.contains(['w', 'b']) {
        return Err(other_rules("a piece that is out of play (w or b on the board)"));
    }
    read_letter(phase, "phase", "pmo")?;
    let plies: u64 = read_count(plies, "the count of plies")?;
    let turn = match (side, outcome.to_ascii_lowercase().split_once(':')) {
        (
            "-",
            Some((winner @ ("w" | "b"), "fewer-than-minimum" | "no-legal-move" | "no-legal-primary-action")),
        ) => !read_turn(winner)?,
        ("-", Some(_)) => [Colour::White, Colour::Black][(plies % 2) as usize],
        _ => read_turn(side)?,
    };
    let owes_removal = read_letter(action, "action", "pmro")? == 'r';
    match owed.to_ascii_lowercase().split(':').collect::<Vec<_>>()[..] {
        ["-"] if !owes_removal => {}
        [actor, "mill", "b", owner, "1", _, next] if owes_removal && owner == next => {
            if read_turn(actor)? != turn || read_turn(owner)? == turn {
                return Err(other_rules("a removal out of turn, or of one's own piece,"));
            }
        }
        _ if owed == "-" || !owes_removal => {
            return Err(Error::invalid("the MFEN's action and its removals owed contradict each other"));
        }
        _ => return Err(other_rules(&format!("the removal {}", quoted(owed)))),
    }
    if let Some(field) = extensions.first().filter(|field| !field.contains('=')) {
        return Err(Error::invalid(format!("the MFEN has {} where an extension belongs", quoted(field))));
    }
    let points = read_points(&board.to_ascii_uppercase(), ['W', 'B', '.'], outer_ring_first(1))?;
    let in_hand = read_hands(white, black)?;
    Ok(Unchecked { points, turn, in_hand, clock: read_clock(clock, in_hand)?, owes_removal })
}

pub(super) fn read_malom(fields: &[&str], rules: Rules) -> Result<Unchecked> {
    let (board, rest) = fields.split_at(24);
    let &[player, _, _, _, white, black, _, _, removing, _, clock, _, _, _] = rest else {
        return Err(Error::invalid(format!(
            "a line from Malom has 38 values, but this has {}",
            fields.len()
        )));
    };
    let hand = |placed: &str| {
        let placed = read_count(placed, "the count of pieces placed")?;
        let too_many = || format!("{placed} pieces are placed, but these rules give a side {}", rules.men());
        rules.men().checked_sub(placed).ok_or_else(|| Error::invalid(too_many()))
    };
    let board: String = board.iter().map(|&piece| if piece == "-1" { "." } else { piece }).collect();
    let in_hand = [hand(white)?, hand(black)?];
    Ok(Unchecked {
        points: read_points(&board, ['0', '1', '.'], outer_ring_first(2))?,
        turn: if read_letter(player, "player", "01")? == '0' { Colour::White } else { Colour::Black },
        in_hand,
        clock: read_clock(clock, in_hand)?,
        owes_removal: removing.to_ascii_lowercase().parse().map_err(|_| {
            Error::invalid(format!(
                "the line from Malom has {} where True or False belongs",
                quoted(removing)
            ))
        })?,
    })
}

fn join_rings(board: &str) -> Result<String> {
    let lengths: Vec<usize> = board.split('/').map(|ring| ring.chars().count()).collect();
    if lengths != [8, 8, 8] {
        return Err(Error::invalid(format!("the board {} is not three rings of 8 points", quoted(board))));
    }
    Ok(board.replace('/', ""))
}

fn read_letter(field: &str, name: &str, letters: &str) -> Result<char> {
    let letter = field.parse::<char>().map(|letter| letter.to_ascii_lowercase());
    let known = letter.ok().filter(|&letter| letters.contains(letter));
    known.ok_or_else(|| Error::invalid(format!("the {name} is {}, not one of {letters:?}", quoted(field))))
}

/// Some programs count while placing too, but the next placement resets that count.
fn read_clock(field: &str, in_hand: [u8; 2]) -> Result<u16> {
    let clock = read_count(field, "the move-limit counter")?;
    Ok(if in_hand == [0, 0] { clock } else { 0 })
}

fn other_rules(feature: &str) -> Error {
    Error::invalid(format!("{feature} belongs to a variant that is not supported"))
}
