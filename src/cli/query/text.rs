//! An answer for the terminal.

use std::io::{self, Write};

use crate::analysis::Choice;
use crate::game::{Action, Turn, Value};
use crate::notation::draw_board;
use crate::present::paint::{Colours, Paint};
use crate::present::phrases::spaced;
use crate::present::{Answer, Line, words, wrap};

const WIDTH: usize = 80;

pub fn write(out: &mut impl Write, answer: &Answer, colours: Colours) -> io::Result<()> {
    let turn = &answer.turn;
    writeln!(out, "{}", draw_board(turn.rules().diagonals(), |point| turn.at(point)))?;
    writeln!(out, "Position  {turn}")?;
    writeln!(out, "Rules     {}", turn.rules())?;
    writeln!(out, "Turn      {}\n", words::turn(turn))?;
    writeln!(out, "{}", colours.apply(paint(answer.judgement.verdict.value), &words::verdict(answer)))?;
    for note in words::notes(answer) {
        writeln!(out, "{}", wrap(&note.text, WIDTH).join("\n"))?;
    }
    if let Some(choices) = answer.choices.as_deref().filter(|choices| !choices.is_empty()) {
        write_moves(out, turn, choices, colours)?;
    }
    answer.line.as_ref().map_or(Ok(()), |line| write_line(out, line))
}

fn write_moves(
    out: &mut impl Write,
    turn: &Turn,
    choices: &[Choice<Action>],
    colours: Colours,
) -> io::Result<()> {
    let move_width = choices.iter().map(|choice| choice.played.to_string().len()).max().unwrap_or(0);
    let value_width =
        choices.iter().map(|choice| words::short_verdict(turn, choice).len()).max().unwrap_or(0);
    writeln!(out, "\nMoves, best first, with their values for {}:", turn.mover())?;
    for choice in choices {
        let value = words::short_verdict(turn, choice);
        write!(out, "  {:move_width$}  {}", choice.played, colours.apply(paint(choice.value()), &value))?;
        if let Some(reason) = words::reason(turn, choice) {
            write!(out, "{:gap$}  {reason}", "", gap = value_width - value.len())?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_line(out: &mut impl Write, line: &Line) -> io::Result<()> {
    writeln!(out, "\nBest line:")?;
    for row in wrap(&spaced(&line.actions), WIDTH - 2) {
        writeln!(out, "  {row}")?;
    }
    let Some(ending) = line.finished.ending() else { return Ok(()) };
    writeln!(out, "{}.", words::result(ending, line.finished.position().turn()))
}

fn paint(value: Value) -> Option<Paint> {
    match value {
        Value::Win => Some(Paint::Good),
        Value::Draw => None,
        Value::Loss => Some(Paint::Bad),
    }
}
