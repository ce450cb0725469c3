//! `trilha export`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::export::{
    Export, Forecast, Format, Phase, Plies, Request, Rows, Sample, Selection, Summary, Watcher,
};
use crate::game::Table;
use crate::{Error, Value};
use indicatif::{DecimalBytes, HumanCount};
use serde_json::json;

use super::Options;
use super::progress::Bar;

/// Write solved tables as CSV, JSON Lines, SQLite, Parquet or a Malom database
///
/// White is to move in every row, and values are White's. Of positions that are turns or reflections
/// of each other, or differ by exchanging the outer and inner rings, only the one whose board sorts
/// first is written, unless you give --all-symmetries.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trilha export --table 3v3 --value win --dtz 3
  trilha export --sample 1000000 --seed 1 --best --out train.parquet
  trilha export --rules classic --format malom --out strong")]
pub struct Arguments {
    /// csv, jsonl, sqlite, parquet or malom [default: by the extension of --out; csv on stdout]
    #[arg(long)]
    format: Option<Format>,

    /// The file to write, or the directory for malom [default: stdout, also written -]
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,

    /// Add a best move to each row
    #[arg(long)]
    best: bool,

    /// Replace an earlier export. Any other file in the way is renamed, not deleted
    #[arg(long)]
    force: bool,

    /// Tell the size and write nothing
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    selection: SelectionArguments,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Selection (everything solved by default)")]
struct SelectionArguments {
    /// A table, such as 6v4 or 4+5v3+5; repeatable
    #[arg(long, value_delimiter = ',', conflicts_with_all = ["pieces", "phase"])]
    table: Vec<Table>,

    /// The tables with at most N pieces on the board: the sliding ones, unless --phase placing
    #[arg(long, value_name = "N")]
    pieces: Option<u8>,

    /// The tables of one phase: placing or sliding
    #[arg(long, value_parser = parse_phase)]
    phase: Option<Phase>,

    /// win, draw or loss, for the player to move; repeatable
    #[arg(long, value_delimiter = ',', value_parser = parse_value)]
    value: Vec<Value>,

    /// Plies to the next removal or the end: 5, 5..9, 5.. or ..9
    #[arg(long, value_name = "RANGE")]
    dtz: Option<Plies>,

    /// Plies to the end of the game, written as for --dtz
    #[arg(long, value_name = "RANGE")]
    dtm: Option<Plies>,

    /// A row for every arrangement: about 16 times as many
    #[arg(long)]
    all_symmetries: bool,

    /// N different rows, drawn uniformly from the selection, in random order
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    sample: Option<u64>,

    /// The same seed gives the same sample [default: 0]
    #[arg(long, value_name = "N", requires = "sample")]
    seed: Option<u64>,
}

fn parse_phase(text: &str) -> Result<Phase, &'static str> {
    match text {
        "placing" => Ok(Phase::Placing),
        "sliding" => Ok(Phase::Sliding),
        _ => Err("expected placing or sliding"),
    }
}

fn parse_value(text: &str) -> Result<Value, &'static str> {
    let mut values = [Value::Win, Value::Draw, Value::Loss].into_iter();
    values.find(|value| value.to_string() == text).ok_or("expected win, draw or loss")
}

