//! `trilha puzzles`.

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::games::Games;
use super::input::NotationFlag;
use super::solve::SolvingFlag;
use super::{Misuse, Options};
use crate::analysis::{Miner, Puzzle, PuzzleFilter, PuzzleGoal, Theme, Unsolved, puzzles_in_games};
use crate::error::Error;
use crate::game::{Game, Position};
use crate::present::puzzles::{PuzzleJson, check_for_sanmill, sanmill_pack, sheet, text};
use crate::present::write_json;
use crate::probe::Tablebases;
use crate::stop::Stop;

/// One printed page.
const USUAL_COUNT: u32 = 9;
const MOST_PUZZLES: u32 = 100_000;

/// Find puzzles, in seeded games or in your own
///
/// A puzzle asks to win or to hold the draw, and at each turn just one step does.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trilha puzzles --count 5 --difficulty 1-2
  trilha puzzles --theme double-threat --html > sheet.html
  trilha puzzles --count 1000 --seed 1 --json > puzzles.jsonl
  trilha puzzles club.pgn --sanmill > club.sanmill_puzzles")]
pub struct PuzzlesArguments {
    /// Games to search, in place of seeded ones
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// How many [default: 9, or all that the files hold]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_PUZZLES)))]
    count: Option<u32>,

    /// The same seed gives the same puzzles [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// From 1 to 5, or a range such as 2-4
    #[arg(long, value_name = "N", value_parser = parse_difficulties)]
    difficulty: Option<RangeInclusive<u8>>,

    /// Only puzzles with this theme; with several, any of them
    #[arg(long, value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(Theme::ALL.map(Theme::name)).try_map(|name| name.parse::<Theme>()))]
    theme: Vec<Theme>,

    /// Only puzzles with this goal
    #[arg(long, value_enum)]
    goal: Option<GoalName>,

    /// Print a sheet to print, with the answers on pages of their own
    #[arg(long, group = "format")]
    html: bool,

    /// Print a pack for Sanmill
    #[arg(long, group = "format")]
    sanmill: bool,

    #[command(flatten)]
    notation: NotationFlag,

    #[command(flatten)]
    solving: SolvingFlag,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum GoalName {
    Win,
    Draw,
}

fn parse_difficulties(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let level = |digits: &str| digits.parse().ok().filter(|level| Puzzle::DIFFICULTIES.contains(level));
    let range = level(least).zip(level(most)).map(|(least, most)| least..=most);
    range.filter(|range| !range.is_empty()).ok_or("expected a difficulty from 1 to 5, or a range such as 2-4")
}

pub fn run(arguments: &PuzzlesArguments, options: &Options) -> anyhow::Result<()> {
    if options.json && (arguments.html || arguments.sanmill) {
        return Err(Misuse::because("--json cannot be used with --html or --sanmill"));
    }
    let tablebases = Tablebases::open(options.directory()?, options.rules())?;
    let search = PuzzleSearch { arguments, options, tablebases };
    let mut games = Games::read(&arguments.files, &arguments.notation, options)?;
    let puzzles = if arguments.files.is_empty() { search.seeded()? } else { search.in_games(&mut games)? };

    let mut out = BufWriter::new(io::stdout().lock());
    if options.json {
        for puzzle in &puzzles {
            write_json(&mut out, &PuzzleJson::from(puzzle))?;
            writeln!(out)?;
        }
    } else if arguments.sanmill {
        writeln!(out, "{:#}", sanmill_pack(&puzzles)?)?;
    } else if arguments.html {
        write!(out, "{}", sheet(&puzzles))?;
    } else if !puzzles.is_empty() {
        write!(out, "{}", text(&puzzles))?;
    }
    out.flush()?;
    games.messages.finish()
}

struct PuzzleSearch<'a> {
    arguments: &'a PuzzlesArguments,
    options: &'a Options,
    tablebases: Tablebases,
}

impl PuzzleSearch<'_> {
    fn seeded(&self) -> anyhow::Result<Vec<Puzzle>> {
        let tablebase = self.tablebases.main();
        let start = Game::new(Position::start(tablebase.rules()));
        if self.arguments.sanmill {
            check_for_sanmill(tablebase.rules())?;
        }
        self.solve_what_is_missing(&[start])?;
        let seed = self.arguments.seed.unwrap_or_else(|| {
            // Short enough to type again.
            let seed = fastrand::u64(..1_000_000);
            self.options.remark(format_args!("The seed is {seed}."));
            seed
        });
        let count = self.arguments.count.unwrap_or(USUAL_COUNT) as usize;
        let puzzles = Miner::new(tablebase, self.filter()).seeded(seed, count)?;
        if puzzles.len() < count {
            self.options.remark(format_args!("warning: only {} of {count} puzzles turned up", puzzles.len()));
        }
        Ok(puzzles)
    }

    /// Each game is searched under its own rules.
    fn in_games(&self, games: &mut Games) -> anyhow::Result<Vec<Puzzle>> {
        let played: Vec<Game> = games.take_playable()?.into_iter().map(|(_, record)| record.game).collect();
        self.solve_what_is_missing(&played)?;

        let count = self.arguments.count.unwrap_or(MOST_PUZZLES) as usize;
        let puzzles = puzzles_in_games(&self.tablebases, played, &self.filter(), count, &Stop::default())?;
        if puzzles.is_empty() {
            self.options.remark("warning: these games hold no such puzzle");
        }
        Ok(puzzles)
    }

    /// Solves the games' tables if that takes seconds, or if the user agrees. Otherwise the miner does with
    /// what there is.
    fn solve_what_is_missing(&self, games: &[Game]) -> anyhow::Result<()> {
        for missing in Unsolved::for_games(&self.tablebases, games)?.tables() {
            let tablebase = self.tablebases.get(missing.rules)?;
            let starts =
                games.iter().map(|game| game.positions()[0]).filter(|start| start.rules() == missing.rules);
            let look_up = || starts.clone().try_for_each(|start| tablebase.value(&start).map(drop));
            let Err(failure) = self.arguments.solving.ask_or_offer(self.options, &tablebase, look_up) else {
                continue;
            };
            let Some(Error::Missing(_)) = failure.downcast_ref() else { return Err(failure) };
            self.options.remark(format_args!(
                "warning: positions outside the solved tables are passed over; `{}` solves them",
                missing.command()
            ));
        }
        Ok(())
    }

    fn filter(&self) -> PuzzleFilter {
        PuzzleFilter {
            difficulties: self.arguments.difficulty.clone().unwrap_or(Puzzle::DIFFICULTIES),
            themes: self.arguments.theme.clone(),
            goal: self.arguments.goal.map(|goal| match goal {
                GoalName::Win => PuzzleGoal::Win,
                GoalName::Draw => PuzzleGoal::Draw,
            }),
        }
    }
}
