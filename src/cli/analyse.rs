//! `trilha analyse`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::games::Games;
use super::input::NotationFlag;
use super::solve::offer_to_solve;
use super::{Misuse, Options};
use crate::analysis::{PlayersReport, Review, Reviewer, Unsolved};
use crate::error::Result;
use crate::notation::{Record, TextProblem};
use crate::present::review::{ReviewJson, ReviewWarning, plot, review_all, write_text};
use crate::present::write_json;
use crate::probe::Tablebases;

/// Games reviewed at a time, which bounds the memory and lets output start early.
const GAMES_AT_ONCE: usize = 256;

/// Judge every move of a game, and say which mistake decided it and why
///
/// Reads move lists, Sanmill's PGN and puzzles, PlayOK and GoldToken, with any number of games.
/// A game is judged by its own rules, unless a flag chooses others. What the tables do not prove is "unknown".
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trilha analyse game.pgn
  trilha analyse game.pgn --pgn > annotated.pgn
  trilha analyse club.pgn --game 3 --svg > value.svg
  trilha analyse spring.pgn autumn.pgn --report
  echo 'd6 f4 d2 b4' | trilha analyse -")]
pub struct AnalyseArguments {
    /// The records, or - for stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Only the Nth game
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,

    /// Print each player's results, accuracy, commonest mistakes and worst moments
    #[arg(long, conflicts_with = "pgn")]
    report: bool,

    /// Print only each game's summary
    #[arg(long, group = "format")]
    summary: bool,

    /// Print the games as annotated PGN
    #[arg(long, group = "format")]
    pgn: bool,

    /// Print a picture, as SVG: of the value over one game, or of the report
    #[arg(long, group = "format")]
    svg: bool,

    #[command(flatten)]
    notation: NotationFlag,
}

/// What is printed of each game.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Table,
    Summary,
    Pgn,
    Plot,
    Json,
    Nothing,
}

impl Format {
    /// What to say on stderr of a review that is printed so.
    fn warnings(self, review: &Review) -> Vec<ReviewWarning> {
        match self {
            Format::Table | Format::Summary => review.warnings_beside_summary(),
            Format::Pgn | Format::Plot | Format::Json | Format::Nothing => review.own_warnings(),
        }
    }
}

pub fn run(arguments: &AnalyseArguments, options: &Options) -> anyhow::Result<()> {
    let format = arguments.format(options)?;
    let Games { records, mut messages } = Games::read(&arguments.files, &arguments.notation, options)?;
    let records = arguments.choose(records, format)?;
    let tablebases = Tablebases::open(options.directory()?, options.rules())?;
    if options.can_ask() {
        let playable = records.iter().flatten().filter(|record| record.lacked().is_empty());
        for missing in Unsolved::for_games(&tablebases, playable.map(Record::game))?.tables() {
            offer_to_solve(missing, options)?;
        }
    }
    let reviewer = Reviewer::new(&tablebases);

    let mut records = records.into_iter();
    // Only the table has colours, which a file or a pipe must not get.
    let out: Box<dyn Write> =
        if format == Format::Table { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
    let mut printer = Printer { format, out: BufWriter::new(out), count: records.len(), printed: 0 };
    let mut report = PlayersReport::default();
    let mut number = arguments.game.unwrap_or(1) as usize;
    while records.len() > 0 {
        for outcome in review_all(&reviewer, records.by_ref().take(GAMES_AT_ONCE).collect())? {
            printer.print(&outcome)?;
            match &outcome {
                Ok(review) => {
                    messages.warn_of(number, &review.record);
                    format.warnings(review).iter().for_each(|warning| messages.warn(number, warning));
                    report.add(number, review);
                }
                Err(problem) => messages.report_unread(number, problem),
            }
            number += 1;
        }
    }
    printer.finish(arguments, &report)?;
    messages.finish()
}

impl AnalyseArguments {
    fn format(&self, options: &Options) -> anyhow::Result<Format> {
        Ok(match self {
            _ if options.json && (self.summary || self.pgn || self.svg) => {
                return Err(Misuse::because("--json cannot be used with --summary, --pgn or --svg"));
            }
            _ if options.json => Format::Json,
            AnalyseArguments { summary: true, .. } => Format::Summary,
            AnalyseArguments { report: true, .. } => Format::Nothing,
            AnalyseArguments { pgn: true, .. } => Format::Pgn,
            AnalyseArguments { svg: true, .. } => Format::Plot,
            _ => Format::Table,
        })
    }

    /// The games that are to be reviewed.
    fn choose(
        &self,
        mut records: Vec<Result<Record, TextProblem>>,
        format: Format,
    ) -> anyhow::Result<Vec<Result<Record, TextProblem>>> {
        let count = records.len();
        match self.game.map(|number| number as usize) {
            Some(number) if number > count => {
                Err(Misuse::because(format!("--game is {number}, but the last game is {count}")))
            }
            Some(number) => Ok(vec![records.swap_remove(number - 1)]),
            None if format == Format::Plot && count > 1 => Err(Misuse::because(format!(
                "--svg draws one game, but there are {count}; choose one with --game, or add --report"
            ))),
            None => Ok(records),
        }
    }
}

struct Printer<W> {
    format: Format,
    out: W,
    count: usize,
    printed: usize,
}

impl<W: Write> Printer<W> {
    fn print(&mut self, outcome: &Result<Review, TextProblem>) -> io::Result<()> {
        self.printed += 1;
        let Printer { out, count, printed: number, .. } = self;
        let gap = if *number > 1 { "\n" } else { "" };
        match (self.format, outcome) {
            // One game a line, so that the reviews need not all be in memory.
            (Format::Json, _) => {
                write!(out, "{}", if *number == 1 { r#"{"games":["# } else { ",\n" })?;
                write_json(&mut *out, &ReviewJson::from(outcome))?;
            }
            (Format::Nothing, _) | (_, Err(_)) => {}
            (Format::Summary, Ok(review)) if *count > 1 => {
                writeln!(out, "Game {number}: {}", review.summary())?
            }
            (Format::Summary, Ok(review)) => writeln!(out, "{}", review.summary())?,
            (Format::Plot, Ok(review)) => write!(out, "{}", plot(review))?,
            (Format::Pgn, Ok(review)) => write!(out, "{gap}{}", review.annotated_pgn())?,
            (Format::Table, Ok(review)) => {
                if *count > 1 {
                    writeln!(out, "{gap}Game {number} of {count}")?;
                }
                write_text(out, review)?;
            }
        }
        out.flush()
    }

    fn finish(mut self, arguments: &AnalyseArguments, report: &PlayersReport) -> io::Result<()> {
        let out = &mut self.out;
        match self.format {
            Format::Json if arguments.report => {
                write!(out, "],\n\"players\":")?;
                write_json(&mut *out, &report.players())?;
                writeln!(out, "}}")?;
            }
            Format::Json => writeln!(out, "]}}")?,
            _ if report.games == 0 => {}
            Format::Summary if arguments.report => write!(out, "\n{}", report.text())?,
            Format::Nothing if arguments.svg => write!(out, "{}", report.plot())?,
            Format::Nothing => write!(out, "{}", report.text())?,
            _ => {}
        }
        out.flush()
    }
}
