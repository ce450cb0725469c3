//! A review as an SVG picture of the value over the game: up for White, down for Black.

use super::{Ply, Review, for_white};
use crate::game::Value;
use crate::notation::wrap;

const WIDTH: f64 = 800.0;
const LEFT: f64 = 96.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 52.0;
const BOTTOM: f64 = 212.0;
const LINE_HEIGHT: f64 = 19.0;
/// Characters that fit across the picture, in the summary's type and in the heading's.
const SUMMARY_WIDTH: usize = 100;
const HEADING_WIDTH: usize = 70;
const MISTAKE: &str = "#c62828";

/// Each position is a band of equal width, so ply `n` is played where band `n` begins.
struct Plot<'a> {
    review: &'a Review,
    values: Vec<Option<Value>>,
}

impl Review {
    /// A picture that stands alone, with the heading above it and the summary below.
    pub fn plot(&self) -> String {
        let plot = Plot { review: self, values: self.values_for_white() };
        let heading = self.heading().unwrap_or_else(|| "The value after each ply".to_owned());
        let cut = if heading.chars().count() > HEADING_WIDTH { "..." } else { "" };
        let heading = escape(&heading.chars().take(HEADING_WIDTH).chain(cut.chars()).collect::<String>());
        let mut caption = wrap(&self.summary(), SUMMARY_WIDTH);
        caption.push(format!("Rules: {}.", self.record.game.position().rules()));
        let caption_top = BOTTOM + 52.0;
        let height = caption_top + LINE_HEIGHT * caption.len() as f64;
        let caption = caption.iter().enumerate().map(|(row, line)| {
            format!(r#"<text x="24" y="{}">{}</text>"#, caption_top + LINE_HEIGHT * row as f64, escape(line))
        });
        let frame = [
            format!(
                r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img" font-family="sans-serif" font-size="13" fill="#222">"##
            ),
            format!("<title>{heading}</title>"),
            format!(r##"<rect width="{WIDTH}" height="{height}" fill="#fff"/>"##),
            format!(r#"<text x="24" y="32" font-size="16" font-weight="bold">{heading}</text>"#),
        ];
        let parts =
            frame.into_iter().chain(plot.axes()).chain(plot.curve()).chain(plot.mistakes()).chain(caption);
        parts.chain(["</svg>\n".to_owned()]).collect::<Vec<_>>().join("\n")
    }
}

impl Plot<'_> {
    fn x(&self, ply: usize) -> f64 {
        (10.0 * (LEFT + (RIGHT - LEFT) * ply as f64 / self.values.len() as f64)).round() / 10.0
    }

    fn axes(&self) -> Vec<String> {
        let (width, height) = (RIGHT - LEFT, BOTTOM - TOP);
        let mut parts = vec![format!(
            r##"<rect x="{LEFT}" y="{TOP}" width="{width}" height="{height}" fill="#e6d9bf"/>"##
        )];
        for (value, label) in [(Value::Win, "White wins"), (Value::Draw, "Draw"), (Value::Loss, "Black wins")]
        {
            parts.push(format!(
                r#"<text x="{}" y="{}" text-anchor="end">{label}</text>"#,
                LEFT - 8.0,
                y(value) + 4.0
            ));
        }
        parts.push(format!(r##"<path d="M{LEFT} {}H{RIGHT}" stroke="#b3a384"/>"##, y(Value::Draw)));
        let labels = BOTTOM + 20.0;
        parts.push(format!(r#"<text x="{}" y="{labels}" text-anchor="end">Ply</text>"#, LEFT - 8.0));
        let steps = [1, 2, 5, 10, 20, 50, 100, 200, 500];
        let step = steps.into_iter().find(|step| self.values.len() <= 14 * step).unwrap_or(1000);
        for ply in (step..self.values.len()).step_by(step) {
            let x = self.x(ply);
            parts.push(format!(r##"<path d="M{x} {BOTTOM}v5" stroke="#222"/>"##));
            parts.push(format!(r#"<text x="{x}" y="{labels}" text-anchor="middle">{ply}</text>"#));
        }
        parts
    }

    fn curve(&self) -> Vec<String> {
        let (mut parts, mut line) = (Vec::new(), String::new());
        let (mut first, mut pen) = (0, 'M');
        for run in self.values.chunk_by(|left, right| left == right) {
            let (left, right, draw) = (self.x(first), self.x(first + run.len()), y(Value::Draw));
            first += run.len();
            let Some(value) = run[0] else {
                parts.push(format!(r##"<path d="M{left} {TOP}H{right}V{BOTTOM}H{left}z" fill="#e4e4e4"/>"##));
                if right - left > 70.0 {
                    let (x, y) = ((left + right) / 2.0, draw + 4.0);
                    parts.push(format!(
                        r##"<text x="{x:.1}" y="{y}" text-anchor="middle" fill="#555">unknown</text>"##
                    ));
                }
                pen = 'M';
                continue;
            };
            if value != Value::Draw {
                let fill = if value == Value::Win { "#fff" } else { "#3a3a3a" };
                parts.push(format!(
                    r#"<path d="M{left} {draw}V{}H{right}V{draw}z" fill="{fill}"/>"#,
                    y(value)
                ));
            }
            line.push_str(&format!("{pen}{left} {}H{right}", y(value)));
            pen = 'L';
        }
        parts.push(format!(r##"<path d="{line}" fill="none" stroke="#222" stroke-width="2"/>"##));
        parts
    }

    /// A dot on each mistake. The deciding one is larger, and named in the nearer margin.
    fn mistakes(&self) -> Vec<String> {
        let deciding = self.review.deciding_mistake();
        let name =
            |ply: &Ply| self.review.numbered(ply, ply.played) + ply.fault.map_or("", super::Fault::mark);
        let level = |ply: &Ply, value: Option<Value>| y(for_white(value.unwrap_or(Value::Draw), ply.mover));
        let dots = self.review.plies.iter().filter(|ply| ply.is_mistake()).map(|ply| {
            let radius = if deciding.is_some_and(|deciding| deciding.number == ply.number) { 7 } else { 4 };
            let (x, y) = (self.x(ply.number), (level(ply, ply.before) + level(ply, ply.after)) / 2.0);
            format!(
                r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="{MISTAKE}" stroke="#fff"><title>{}</title></circle>"##,
                name(ply)
            )
        });
        let label = deciding.map(|ply| {
            let is_high = level(ply, ply.before) + level(ply, ply.after) < TOP + BOTTOM;
            let (x, y) = (
                self.x(ply.number).clamp(LEFT + 70.0, RIGHT - 70.0),
                if is_high { TOP + 18.0 } else { BOTTOM - 9.0 },
            );
            format!(
                r#"<text x="{x}" y="{y}" text-anchor="middle" font-weight="bold" fill="{MISTAKE}">{}</text>"#,
                name(ply)
            )
        });
        dots.chain(label).collect()
    }
}

/// The height of a value for White, leaving a margin for the deciding mistake's name.
fn y(value: Value) -> f64 {
    match value {
        Value::Win => TOP + 28.0,
        Value::Draw => (TOP + BOTTOM) / 2.0,
        Value::Loss => BOTTOM - 28.0,
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
