//! A review as a picture of the value over the game: up for White, down for Black.

use crate::analysis::{Review, ReviewedMove};
use crate::game::Value;
use crate::notation::shorten;
use crate::present::picture::{INK, LOSS, Picture};
use crate::present::wrap;

const WIDTH: f64 = 800.0;
const LEFT: f64 = 96.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 52.0;
const BOTTOM: f64 = 212.0;
const MIDDLE: f64 = (TOP + BOTTOM) / 2.0;
const LINE_HEIGHT: f64 = 19.0;

/// About the width of a short label, and half that of the longest.
const LABEL_WIDTH: f64 = 70.0;
const MOST_TICKS: usize = 14;

/// Characters that fit across the picture, in the summary's type and in the heading's.
const SUMMARY_WIDTH: usize = 100;
const HEADING_WIDTH: usize = 70;

const CENTRED: &str = r#" text-anchor="middle""#;
const FLUSH_RIGHT: &str = r#" text-anchor="end""#;

/// Each position is a band of equal width, so ply `n` is played where band `n` begins.
struct Plot<'a> {
    review: &'a Review,
    /// For White.
    values: Vec<Option<Value>>,
    picture: Picture,
}

/// The picture as SVG, with the heading above it and the summary below.
pub fn plot(review: &Review) -> String {
    let mut plot = Plot { review, values: review.values_for_white(), picture: Picture::new() };
    let heading = shorten(review.heading().as_deref().unwrap_or("The value after each ply"), HEADING_WIDTH);
    plot.picture.heading(&heading);
    plot.draw_axes();
    plot.draw_curve();
    plot.draw_mistakes();

    let mut caption = wrap(&review.summary_for_file(), SUMMARY_WIDTH);
    caption.extend(wrap(&format!("Rules: {}.", review.rules()), SUMMARY_WIDTH));
    let mut y = BOTTOM + 52.0;
    for line in caption {
        plot.picture.text(24, y, "", &line);
        y += LINE_HEIGHT;
    }
    plot.picture.finish(&heading, WIDTH, y)
}

impl Plot<'_> {
    /// To a tenth of a pixel.
    fn x(&self, ply: usize) -> f64 {
        (10.0 * (LEFT + (RIGHT - LEFT) * ply as f64 / self.values.len() as f64)).round() / 10.0
    }

    fn draw_axes(&mut self) {
        self.picture
            .add(format_args!(r##"<path d="M{LEFT} {TOP}H{RIGHT}V{BOTTOM}H{LEFT}z" fill="#e6d9bf"/>"##));
        self.picture.add(format_args!(r##"<path d="M{LEFT} {MIDDLE}H{RIGHT}" stroke="#b3a384"/>"##));
        for (value, label) in [(Value::Win, "White wins"), (Value::Draw, "Draw"), (Value::Loss, "Black wins")]
        {
            self.picture.text(LEFT - 8.0, y(value) + 4.0, FLUSH_RIGHT, label);
        }

        let baseline = BOTTOM + 20.0;
        self.picture.text(LEFT - 8.0, baseline, FLUSH_RIGHT, "Ply");
        let steps = [1, 2, 5, 10, 20, 50, 100, 200, 500];
        let step = steps.into_iter().find(|step| self.values.len() <= MOST_TICKS * step).unwrap_or(1000);
        for ply in (step..self.values.len()).step_by(step) {
            let x = self.x(ply);
            self.picture.add(format_args!(r#"<path d="M{x} {BOTTOM}v5" stroke="{INK}"/>"#));
            self.picture.text(x, baseline, CENTRED, &ply.to_string());
        }
    }

    fn draw_curve(&mut self) {
        let mut curve = String::new();
        let mut pen = 'M';
        let mut first = 0;
        for run in self.values.chunk_by(|left, right| left == right) {
            let left = self.x(first);
            first += run.len();
            let right = self.x(first);
            let Some(value) = run[0] else {
                draw_unknown(&mut self.picture, left, right);
                pen = 'M';
                continue;
            };
            let level = y(value);
            if value != Value::Draw {
                let fill = if value == Value::Win { "#fff" } else { "#3a3a3a" };
                self.picture.add(format_args!(
                    r#"<path d="M{left} {MIDDLE}V{level}H{right}V{MIDDLE}z" fill="{fill}"/>"#
                ));
            }
            curve += &format!("{pen}{left} {level}H{right}");
            pen = 'L';
        }
        self.picture.add(format_args!(r#"<path d="{curve}" fill="none" stroke="{INK}" stroke-width="2"/>"#));
    }

    /// A dot on each mistake. The deciding one is larger, and named in the nearer margin.
    fn draw_mistakes(&mut self) {
        let deciding = self.review.deciding_mistake();
        for ply in self.review.plies.iter().filter(|ply| ply.is_mistake()) {
            let radius = if deciding.is_some_and(|deciding| deciding.number == ply.number) { 7 } else { 4 };
            let centre = format!(r#"cx="{}" cy="{}""#, self.x(ply.number), self.middle_of_step(ply));
            let name = self.review.marked(ply);
            self.picture.add(format_args!(
                r##"<circle {centre} r="{radius}" fill="{LOSS}" stroke="#fff"><title>{name}</title></circle>"##
            ));
        }
        let Some(ply) = deciding else { return };
        let x = self.x(ply.number).clamp(LEFT + LABEL_WIDTH, RIGHT - LABEL_WIDTH);
        let y = if self.middle_of_step(ply) < MIDDLE { TOP + 18.0 } else { BOTTOM - 9.0 };
        let style = format!(r#"{CENTRED} font-weight="bold" fill="{LOSS}""#);
        self.picture.text(x, y, &style, &self.review.marked(ply));
    }

    /// The height halfway between the values before and after a ply.
    fn middle_of_step(&self, ply: &ReviewedMove) -> f64 {
        let level = |plies: usize| self.values[plies].map_or(MIDDLE, y);
        (level(ply.number - 1) + level(ply.number)) / 2.0
    }
}

fn draw_unknown(picture: &mut Picture, left: f64, right: f64) {
    picture.add(format_args!(r##"<path d="M{left} {TOP}H{right}V{BOTTOM}H{left}z" fill="#e4e4e4"/>"##));
    if right - left > LABEL_WIDTH {
        picture.text(((left + right) / 2.0).round(), MIDDLE + 4.0, CENTRED, "unknown");
    }
}

/// The height of a value for White, leaving a margin for the deciding mistake's name.
fn y(value: Value) -> f64 {
    match value {
        Value::Win => TOP + 28.0,
        Value::Draw => MIDDLE,
        Value::Loss => BOTTOM - 28.0,
    }
}
