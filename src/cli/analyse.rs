//! `trilha analyse`.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::{Options, input};
use crate::Error;
use crate::analysis::Review;
use crate::notation::Record;
use crate::reply::review::{GameJson, read_games, review_all, reviewer_for, value_name};

/// Games reviewed at a time, which bounds the memory and lets output start early.
const GAMES_AT_ONCE: usize = 256;

/// Judge every move of a game, and name the mistake that decided it
///
/// Reads move lists, Sanmill's PGN and puzzles, PlayOK and GoldToken, with any number of games.
/// Moves outside the solved tables are "unknown".
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trilha analyse game.pgn
  trilha analyse game.pgn --pgn > annotated.pgn
  trilha analyse club.pgn --game 3 --svg > value.svg
  echo 'd6 f4 d2 b4' | trilha analyse -")]
pub struct Arguments {
    /// The record, or - for stdin
    file: PathBuf,

    /// Only the file's Nth game
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,

    /// Print only each game's summary
    #[arg(long, group = "format")]
    summary: bool,

    /// Print the games as annotated PGN
    #[arg(long, group = "format")]
    pgn: bool,

    /// Print a picture of the value over one game, as SVG
    #[arg(long, group = "format")]
    svg: bool,
}

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<()> {
    if options.json && (arguments.summary || arguments.pgn || arguments.svg) {
        return Err(Error::Invalid("--json cannot be used with --summary, --pgn or --svg".to_owned()).into());
    }
    let records = read(arguments, options)?;
    let (count, tablebase) = (records.len(), options.tablebase()?);
    let reviewer = reviewer_for(&tablebase, &records)?;
    let mut printer =
        Printer { arguments, options, out: BufWriter::new(io::stdout().lock()), count, said: HashSet::new() };
    let (mut records, mut number, mut bad) = (records.into_iter(), 0, 0);
    while records.len() > 0 {
        for outcome in review_all(&reviewer, records.by_ref().take(GAMES_AT_ONCE).collect())? {
            number += 1;
            bad += usize::from(outcome.is_err());
            printer.print(number, &outcome)?;
        }
    }
    if bad > 0 {
        return Err(Error::Invalid(format!("{bad} of {count} games could not be read")).into());
    }
    Ok(())
}

/// The games that the arguments choose.
fn read(arguments: &Arguments, options: &Options) -> crate::Result<Vec<Result<Record, String>>> {
    let choice = input::rule_choice(options);
    let mut records = read_games(input::open(&arguments.file)?, choice)?;
    let count = records.len();
    match arguments.game.map(|number| number as usize) {
        Some(number) if number > count => {
            Err(Error::Invalid(format!("--game is {number}, but the last game is {count}")))
        }
        Some(number) => Ok(vec![Ok(records.swap_remove(number - 1).map_err(Error::Invalid)?)]),
        None if arguments.svg && count > 1 => Err(Error::Invalid(format!(
            "--svg draws one game, but there are {count}; choose one with --game"
        ))),
        None => Ok(records),
    }
}

struct Printer<'a, W> {
    arguments: &'a Arguments,
    options: &'a Options,
    out: W,
    count: usize,
    /// Warnings that name no line, such as the one about missing tables, are given once.
    said: HashSet<String>,
}

impl<W: Write> Printer<'_, W> {
    fn print(&mut self, number: usize, outcome: &Result<Review, String>) -> anyhow::Result<()> {
        let Printer { arguments, options, out, count, .. } = self;
        let label = if *count > 1 { format!("Game {number}: ") } else { String::new() };
        let gap = if number > 1 { "\n" } else { "" };
        match outcome {
            // One game a line, so that the reviews need not all be in memory.
            _ if options.json => {
                write!(out, "{}", if number == 1 { r#"{"games":["# } else { ",\n" })?;
                serde_json::to_writer(&mut *out, &GameJson::from(outcome))?;
                write!(out, "{}", if number == *count { "]}\n" } else { "" })?;
            }
            Err(_) => {}
            Ok(review) if arguments.summary => writeln!(out, "{label}{}", review.summary())?,
            Ok(review) if arguments.svg => write!(out, "{}", review.plot())?,
            Ok(review) if arguments.pgn => write!(out, "{gap}{}", review.annotated_pgn())?,
            Ok(review) => {
                write!(out, "{gap}")?;
                if *count > 1 {
                    writeln!(out, "Game {number} of {count}")?;
                }
                print_review(out, review, options)?;
            }
        }
        out.flush()?;
        let label = label.to_lowercase();
        match outcome {
            Ok(review) => {
                for warning in
                    review.warnings().into_iter().filter(|warning| self.said.insert(warning.clone()))
                {
                    options.remark(format_args!("warning: {label}{warning}"));
                }
            }
            Err(cause) => writeln!(io::stderr(), "error: {label}{cause}")?,
        }
        Ok(())
    }
}

/// Prints a review as a table of moves, with the summary as its last line.
pub fn print_review(out: &mut impl Write, review: &Review, options: &Options) -> io::Result<()> {
    let start = review.record.game.positions()[0];
    if let Some(heading) = review.heading() {
        writeln!(out, "{heading}")?;
    }
    writeln!(out, "Rules: {}. Values are for the player who moves.", start.rules())?;
    if start != crate::Position::start(start.rules()) {
        writeln!(out, "Start: {start}")?;
    }
    if !review.plies.is_empty() {
        writeln!(out, "\n Ply  {:<18}{:<9}After", "Move", "Before")?;
    }
    let (red, plain) = if options.colours() { ("\x1b[1;31m", "\x1b[0m") } else { ("", "") };
    for ply in &review.plies {
        let numbered = review.numbered(ply, ply.played) + ply.fault.map_or("", |fault| fault.mark());
        let (number, played) = numbered.split_once(' ').unwrap_or_default();
        let (before, after) = (value_name(ply.before), value_name(ply.after));
        let comment = review.comment(ply).unwrap_or_default();
        let row = format!("{:>4}  {number:<5} {played:<12}{before:<9}{after:<9}{comment}", ply.number);
        let (start, end) = if ply.is_mistake() { (red, plain) } else { ("", "") };
        writeln!(out, "{start}{}{end}", row.trim_end())?;
    }
    writeln!(out, "\n{}", review.summary())
}
