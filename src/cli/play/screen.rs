//! The board, with the state of the game beside it.

use anstyle::{AnsiColor, Style};

use super::series::Series;
use crate::game::{Colour, Game, Move, Point};
use crate::notation::draw_board;
use crate::present::phrases::capitalised;
use crate::present::words;

/// Where the panel starts.
const PANEL_COLUMN: usize = 32;

pub fn draw(series: &Series) -> String {
    let turn = series.turn();
    let game = series.game();
    let panel = [
        side(series, Colour::White),
        side(series, Colour::Black),
        String::new(),
        clock(game),
        repetition(game),
        words::bans(turn).map(|bans| capitalised(&bans)).unwrap_or_default(),
    ];
    let latest = series.closing_step().or(game.moves().last().copied());

    let mut points = Point::all();
    let mut screen = String::new();
    for (row, line) in draw_board(turn.rules().diagonals(), |point| turn.at(point)).lines().enumerate() {
        for character in line.chars() {
            let point = if matches!(character, 'W' | 'B' | '.') { points.next() } else { None };
            match point {
                Some(point) => screen += &paint(character, point, latest),
                None => screen.push(character),
            }
        }
        if let Some(text) = panel.get(row).filter(|text| !text.is_empty()) {
            screen += &format!("{:gap$}{text}", "", gap = PANEL_COLUMN - line.len());
        }
        screen.push('\n');
    }
    screen
}

fn side(series: &Series, colour: Colour) -> String {
    let turn = series.turn();
    let on_board = turn.on_board(colour);
    let in_hand = turn.in_hand(colour);
    let mut text = format!("{colour} ({}): {on_board} on the board", series.name(colour));
    if in_hand > 0 {
        text += &format!(", {in_hand} in hand");
    }
    if turn.ending().is_none() && on_board > 0 && turn.rules().flies(on_board, in_hand) {
        text += ", flying";
    }
    text
}

/// Gives each side its colour, and inverts the points that the latest move changed.
fn paint(character: char, point: Point, latest: Option<Move>) -> String {
    let style = match character {
        'W' => AnsiColor::Yellow.on_default().bold(),
        'B' => AnsiColor::Cyan.on_default().bold(),
        _ => Style::new(),
    };
    let changes = |played: Move| {
        played.from() == Some(point)
            || played.to() == point
            || played.removals().any(|removed| removed == point)
    };
    let style = if latest.is_some_and(changes) { style.invert() } else { style };
    format!("{style}{character}{style:#}")
}

fn clock(game: &Game) -> String {
    let position = game.position();
    let Some(limit) = position.limit().filter(|_| position.is_cyclic()) else { return String::new() };
    let reset = if position.table().in_hand() > 0 { "a mill or a placement" } else { "a mill" };
    format!("Plies without {reset}: {} of {limit}", position.clock())
}

fn repetition(game: &Game) -> String {
    match game.occurrences(game.position()).count() {
        2 => "Second time in this position; a third draws".to_owned(),
        _ => String::new(),
    }
}
