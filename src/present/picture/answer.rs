//! A picture of an answer: the board with a mark for each move, and the ranking beside it.

use std::collections::HashSet;

use super::board::{PIECE_RADIUS, Pixel};
use super::position::{BOARD_WIDTH, ROW_HEIGHT, draw_footer, draw_turn};
use super::{DRAW, INK, LOSS, Picture, WIN};
use crate::analysis::{Answer, Choice};
use crate::game::{Action, Move, Turn, Value};
use crate::present::{words, wrap};

const MARK_RADIUS: i32 = 12;
const ARROW_HEAD: i32 = 16;
const LEAST_WIDTH: i32 = 820;
const LIST_TOP: i32 = 88;
const ROWS: usize = 27;
const CHARACTER_WIDTH: i32 = 8;
const BEST: &str = "#1f5fbf";

pub fn answer(answer: &Answer) -> String {
    let turn = &answer.turn;
    let choices = answer.choices.as_deref().unwrap_or_default();
    let verdict = words::verdict(answer);
    let mut picture = Picture::new();
    picture.heading(&verdict);
    picture.text(24, 54, "", &words::turn(turn));
    draw_turn(&mut picture, turn);
    draw_marks(&mut picture, turn, choices);

    let mut width = BOARD_WIDTH;
    for column in choices.chunks(ROWS) {
        width = draw_column(&mut picture, turn, column, width);
    }
    let notes = words::notes(answer).into_iter().map(|note| note.text);
    let footer = notes.chain([format!("{turn} ({})", turn.rules())]).flat_map(|text| wrap(&text, 100));
    let height = draw_footer(&mut picture, footer.collect());
    picture.finish(&verdict, width.max(LEAST_WIDTH), height)
}

/// Marks each slide on its line, and each placement, flight or owed removal on its point. Where
/// moves share a mark, it is the best one's.
fn draw_marks(picture: &mut Picture, turn: &Turn, choices: &[Choice<Action>]) {
    let Some(best) = choices.first() else { return };
    let flies = turn.game().is_some_and(|game| game.position().flies());
    if let Action::Move(played) = best.played {
        draw_best_move(picture, played, if flies { MARK_RADIUS + 5 } else { 4 });
    }
    let mut taken = HashSet::new();
    for choice in choices {
        let pixel = match choice.played {
            Action::Move(step)
                if let Some(from) = step.from()
                    && !flies =>
            {
                Pixel::of(from).towards(Pixel::of(step.to()), PIECE_RADIUS + MARK_RADIUS + 4)
            }
            Action::Move(step) => Pixel::of(step.to()),
            Action::Removal(point) => Pixel::of(point),
        };
        if taken.insert(pixel) {
            draw_mark(
                picture,
                pixel,
                choice.value(),
                if choice.played == best.played { BEST } else { "#ffffff" },
            );
        }
    }
}

fn draw_mark(picture: &mut Picture, Pixel { x, y }: Pixel, value: Value, outline: &str) {
    let fill = colour(value);
    picture.add(format_args!(
        r#"<circle cx="{x}" cy="{y}" r="{MARK_RADIUS}" fill="{fill}" stroke="{outline}" stroke-width="2.5"/>"#
    ));
    let style = r##" text-anchor="middle" font-weight="bold" fill="#ffffff""##;
    picture.text(x, y + 5, style, &value.name()[..1].to_uppercase());
}

/// An arrow that stops `gap` short of the destination, and a cross on each piece that is removed.
fn draw_best_move(picture: &mut Picture, played: Move, gap: i32) {
    let to = Pixel::of(played.to());
    if let Some(from) = played.from().map(Pixel::of) {
        let start = from.towards(to, PIECE_RADIUS);
        let tip = to.towards(from, gap);
        let base = to.towards(from, gap + ARROW_HEAD);
        // At a right angle to the arrow.
        let across = Pixel { x: (tip.y - base.y) * 5 / 8, y: (base.x - tip.x) * 5 / 8 };
        let left = Pixel { x: base.x + across.x, y: base.y + across.y };
        let right = Pixel { x: base.x - across.x, y: base.y - across.y };
        picture.add(format_args!(r#"<path d="M{start}L{base}" stroke="{BEST}" stroke-width="6"/>"#));
        picture.add(format_args!(r#"<path d="M{tip}L{left}L{right}Z" fill="{BEST}"/>"#));
    }
    for removed in played.removals().map(Pixel::of) {
        picture.add(format_args!(
            r##"<path d="M{removed}m-11-11l22 22m0-22l-22 22" stroke="#4d94ff" stroke-width="5"/>"##
        ));
    }
}

/// Lists some moves with their values and reasons, from `left`. Gives where the list ends.
fn draw_column(picture: &mut Picture, turn: &Turn, choices: &[Choice<Action>], left: i32) -> i32 {
    let cells = |choice: &Choice<Action>| {
        let reason = words::reason(turn, choice).unwrap_or_default();
        [choice.played.to_string(), words::short_verdict(turn, choice), reason]
    };
    let rows: Vec<[String; 3]> = choices.iter().map(cells).collect();
    let longest = |cell: usize| rows.iter().map(|row| row[cell].len() as i32).max().unwrap_or(0);
    let widths = [0, 1, 2].map(|cell| longest(cell) * CHARACTER_WIDTH + 12);

    for ((index, row), choice) in (0..).zip(&rows).zip(choices) {
        let fills = [INK, colour(choice.value()), INK];
        let mut x = left;
        for (cell, text) in row.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            picture.text(x, LIST_TOP + ROW_HEIGHT * index, &format!(r#" fill="{}""#, fills[cell]), text);
            x += widths[cell];
        }
    }
    left + widths.iter().sum::<i32>()
}

fn colour(value: Value) -> &'static str {
    match value {
        Value::Win => WIN,
        Value::Draw => DRAW,
        Value::Loss => LOSS,
    }
}
