//! `trilha query`.

mod batch;
mod svg;
mod text;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::Options;
use super::solve::solving_on_the_spot;
use crate::reply::{Answer, Oracle, QueryJson, Question};
use crate::{Error, Tablebase};

/// Tell who wins a position, and rank its moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trilha query '......B..W...B..B..W..W. w 0 0' --line
  trilha query 'W: a7 d7 g4 B: b6 c5 a1 w' --json
  trilha query start --moves 'd6 f4 d2'
  trilha query --batch positions.txt --value-only")]
pub struct Arguments {
    /// "start", "BOARD TURN WHITE_IN_HAND BLACK_IN_HAND [CLOCK]", a list of points, FEN or MFEN
    #[arg(required_unless_present_any = ["moves", "batch"])]
    position: Option<String>,

    /// Moves to play first, as the game's history; from the start if no position is given
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,

    /// Answer one position a line of this file ("-" is stdin), in order
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves", "svg"])]
    batch: Option<PathBuf>,

    /// Leave out the moves, which is much faster
    #[arg(long, conflicts_with_all = ["line", "svg"])]
    value_only: bool,

    /// Add a best line to the end of the game
    #[arg(long, conflicts_with_all = ["svg", "batch"])]
    line: bool,

    /// Print a picture of the position with its moves' values
    #[arg(long)]
    svg: bool,

    /// Do not solve a missing table, even if that takes seconds
    #[arg(long)]
    no_solve: bool,
}

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<()> {
    if arguments.svg && options.json {
        return Err(Error::Invalid("--svg and --json cannot both be printed; choose one".to_owned()).into());
    }
    let tablebase = options.tablebase()?;
    let query = Query { arguments, options, tablebase: &tablebase, oracle: Oracle::new(&tablebase)? };
    if let Some(path) = &arguments.batch {
        return batch::run(&query, path);
    }
    let (position, moves) = (arguments.position.as_deref(), arguments.moves.as_deref());
    let question = Question::read(position.unwrap_or("start"), moves.unwrap_or(""), tablebase.rules())?;
    let answer = query.solving(|| query.answer(question.clone()))?;

    let mut out = BufWriter::new(io::stdout().lock());
    if arguments.svg {
        svg::write(&mut out, &answer)?;
    } else if options.json {
        serde_json::to_writer(&mut out, &QueryJson::from(answer))?;
        writeln!(out)?;
    } else {
        text::write(&mut out, &answer, options.colours())?;
    }
    Ok(out.flush()?)
}

/// The command with its tables open.
struct Query<'a> {
    arguments: &'a Arguments,
    options: &'a Options,
    tablebase: &'a Tablebase,
    oracle: Oracle<'a>,
}

impl Query<'_> {
    fn answer(&self, question: Question) -> crate::Result<Answer> {
        if self.arguments.value_only {
            self.oracle.value(question)
        } else if self.arguments.line {
            self.oracle.with_line(question)
        } else {
            self.oracle.ranked(question)
        }
    }

    fn solving<T>(&self, mut answer: impl FnMut() -> crate::Result<T>) -> anyhow::Result<T> {
        if self.arguments.no_solve {
            return Ok(answer()?);
        }
        solving_on_the_spot(self.options, self.tablebase, answer)
    }
}
