//! The flags of `trilha export`, and the request that they make.

use std::path::{Path, PathBuf};

use clap::value_parser;

use crate::Value;
use crate::cli::Misuse;
use crate::export::{
    ExportFormat, ExportRequest, MOST_PLAYED_ROWS, OptionalColumns, Pattern, Plies, SampleOrigin,
    SampleRequest, Selection, TablePhase,
};
use crate::game::Table;

/// Write tables as CSV, JSON Lines, SQLite, Parquet or Malom's files, or a strategy that never loses
///
/// Values are for the player to move, who is White unless a game at odds rules that out. Of positions
/// that are turns or reflections of each other, or differ by exchanging the outer and inner rings, only
/// the one whose board sorts first is written, unless you give --all-symmetries. So ask about points with --pattern.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trilha export --table 3v3 --value win --dtz 3
  trilha export --table 4v3 --pattern 'WW.?????????????????????' --value win --count
  trilha export --played 1000000 --seed 1 --balance --optimal --out train.parquet
  trilha export --sample 500 --only-move --best
  trilha export --rules classic --format malom --out strong
  trilha export --rules classic --out perfect.strategy")]
pub struct ExportArguments {
    /// csv, jsonl, sqlite, parquet, malom or strategy [default: by the extension of --out; csv on stdout]
    #[arg(long)]
    format: Option<ExportFormat>,

    /// The file to write, or the directory for malom [default: stdout, also written -]
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,

    /// Add a best move to each row
    #[arg(long)]
    best: bool,

    /// Add every move that keeps the value to each row
    #[arg(long)]
    optimal: bool,

    /// Replace the file, or for malom those files of the directory that are written
    #[arg(long)]
    force: bool,

    /// Tell the size and write nothing
    #[arg(long)]
    pub(super) dry_run: bool,

    /// Count the rows exactly and write nothing
    #[arg(long, conflicts_with = "dry_run")]
    pub(super) count: bool,

    #[command(flatten)]
    selection: SelectionArguments,

    #[command(flatten)]
    sample: SampleArguments,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Selection (everything solved by default)")]
struct SelectionArguments {
    /// Only this table, such as 6v4 or 4+5v3+5; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',', conflicts_with_all = ["pieces", "phase"])]
    table: Vec<Table>,

    /// The tables with at most N pieces on the board: the sliding ones, unless --phase placing
    #[arg(long, value_name = "N")]
    pieces: Option<u8>,

    /// The tables of one phase: placing or sliding
    #[arg(long, value_parser = parse_phase)]
    phase: Option<TablePhase>,

    /// Positions with a symmetric image that fits 24 of W, B, . and ?, in reading order; that image is written
    #[arg(long, value_name = "TEXT")]
    pattern: Option<Pattern>,

    /// win, draw or loss, for the player to move; may be repeated
    #[arg(long, value_delimiter = ',', value_parser = parse_value)]
    value: Vec<Value>,

    /// Plies to the next removal or the end: 5, 5..9, 5.. or ..9
    #[arg(long, value_name = "RANGE")]
    dtz: Option<Plies>,

    /// Plies to the end of the game, written as for --dtz
    #[arg(long, value_name = "RANGE")]
    dtm: Option<Plies>,

    /// Positions in which just one of several moves keeps the win or the draw
    #[arg(long)]
    only_move: bool,

    /// Positions in which the player to move would do better by passing
    #[arg(long)]
    zugzwang: bool,

    /// A row for every arrangement: about 16 times as many
    #[arg(long)]
    all_symmetries: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Samples")]
struct SampleArguments {
    /// N different rows, drawn uniformly from the selection, in random order
    #[arg(long, value_name = "N", group = "drawn", value_parser = value_parser!(u64).range(1..))]
    sample: Option<u64>,

    /// N different rows from games between fallible players; needs the whole game
    #[arg(long, value_name = "N", group = "drawn", value_parser = value_parser!(u64).range(1..=MOST_PLAYED_ROWS))]
    played: Option<u64>,

    /// As many wins, draws and losses, while placing and while sliding, as far as there are any
    #[arg(long, requires = "drawn")]
    balance: bool,

    /// The same seed gives the same rows [default: 0]
    #[arg(long, value_name = "N", requires = "drawn")]
    seed: Option<u64>,
}

fn parse_phase(text: &str) -> Result<TablePhase, &'static str> {
    match text {
        "placing" => Ok(TablePhase::Placing),
        "sliding" => Ok(TablePhase::Sliding),
        _ => Err("expected placing or sliding"),
    }
}

fn parse_value(text: &str) -> Result<Value, &'static str> {
    let mut values = [Value::Win, Value::Draw, Value::Loss].into_iter();
    values.find(|value| value.name() == text).ok_or("expected win, draw or loss")
}

impl ExportArguments {
    pub(super) fn request(&self) -> anyhow::Result<ExportRequest> {
        let out = self.out.clone().filter(|path| path != Path::new("-"));
        let implied = out.as_deref().map_or(Some(ExportFormat::Csv), ExportFormat::of_path);
        let unknown = || Misuse::because("the name after --out does not tell the format; give --format");
        let format = self.format.or(implied).ok_or_else(unknown)?;
        let chosen = &self.selection;
        let selection = Selection {
            tables: chosen.table.clone(),
            pieces: chosen.pieces,
            phase: chosen.phase,
            pattern: chosen.pattern,
            values: chosen.value.clone(),
            dtz: chosen.dtz,
            dtm: chosen.dtm,
            only_move: chosen.only_move,
            zugzwang: chosen.zugzwang,
            all_symmetries: chosen.all_symmetries,
            sample: self.sample.sample(),
        };
        let columns =
            OptionalColumns { best: self.best, optimal: self.optimal, weight: !chosen.all_symmetries };
        if self.count {
            if !format.has_rows() {
                return Err(Misuse::because(format!(
                    "{} has no rows to count; use --dry-run",
                    format.name()
                )));
            }
            // Every format has the same rows, and this one needs no destination.
            return Ok(ExportRequest {
                format: ExportFormat::Csv,
                selection,
                columns,
                out: None,
                force: false,
            });
        }
        Ok(ExportRequest { format, selection, columns, out, force: self.force })
    }
}

impl SampleArguments {
    fn sample(&self) -> Option<SampleRequest> {
        Some(SampleRequest {
            rows: self.sample.or(self.played)?,
            seed: self.seed.unwrap_or(0),
            origin: if self.played.is_some() { SampleOrigin::Played } else { SampleOrigin::Uniform },
            balanced: self.balance,
        })
    }
}
