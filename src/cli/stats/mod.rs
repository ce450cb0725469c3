//! `trilha stats`.

mod summary;

use std::io::{self, BufWriter, Write};

use serde_json::json;
use summary::StatsSummary;

use super::Options;
use super::progress::Bar;
use crate::export::{Distribution, Distributions, ValueCounts, position_of_row};
use crate::game::{Position, Rules, Table};
use crate::present::phrases::human_bytes;
use crate::storage::{Longest, Statistics, Store, Stream, TableFile};

/// Sum up the game, and show each solved table's counts, longest win and loss, and size
#[derive(clap::Args)]
#[command(after_help = "Counts are of all arrangements, for the player to move.

Examples:
  trilha stats
  trilha stats --table 8v7 --json
  trilha stats --table 6v4 --classes --distances")]
pub struct StatsArguments {
    /// Only this table, such as 6v4 or 4+5v3+5; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    table: Vec<Table>,

    /// Also count up to the board's 16 symmetries, as papers do, which reads the tables through
    #[arg(long)]
    classes: bool,

    /// Also count the wins and losses at each distance, which reads the tables through
    #[arg(long)]
    distances: bool,
}

/// What is shown of one table.
struct TableEntry {
    rules: Rules,
    table: Table,
    /// Its values first.
    files: Vec<(Stream, TableFile)>,
    /// Only if they were asked for.
    classes: Option<ValueCounts>,
    /// Likewise.
    distributions: Option<Distributions>,
}

impl TableEntry {
    fn values(&self) -> &TableFile {
        &self.files[0].1
    }

    /// With the longest DTM, if that is solved.
    fn mates(&self) -> Option<&Statistics> {
        self.files.iter().find(|(stream, _)| *stream == Stream::Dtm).map(|(_, file)| file.stats())
    }

    fn bytes(&self) -> u64 {
        self.files.iter().map(|(_, file)| file.bytes()).sum()
    }

    fn arrangements(&self) -> ValueCounts {
        let &Statistics { wins, draws, losses, .. } = self.values().stats();
        ValueCounts { wins, draws, losses }
    }

    /// The image of the example that an export has.
    fn position(&self, longest: Longest) -> Position {
        position_of_row(self.rules, self.table, longest.pieces)
    }
}

pub fn run(arguments: &StatsArguments, options: &Options) -> anyhow::Result<()> {
    let rules = options.rules();
    let entries = read_entries(&Store::new(&options.directory()?, rules), arguments, options)?;
    let summary = StatsSummary::of(rules, &entries);
    let mut out = BufWriter::new(io::stdout().lock());
    if options.json {
        let tables: Vec<_> = entries.iter().map(to_json).collect();
        writeln!(out, "{}", json!({"rules": rules, "summary": summary, "tables": tables}))?;
    } else {
        writeln!(out, "Rules: {rules}. Values are for the player to move.")?;
        if arguments.table.is_empty() {
            summary.write(&mut out)?;
            writeln!(out)?;
        }
        write_tables(&mut out, &entries)?;
        writeln!(out, "{}.", summary.extent())?;
    }
    Ok(out.flush()?)
}

fn read_entries(
    store: &Store,
    arguments: &StatsArguments,
    options: &Options,
) -> crate::Result<Vec<TableEntry>> {
    let mut entries = Vec::new();
    for table in store.select(&arguments.table)? {
        let files = store.files(table)?;
        entries.push(TableEntry { rules: store.rules(), table, files, classes: None, distributions: None });
    }
    if arguments.classes || arguments.distances {
        let work = |entry: &TableEntry| entry.table.arrangements();
        let bar = Bar::new(options, entries.iter().map(work).sum(), "Counting");
        for entry in &mut entries {
            let table = entry.table;
            entry.classes = arguments.classes.then(|| ValueCounts::of_classes(store, table)).transpose()?;
            entry.distributions =
                arguments.distances.then(|| Distributions::count(store, table)).transpose()?;
            bar.advance(work(entry));
        }
    }
    Ok(entries)
}

