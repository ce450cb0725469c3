//! A picture of a position, with no value in it.

use super::board::{self, PIECE_RADIUS, Pixel};
use super::{LOSS, Picture};
use crate::game::{Game, Turn};
use crate::present::{words, wrap};

pub const BOARD_WIDTH: i32 = 560;
pub const ROW_HEIGHT: i32 = 19;
const BOARD_BOTTOM: i32 = 608;

impl Game {
    /// A picture of the position now, which says who is to move or how the game has ended.
    pub fn to_svg(&self) -> String {
        question(&self.clone().into())
    }
}

/// The position alone, which gives nothing away.
pub fn question(turn: &Turn) -> String {
    let caption = match turn.ending() {
        Some(ending) => format!("The game is over; {}", words::result(ending, turn.mover())),
        None => words::turn(turn),
    };
    let (heading, details) = caption.split_once("; ").unwrap_or((&caption, ""));
    let mut picture = Picture::new();
    picture.heading(heading);
    picture.text(24, 54, "", details);
    draw_turn(&mut picture, turn);
    let height = draw_footer(&mut picture, wrap(&format!("{turn} ({})", turn.rules()), 70));
    picture.finish(heading, BOARD_WIDTH + 16, height)
}

/// The board, with each banned step as a broken line to a barred ring.
pub fn draw_turn(picture: &mut Picture, turn: &Turn) {
    const RADIUS: i32 = 17;
    board::draw(picture, turn.rules().diagonals(), |point| turn.at(point));
    for step in turn.banned_steps() {
        let Some(from) = step.from().map(Pixel::of) else { continue };
        let to @ Pixel { x, y } = Pixel::of(step.to());
        let line = format!("M{}L{}", from.towards(to, PIECE_RADIUS), to.towards(from, RADIUS));
        picture.add(format_args!(r#"<g fill="none" stroke="{LOSS}" stroke-width="3">"#));
        picture.add(format_args!("<title>{step} is banned</title>"));
        picture.add(format_args!(r#"<path d="{line}" stroke-dasharray="5 4"/>"#));
        picture.add(format_args!(r#"<circle cx="{x}" cy="{y}" r="{RADIUS}"/>"#));
        picture.add(format_args!(r#"<path d="M{to}m-12-12l24 24"/></g>"#));
    }
}

/// Writes below the board, and gives the height of the picture.
pub fn draw_footer(picture: &mut Picture, rows: Vec<String>) -> i32 {
    let mut y = BOARD_BOTTOM + ROW_HEIGHT;
    for row in rows {
        picture.text(24, y, "", &row);
        y += ROW_HEIGHT;
    }
    y
}