impl Arguments {
    fn request(&self) -> crate::Result<Request> {
        let out = self.out.clone().filter(|path| path != Path::new("-"));
        let implied = out.as_deref().map_or(Some(Format::Csv), Format::of_path);
        let format = self.format.or(implied).ok_or_else(|| {
            Error::Invalid("the name after --out does not tell the format; give --format".to_owned())
        })?;
        let chosen = &self.selection;
        let selection = Selection {
            tables: chosen.table.clone(),
            pieces: chosen.pieces,
            phase: chosen.phase,
            values: chosen.value.clone(),
            dtz: chosen.dtz,
            dtm: chosen.dtm,
            all_symmetries: chosen.all_symmetries,
            sample: chosen.sample.map(|rows| Sample { rows, seed: chosen.seed.unwrap_or(0) }),
        };
        Ok(Request { format, selection, best: self.best, out, force: self.force })
    }
}

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<()> {
    let request = arguments.request()?;
    if options.json && request.out.is_none() && !arguments.dry_run {
        let reason = "--json describes an export to --out PATH; for rows as JSON, use --format jsonl";
        return Err(Error::Invalid(reason.to_owned()).into());
    }
    let tablebase = options.tablebase()?;
    let export = Export::plan(&tablebase, &request)?;
    if export.too_shallow > 0 {
        let left_out = counted(export.too_shallow as u64, "solved table");
        options.remark(format!("Leaving out {left_out} without the distances that this export needs."));
    }
    let size = format!("{}; rules: {}", describe(export.forecast, request.format), tablebase.rules());
    if !arguments.dry_run {
        options.remark(format!("Exporting {size}."));
    } else if options.json {
        let Forecast { tables, rows, bytes, .. } = export.forecast;
        print_json(request.format, tables, rows, Some(bytes))?;
    } else {
        writeln!(io::stdout(), "Would export {size}.")?;
    }
    let room = export.room()?;
    check_room(export.forecast.disk, room)?;
    if arguments.dry_run {
        return Ok(());
    }

    // A stream leaves nothing to clean up, so there an interrupt may simply end the process.
    if room.is_some() {
        ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
    }
    let summary = export.run(io::stdout(), &Progress { options, bar: Mutex::new(None) })?;
    tell_result(&summary, &request, options);
    if options.json {
        print_json(request.format, export.forecast.tables, Rows::Exactly(summary.rows), summary.bytes)?;
    }
    Ok(())
}

fn check_room(needed: u64, room: Option<u64>) -> crate::Result<()> {
    let Some(room) = room.filter(|&room| room < needed) else { return Ok(()) };
    Err(Error::NoRoom(format!(
        "this export needs {} of disk, and {} is free; select less, or write to another disk",
        DecimalBytes(needed),
        DecimalBytes(room)
    )))
}

fn describe(Forecast { tables, rows, bytes, .. }: Forecast, format: Format) -> String {
    let (rows_hedge, bytes_hedge) = match rows {
        Rows::Exactly(_) if format == Format::Malom => ("", ""),
        Rows::Exactly(_) => ("", "about "),
        Rows::About(_) => ("about ", "about "),
        Rows::Under(_) => ("probably under ", "under "),
    };
    let (rows, tables) = (counted(rows.count(), unit(format)), counted(tables as u64, "table"));
    format!("{rows_hedge}{rows} from {tables}, {bytes_hedge}{} as {}", DecimalBytes(bytes), format.name())
}

fn tell_result(summary: &Summary, request: &Request, options: &Options) {
    if let Some(name) = &summary.set_aside {
        options.remark(format!("The file in the way was no export, so it is kept as {name:?}."));
    }
    if request.selection.sample.is_some_and(|sample| summary.rows < sample.rows) {
        options.remark("The selection has fewer rows than --sample asks for, so this is all of them.");
    }
    let size = summary.bytes.map(|bytes| format!(", {}", DecimalBytes(bytes))).unwrap_or_default();
    options.remark(format!("Wrote {}{size}.", counted(summary.rows, unit(request.format))));
}

fn print_json(format: Format, tables: usize, rows: Rows, bytes: Option<u64>) -> io::Result<()> {
    let exact = matches!(rows, Rows::Exactly(_));
    let reply = json!({"format": format.name(), "tables": tables, "rows": rows.count(), "rows_exact": exact, "bytes": bytes});
    writeln!(io::stdout(), "{reply}")
}

fn unit(format: Format) -> &'static str {
    if format == Format::Malom { "slot" } else { "row" }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

/// Relaxed ordering is enough, since the flag guards no other data.
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Shows a bar for each stage.
struct Progress<'a> {
    options: &'a Options,
    bar: Mutex<Option<Bar>>,
}

impl Progress<'_> {
    fn bar(&self) -> MutexGuard<'_, Option<Bar>> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Watcher for Progress<'_> {
    fn begin(&self, stage: &'static str, work: u64) {
        // The old bar clears its line before the new one draws.
        self.bar().take();
        *self.bar() = Some(Bar::new(self.options, work, stage));
    }

    fn advance(&self, work: u64) {
        if let Some(bar) = &*self.bar() {
            bar.advance(work);
        }
    }

    fn wants_to_stop(&self) -> bool {
        INTERRUPTED.load(Ordering::Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_disk_that_is_too_small_is_refused() {
        assert!(check_room(5000, Some(5000)).is_ok() && check_room(5000, None).is_ok());
        let refusal = check_room(5000, Some(4000)).unwrap_err().to_string();
        assert!(refusal.contains("needs 5.00 kB of disk, and 4.00 kB is free"), "{refusal}");
    }
}
