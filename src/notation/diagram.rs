//! The board as text.

use crate::game::{Colour, Point};

/// Each `o` is a point, in reading order.
const BOARD: &str = r"7  o-----------o-----------o
   | \         |         / |
6  |   o-------o-------o   |
   |   | \     |     / |   |
5  |   |   o---o---o   |   |
   |   |   |       |   |   |
4  o---o---o       o---o---o
   |   |   |       |   |   |
3  |   |   o---o---o   |   |
   |   | /     |     \ |   |
2  |   o-------o-------o   |
   | /         |         \ |
1  o-----------o-----------o
   a   b   c   d   e   f   g
";

/// Draws the board with `W`, `B` and `.` on its points. Every line ends in a newline.
pub fn draw_board(diagonals: bool, at: impl Fn(Point) -> Option<Colour>) -> String {
    let mut letters = Point::all().map(|point| Colour::letter_of(at(point)));
    let draw = |character| match character {
        'o' => letters.next(),
        '/' | '\\' if !diagonals => Some(' '),
        _ => Some(character),
    };
    BOARD.chars().filter_map(draw).collect()
}
