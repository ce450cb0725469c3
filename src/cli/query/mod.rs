//! `trilha query`.

mod batch;
mod text;

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use super::input::{self, NotationFlag};
use super::solve::SolvingFlag;
use super::{Misuse, Options};
use crate::analysis::{Answer, Oracle};
use crate::error::{Error, Result};
use crate::game::{Rules, Turn};
use crate::notation::{Notation, excerpt, read_position, read_turn};
use crate::present::{QueryJson, picture, write_json};
use crate::probe::{Tablebase, Tablebases};

/// Tell who wins a position, and rank its moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trilha query '......B..W...B..B..W..W. w 0 0' --line
  trilha query 'W: a7 d7 g4 B: b6 c5 a1 w' --json
  trilha query start --moves 'd6 f4 d2'
  trilha query --batch positions.txt --value-only")]
pub struct QueryArguments {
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

    /// Leave the answer out of the picture, which then needs no tables
    #[arg(long, requires = "svg")]
    no_answer: bool,

    #[command(flatten)]
    notation: NotationFlag,

    #[command(flatten)]
    solving: SolvingFlag,
}

pub fn run(arguments: &QueryArguments, options: &Options) -> anyhow::Result<()> {
    if arguments.svg && options.json {
        return Err(Misuse::because("--svg and --json cannot both be printed; choose one"));
    }
    let position = arguments.position.as_deref().unwrap_or("start");
    let moves = arguments.moves.as_deref().unwrap_or("");
    let notation = arguments.notation.get();
    let turn = read_turn(position, moves, options.rule_flags.choice(), notation).map_err(|problem| {
        advice_on(position, options.rules(), notation).unwrap_or_else(|| Error::from(problem).into())
    })?;
    // Those of the flags, unless the moves state their own.
    let rules = turn.rules();
    let tablebases = Tablebases::open(options.directory()?, rules)?;
    let query =
        Query { arguments, options, tablebase: tablebases.main(), oracle: Oracle::new(&tablebases, rules)? };
    if let Some(path) = &arguments.batch {
        return batch::run(&query, path);
    }
    // Put off, since a picture without its answer must not need or solve any table.
    let answer = || arguments.solving.ask_or_offer(options, query.tablebase, || query.answer(turn.clone()));

    let mut out = BufWriter::new(anstream::stdout().lock());
    if arguments.no_answer {
        write!(out, "{}", picture::question(&turn))?;
    } else if arguments.svg {
        write!(out, "{}", picture::answer(&answer()?))?;
    } else if options.json {
        write_json(&mut out, &QueryJson::from(answer()?))?;
        writeln!(out)?;
    } else {
        text::write(&mut out, &answer()?)?;
    }
    Ok(out.flush()?)
}

/// What to type instead, if moves or a file were given in the place of a position.
fn advice_on(position: &str, rules: Rules, notation: Notation) -> Option<anyhow::Error> {
    if read_position(position, rules).is_ok() {
        return None;
    }
    let advice = if Path::new(position).is_file() {
        "is a file, not a position; `query --batch` reads a file of positions, and `analyse` one of games"
    } else if input::is_list_of_moves(position, rules, notation) {
        "is not a position; moves go after --moves"
    } else {
        return None;
    };
    Some(Misuse::because(format!("{:?} {advice}", excerpt(position))))
}

/// The command with its tables open.
struct Query<'a> {
    arguments: &'a QueryArguments,
    options: &'a Options,
    tablebase: &'a Tablebase,
    oracle: Oracle,
}

impl Query<'_> {
    fn answer(&self, turn: Turn) -> Result<Answer> {
        if self.arguments.value_only {
            self.oracle.value(turn)
        } else if self.arguments.line {
            self.oracle.with_line(turn)
        } else {
            self.oracle.ranked(turn)
        }
    }
}
