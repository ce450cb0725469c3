//! A picture of an answer: the board with a mark for each move, and the ranking beside it.
//!
//! All its text is made here from points and numbers, so none needs escaping.

use std::collections::HashSet;
use std::io::{self, Write};

use crate::analysis::Choice;
use crate::notation::wrap;
use crate::reply::{Answer, Play, Question, words};
use crate::{Colour, Move, Point, Value};

/// From one file or rank to the next.
const STEP: i32 = 72;
/// Where `a7` is.
const ORIGIN: (i32, i32) = (72, 112);
const PIECE_RADIUS: i32 = 21;
const MARK_RADIUS: i32 = 12;
const BOARD_WIDTH: i32 = 560;
const BOARD_BOTTOM: i32 = 608;
const ROW_HEIGHT: i32 = 19;
const ROWS: usize = 27;
const CHARACTER_WIDTH: i32 = 8;
const INK: &str = "#2b2620";
const BEST: &str = "#1f5fbf";

/// The board's lines, in files and ranks from `a7`.
const RINGS_AND_SPOKES: &str = "M0 0H6V6H0ZM1 1H5V5H1ZM2 2H4V4H2ZM3 0V2M3 4V6M0 3H2M4 3H6";
const DIAGONALS: &str = "M0 0L2 2M6 0L4 2M0 6L2 4M6 6L4 4";

pub fn write(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    let choices = answer.choices.as_deref().unwrap_or_default();
    let columns: Vec<_> =
        choices.chunks(ROWS).map(|choices| Column::new(&answer.question, choices)).collect();
    let width = (BOARD_WIDTH + columns.iter().map(Column::width).sum::<i32>()).max(820);
    let notes = words::notes(answer).into_iter().flat_map(|note| wrap(&note.text, 100));
    let footer: Vec<_> = notes.chain([format!("{} ({})", answer.question, answer.rules)]).collect();
    let height = BOARD_BOTTOM + ROW_HEIGHT * (footer.len() as i32 + 1);
    let verdict = words::verdict(answer);

    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="13" fill="{INK}">
<title>{verdict}</title>
<rect width="{width}" height="{height}" fill="#fdfbf7"/>
<text x="24" y="32" font-size="16" font-weight="bold">{verdict}</text>
<text x="24" y="54">{}</text>"##,
        words::turn(answer)
    )?;
    write_board(out, answer)?;
    write_marks(out, answer, choices)?;
    let mut left = BOARD_WIDTH;
    for column in &columns {
        column.write(out, left)?;
        left += column.width();
    }
    for (row, text) in (1..).zip(&footer) {
        writeln!(out, r#"<text x="24" y="{}">{text}</text>"#, BOARD_BOTTOM + ROW_HEIGHT * row)?;
    }
    writeln!(out, "</svg>")
}

