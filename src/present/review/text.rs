//! A review as a table of moves.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::analysis::Review;
use crate::game::Position;
use crate::present::words::value_name;

const MISTAKE: Style = AnsiColor::Red.on_default().bold();

/// Writes the table, with the summary as its last line.
pub fn write_text(out: &mut impl Write, review: &Review) -> io::Result<()> {
    let start = review.record.game.positions()[0];
    if let Some(heading) = review.heading() {
        writeln!(out, "{heading}")?;
    }
    writeln!(out, "Rules: {}. Values are for the player who moves.", start.rules())?;
    if start != Position::start(start.rules()) {
        writeln!(out, "Start: {start}")?;
    }
    if !review.plies.is_empty() {
        writeln!(out, "\n Ply  {:<18}{:<9}After", "Move", "Before")?;
    }
    for ply in &review.plies {
        let marked = review.marked(ply);
        let (number, played) = marked.split_once(' ').unwrap_or_default();
        let before = value_name(ply.before);
        let after = value_name(ply.after);
        let comment = review.comment(ply).unwrap_or_default();
        let row = format!("{:>4}  {number:<5} {played:<12}{before:<9}{after:<9}{comment}", ply.number);
        let style = if ply.is_mistake() { MISTAKE } else { Style::new() };
        writeln!(out, "{style}{}{style:#}", row.trim_end())?;
    }
    writeln!(out, "\n{}", review.summary())
}
