//! An answer for the terminal.

use std::io::{self, Write};

use crate::Value;
use crate::analysis::Choice;
use crate::notation::{draw_board, wrap};
use crate::reply::{Answer, Line, Play, words};

const WIDTH: usize = 80;

pub fn write(out: &mut impl Write, answer: &Answer, colours: bool) -> io::Result<()> {
    let question = &answer.question;
    writeln!(out, "{}\n", draw_board(answer.rules.diagonals(), |point| question.at(point)).trim_end())?;
    writeln!(out, "Position  {question}\nRules     {}\nTurn      {}\n", answer.rules, words::turn(answer))?;
    writeln!(out, "{}", paint(&words::verdict(answer), answer.judgement.verdict.value, colours))?;
    for note in words::notes(answer) {
        writeln!(out, "{}", wrap(&note.text, WIDTH).join("\n"))?;
    }
    if let Some(choices) = answer.choices.as_deref().filter(|choices| !choices.is_empty()) {
        write_moves(out, answer, choices, colours)?;
    }
    answer.line.as_ref().map_or(Ok(()), |line| write_line(out, line))
}

fn write_moves(
    out: &mut impl Write,
    answer: &Answer,
    choices: &[Choice<Play>],
    colours: bool,
) -> io::Result<()> {
    let question = &answer.question;
    let cells = |choice: &Choice<Play>| [choice.played.to_string(), words::short_verdict(question, choice)];
    let rows: Vec<_> = choices.iter().map(cells).collect();
    let [move_width, value_width] =
        [0, 1].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    writeln!(out, "\nMoves, best first, with their values for {}:", question.turn())?;
    for (choice, [played, value]) in choices.iter().zip(&rows) {
        let gap = value_width - value.len() + 2;
        let reason = words::reason(question, choice).map(|reason| format!("{:gap$}{reason}", ""));
        let value = paint(value, choice.judgement.verdict.value, colours);
        writeln!(out, "  {played:move_width$}  {value}{}", reason.unwrap_or_default())?;
    }
    Ok(())
}

fn write_line(out: &mut impl Write, line: &Line) -> io::Result<()> {
    let plays: Vec<String> = line.plays.iter().map(Play::to_string).collect();
    writeln!(out, "\nBest line:")?;
    for row in wrap(&plays.join(" "), WIDTH - 2) {
        writeln!(out, "  {row}")?;
    }
    let Some(ending) = line.finished.ending() else { return Ok(()) };
    writeln!(out, "{}.", words::result(ending, line.finished.position().turn()))
}

fn paint(text: &str, value: Value, colours: bool) -> String {
    match value {
        Value::Win if colours => format!("\x1b[32m{text}\x1b[0m"),
        Value::Loss if colours => format!("\x1b[31m{text}\x1b[0m"),
        _ => text.to_owned(),
    }
}