fn write_board(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    let (left, top, side) = (ORIGIN.0 - 36, ORIGIN.1 - 36, 7 * STEP);
    writeln!(out, r##"<rect x="{left}" y="{top}" width="{side}" height="{side}" rx="10" fill="#ead9b5"/>"##)?;
    let diagonals = if answer.rules.diagonals() { DIAGONALS } else { "" };
    writeln!(
        out,
        r##"<path d="{RINGS_AND_SPOKES}{diagonals}" transform="translate({} {}) scale({STEP})" fill="none" stroke="#6b5b45" stroke-width="0.04"/>"##,
        ORIGIN.0, ORIGIN.1
    )?;
    for (index, file) in (0..).zip('a'..='g') {
        let (x, y) = (ORIGIN.0 + STEP * index, ORIGIN.1 + STEP * index);
        writeln!(out, r#"<text x="{x}" y="{}" text-anchor="middle">{file}</text>"#, top + side + 18)?;
        writeln!(out, r#"<text x="{}" y="{}" text-anchor="middle">{}</text>"#, left - 14, y + 5, 7 - index)?;
    }
    for point in Point::all() {
        let (radius, fill) = match answer.question.at(point) {
            Some(Colour::White) => (PIECE_RADIUS, "#ffffff"),
            Some(Colour::Black) => (PIECE_RADIUS, INK),
            None => (5, "#6b5b45"),
        };
        let (x, y) = centre(point);
        writeln!(
            out,
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{INK}" stroke-width="1.5"/>"#
        )?;
    }
    Ok(())
}

/// Marks each slide on its line, and each placement, flight or owed removal on its point. Where
/// moves share a mark, it is the best one's.
fn write_marks(out: &mut impl Write, answer: &Answer, choices: &[Choice<Play>]) -> io::Result<()> {
    let flies = answer.rules.flying() && answer.question.pieces(answer.question.turn()) == 3;
    let place_of_mark = |played| match played {
        Play::Move(Move { from: Some(from), to, .. }) if !flies => towards(from, to, PIECE_RADIUS + 16),
        Play::Move(Move { to: point, .. }) | Play::Removal(point) => centre(point),
    };
    let Some(best) = choices.first() else { return Ok(()) };
    if let Play::Move(played) = best.played {
        write_best_move(out, played, if flies { MARK_RADIUS + 5 } else { 4 })?;
    }
    let mut taken = HashSet::new();
    for choice in choices {
        let (x, y) = place_of_mark(choice.played);
        if taken.insert((x, y)) {
            let value = choice.judgement.verdict.value;
            let outline = if choice.played == best.played { BEST } else { "#ffffff" };
            writeln!(
                out,
                r##"<circle cx="{x}" cy="{y}" r="{MARK_RADIUS}" fill="{}" stroke="{outline}" stroke-width="2.5"/>
<text x="{x}" y="{}" text-anchor="middle" font-weight="bold" fill="#ffffff">{}</text>"##,
                colour(value),
                y + 5,
                value.to_string()[..1].to_uppercase()
            )?;
        }
    }
    Ok(())
}

/// An arrow that stops `gap` short of the destination, and a cross on the piece that is removed.
fn write_best_move(out: &mut impl Write, played: Move, gap: i32) -> io::Result<()> {
    if let Some(from) = played.from {
        let (start, tip) = (towards(from, played.to, PIECE_RADIUS), towards(played.to, from, gap));
        let base = towards(played.to, from, gap + 16);
        let across = ((tip.1 - base.1) * 5 / 8, (base.0 - tip.0) * 5 / 8);
        let [start, base, tip, left, right] = [
            start,
            base,
            tip,
            (base.0 + across.0, base.1 + across.1),
            (base.0 - across.0, base.1 - across.1),
        ]
        .map(|(x, y)| format!("{x} {y}"));
        writeln!(out, r#"<path d="M{start}L{base}" stroke="{BEST}" stroke-width="6"/>"#)?;
        writeln!(out, r#"<path d="M{tip}L{left}L{right}Z" fill="{BEST}"/>"#)?;
    }
    let Some((x, y)) = played.removes.map(centre) else { return Ok(()) };
    writeln!(out, r##"<path d="M{x} {y}m-11-11l22 22m0-22l-22 22" stroke="#4d94ff" stroke-width="5"/>"##)
}

/// A part of the list of moves.
struct Column {
    /// Each move with its value in words and its reason.
    rows: Vec<([String; 3], Value)>,
    cell_widths: [i32; 3],
}

impl Column {
    fn new(question: &Question, choices: &[Choice<Play>]) -> Column {
        let row = |choice: &Choice<Play>| {
            let reason = words::reason(question, choice).unwrap_or_default();
            let cells = [choice.played.to_string(), words::short_verdict(question, choice), reason];
            (cells, choice.judgement.verdict.value)
        };
        let rows: Vec<_> = choices.iter().map(row).collect();
        let longest = |cell: usize| rows.iter().map(|(cells, _)| cells[cell].len() as i32).max().unwrap_or(0);
        Column { cell_widths: [0, 1, 2].map(|cell| longest(cell) * CHARACTER_WIDTH + 12), rows }
    }

    fn width(&self) -> i32 {
        self.cell_widths.iter().sum()
    }

    fn write(&self, out: &mut impl Write, left: i32) -> io::Result<()> {
        for (index, (cells, value)) in (0..).zip(&self.rows) {
            let (mut x, y) = (left, ORIGIN.1 - 24 + ROW_HEIGHT * index);
            for ((text, width), fill) in cells.iter().zip(self.cell_widths).zip([INK, colour(*value), INK]) {
                if !text.is_empty() {
                    writeln!(out, r#"<text x="{x}" y="{y}" fill="{fill}">{text}</text>"#)?;
                }
                x += width;
            }
        }
        Ok(())
    }
}

fn colour(value: Value) -> &'static str {
    match value {
        Value::Win => "#1b7f3b",
        Value::Draw => "#666c75",
        Value::Loss => "#c0302a",
    }
}

fn centre(point: Point) -> (i32, i32) {
    let name = point.to_string().into_bytes();
    (ORIGIN.0 + STEP * i32::from(name[0] - b'a'), ORIGIN.1 + STEP * i32::from(b'7' - name[1]))
}

/// The spot at `distance` from one point in the direction of another.
fn towards(from: Point, to: Point, distance: i32) -> (i32, i32) {
    let ((x, y), (to_x, to_y)) = (centre(from), centre(to));
    let (across, down) = (f64::from(to_x - x), f64::from(to_y - y));
    let scale = f64::from(distance) / across.hypot(down);
    (x + (across * scale).round() as i32, y + (down * scale).round() as i32)
}
