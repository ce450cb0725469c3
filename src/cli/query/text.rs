//! An answer for the terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::analysis::{Answer, BestLine};
use crate::game::Value;
use crate::notation::draw_board;
use crate::present::phrases::spaced;
use crate::present::{words, wrap};

const WIDTH: usize = 80;

pub fn write(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    let turn = &answer.turn;
    writeln!(out, "{}", draw_board(turn.rules().diagonals(), |point| turn.at(point)))?;
    writeln!(out, "Position  {turn}")?;
    writeln!(out, "Rules     {}", turn.rules())?;
    writeln!(out, "Turn      {}\n", words::turn(turn))?;
    let style = answer.verdict().map_or(Style::new(), |verdict| style_of(verdict.value));
    writeln!(out, "{style}{}{style:#}", words::verdict(answer))?;
    for note in words::notes(answer) {
        writeln!(out, "{}", wrap(&note.text, WIDTH).join("\n"))?;
    }
    if answer.best().is_some() {
        write_moves(out, answer)?;
    }
    answer.line.as_ref().map_or(Ok(()), |line| write_line(out, line))
}

fn write_moves(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    let turn = &answer.turn;
    let choices = answer.choices.as_deref().unwrap_or_default();
    let moves = choices.iter().map(|choice| &choice.played).chain(&answer.unknown);
    let move_width = moves.map(|played| played.to_string().len()).max().unwrap_or(0);
    let value_width =
        choices.iter().map(|choice| words::short_verdict(turn, choice).len()).max().unwrap_or(0);
    writeln!(out, "\nMoves, best first, with their values for {}:", turn.mover())?;
    for choice in choices {
        let value = words::short_verdict(turn, choice);
        let style = style_of(choice.value());
        write!(out, "  {:move_width$}  {style}{value}{style:#}", choice.played)?;
        if let Some(reason) = words::reason(turn, choice) {
            write!(out, "{:gap$}  {reason}", "", gap = value_width - value.len())?;
        }
        writeln!(out)?;
    }
    for played in &answer.unknown {
        writeln!(out, "  {played:move_width$}  {}", words::value_name(None))?;
    }
    Ok(())
}

fn write_line(out: &mut impl Write, line: &BestLine) -> io::Result<()> {
    writeln!(out, "\nBest line:")?;
    for row in wrap(&spaced(&line.actions), WIDTH - 2) {
        writeln!(out, "  {row}")?;
    }
    let Some(ending) = line.finished.ending() else { return Ok(()) };
    writeln!(out, "{}.", words::result(ending, line.finished.position().turn()))
}

fn style_of(value: Value) -> Style {
    match value {
        Value::Win => AnsiColor::Green.on_default(),
        Value::Draw => Style::new(),
        Value::Loss => AnsiColor::Red.on_default(),
    }
}
