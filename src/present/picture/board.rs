//! The board with its pieces.

use super::{INK, Picture};
use crate::game::{Colour, Point};

/// From one file or rank to the next.
const STEP: i32 = 72;
const A7: Pixel = Pixel { x: 72, y: 112 };
const MARGIN: i32 = STEP / 2;
const WOOD: &str = "#ead9b5";
const LINE: &str = "#6b5b45";

pub const PIECE_RADIUS: i32 = 21;

/// The part of a picture that the board and its labels take, as a `viewBox`.
pub const VIEW_BOX: &str = "8 72 536 536";

/// The board's lines, in files and ranks from `a7`.
const RINGS_AND_SPOKES: &str = "M0 0H6V6H0ZM1 1H5V5H1ZM2 2H4V4H2ZM3 0V2M3 4V6M0 3H2M4 3H6";
const DIAGONALS: &str = "M0 0L2 2M6 0L4 2M0 6L2 4M6 6L4 4";

/// A place in the picture. It is displayed as a path wants it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pixel {
    pub x: i32,
    pub y: i32,
}

impl Pixel {
    pub fn of(point: Point) -> Pixel {
        let name = point.name().as_bytes();
        Pixel { x: A7.x + STEP * i32::from(name[0] - b'a'), y: A7.y + STEP * i32::from(b'7' - name[1]) }
    }

    /// The pixel at `distance` from this one in the direction of another.
    pub fn towards(self, other: Pixel, distance: i32) -> Pixel {
        let across = f64::from(other.x - self.x);
        let down = f64::from(other.y - self.y);
        let scale = f64::from(distance) / across.hypot(down);
        Pixel { x: self.x + (across * scale).round() as i32, y: self.y + (down * scale).round() as i32 }
    }
}

impl std::fmt::Display for Pixel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

pub fn draw(picture: &mut Picture, diagonals: bool, at: impl Fn(Point) -> Option<Colour>) {
    let left = A7.x - MARGIN;
    let top = A7.y - MARGIN;
    let side = 7 * STEP;
    picture.add(format_args!(
        r#"<rect x="{left}" y="{top}" width="{side}" height="{side}" rx="10" fill="{WOOD}"/>"#
    ));

    let diagonals = if diagonals { DIAGONALS } else { "" };
    let placed = format!(r#"transform="translate({A7}) scale({STEP})""#);
    picture.add(format_args!(
        r#"<path d="{RINGS_AND_SPOKES}{diagonals}" {placed} fill="none" stroke="{LINE}" stroke-width="0.04"/>"#
    ));

    let centred = r#" text-anchor="middle""#;
    for (index, file) in (0..).zip('a'..='g') {
        picture.text(A7.x + STEP * index, top + side + 20, centred, &file.to_string());
        picture.text(left - 14, A7.y + STEP * index + 5, centred, &(7 - index).to_string());
    }
    for point in Point::all() {
        let (radius, fill) = match at(point) {
            Some(Colour::White) => (PIECE_RADIUS, "#ffffff"),
            Some(Colour::Black) => (PIECE_RADIUS, INK),
            None => (5, LINE),
        };
        let Pixel { x, y } = Pixel::of(point);
        picture.add(format_args!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{INK}" stroke-width="1.5"/>"#
        ));
    }
}