fn to_json(entry: &TableEntry) -> serde_json::Value {
    let TableEntry { table, distributions, .. } = entry;
    let stats = entry.values().stats();
    let plies = |longest: Option<Longest>| longest.map(|longest| longest.plies);
    let example = |longest: Option<Longest>| longest.map(|longest| entry.position(longest).to_string());
    let dtm_win = entry.mates().and_then(|mates| mates.longest_win);
    let dtm_loss = entry.mates().and_then(|mates| mates.longest_loss);
    let mut fingerprints = serde_json::Map::new();
    for (stream, file) in &entry.files {
        fingerprints.insert(stream.extension().to_owned(), format!("{:016x}", file.fingerprint()).into());
    }
    let mut reply = json!({
        "name": table,
        "mover": table.mover,
        "opponent": table.opponent,
        "mover_hand": table.mover_hand,
        "opponent_hand": table.opponent_hand,
        "wins": stats.wins,
        "draws": stats.draws,
        "losses": stats.losses,
        "longest_win": plies(stats.longest_win),
        "longest_loss": plies(stats.longest_loss),
        "longest_win_position": example(stats.longest_win),
        "longest_loss_position": example(stats.longest_loss),
        "longest_dtm_win": plies(dtm_win),
        "longest_dtm_loss": plies(dtm_loss),
        "longest_dtm_win_position": example(dtm_win),
        "longest_dtm_loss_position": example(dtm_loss),
        "derived": entry.values().is_derived(),
        "bytes": entry.bytes(),
        "fingerprints": fingerprints,
    });
    if let Some(classes) = entry.classes {
        reply["classes"] = json!(classes);
    }
    if let Some(Distributions { dtz, dtm }) = distributions {
        reply["dtz_distribution"] = json!(dtz);
        reply["dtm_distribution"] = json!(dtm);
    }
    reply
}

fn write_tables(out: &mut dyn Write, entries: &[TableEntry]) -> io::Result<()> {
    writeln!(out, "{:<11} {:>11} {:>11} {:>11} {:>9}", "table", "wins", "draws", "losses", "size")?;
    for entry in entries {
        let TableEntry { table, distributions, .. } = entry;
        let stats = entry.values().stats();
        let size =
            if entry.values().is_derived() { "derived".to_owned() } else { human_bytes(entry.bytes()) };
        writeln!(out, "{table:<11} {:>11} {:>11} {:>11} {size:>9}", stats.wins, stats.draws, stats.losses)?;
        if let Some(ValueCounts { wins, draws, losses }) = entry.classes {
            writeln!(out, "{:<11} {wins:>11} {draws:>11} {losses:>11}", "  classes")?;
        }
        write_longest(out, entry, "DTZ", stats)?;
        if let Some(mates) = entry.mates() {
            write_longest(out, entry, "DTM", mates)?;
        }
        if let Some(Distributions { dtz, dtm }) = distributions {
            write_distribution(out, "DTZ", dtz.as_ref())?;
            write_distribution(out, "DTM", dtm.as_ref())?;
        }
    }
    Ok(())
}

fn write_longest(
    out: &mut dyn Write,
    entry: &TableEntry,
    distance: &str,
    stats: &Statistics,
) -> io::Result<()> {
    for (kind, longest) in [("win, ", stats.longest_win), ("loss,", stats.longest_loss)] {
        if let Some(longest) = longest {
            writeln!(out, "  longest {kind} {distance} {:>3}: {}", longest.plies, entry.position(longest))?;
        }
    }
    Ok(())
}

/// In the columns of the table's wins and losses.
fn write_distribution(
    out: &mut dyn Write,
    distance: &str,
    distribution: Option<&Distribution>,
) -> io::Result<()> {
    for count in distribution.into_iter().flat_map(Distribution::counts) {
        writeln!(
            out,
            "  {distance} {:>3}   {:>11} {:>11} {:>11}",
            count.plies, count.wins, "", count.losses
        )?;
    }
    Ok(())
}
