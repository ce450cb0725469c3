//! The board, with the state of the game beside it.

use super::series::Series;
use crate::notation::draw_board;
use crate::{Colour, Move, Point, Position};

const BOARD_WIDTH: usize = 28;

pub fn draw(series: &Series, colours: bool) -> String {
    let position = series.game.position();
    let at = |point| match series.closing {
        Some(step) if step.to == point => Some(position.turn()),
        Some(step) if step.from == Some(point) => None,
        _ => position.at(point),
    };
    let side = |colour| {
        let on_board = Point::all().filter(|&point| at(point) == Some(colour)).count();
        let is_placed = series.closing.is_some_and(|step| step.from.is_none()) && colour == position.turn();
        let in_hand = position.in_hand(colour) - u8::from(is_placed);
        let status = match in_hand {
            0 if on_board == 3 && position.rules().flying() => ", flying".to_owned(),
            0 => String::new(),
            _ => format!(", {in_hand} in hand"),
        };
        format!("{colour} ({}): {on_board} on the board{status}", series.name(colour))
    };
    let panel =
        [side(Colour::White), side(Colour::Black), String::new(), clock(position), repetition(series)];

    let latest = series.closing.or(series.game.moves().last().copied());
    let mut points = Point::all();
    let mut screen = String::new();
    for (row, line) in draw_board(position.rules().diagonals(), at).lines().enumerate() {
        for character in line.chars() {
            match matches!(character, 'W' | 'B' | '.').then(|| points.next()).flatten() {
                Some(point) if colours => screen += &paint(character, point, latest),
                _ => screen.push(character),
            }
        }
        if let Some(text) = panel.get(row).filter(|text| !text.is_empty()) {
            screen += &format!("{:gap$}{text}", "", gap = BOARD_WIDTH + 4 - line.len());
        }
        screen.push('\n');
    }
    screen
}

/// Gives each side its colour, and inverts the points that the latest move changed.
fn paint(character: char, point: Point, latest: Option<Move>) -> String {
    let colour = match character {
        'W' => "1;33",
        'B' => "1;36",
        _ => "0",
    };
    let changed = latest.is_some_and(|it| [it.from, Some(it.to), it.removes].contains(&Some(point)));
    format!("\x1b[{colour}{}m{character}\x1b[0m", if changed { ";7" } else { "" })
}

fn clock(position: Position) -> String {
    match position.rules().limit() {
        Some(limit) if position.in_hand(position.turn()) == 0 => {
            format!("Plies without a mill: {} of {limit}", position.clock())
        }
        _ => String::new(),
    }
}

fn repetition(series: &Series) -> String {
    let at_clock_zero = |position: &Position| position.with_clock(0).ok();
    let now = at_clock_zero(&series.game.position());
    match series.game.positions().iter().filter(|past| at_clock_zero(past) == now).count() {
        2 => "Second time in this position; a third draws".to_owned(),
        _ => String::new(),
    }
}
