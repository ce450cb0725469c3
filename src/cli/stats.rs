//! `trilha stats`.

use std::io::{self, BufWriter, Write};

use serde_json::json;

use super::Options;
use super::solve::count_tables;
use crate::game::Table;
use crate::solve::human_bytes;
use crate::storage::Longest;
use crate::storage::Store;
use crate::storage::Summary;

/// Show each solved table's counts, its longest win and loss, and its size
#[derive(clap::Args)]
#[command(
    after_help = "Counts are of all arrangements, for the player to move, who is White in the examples.

Examples:
  trilha stats
  trilha stats --table 8v7 --json"
)]
pub struct Arguments {
    /// Only this table, such as 6v4 or 4+5v3+5; may be repeated
    #[arg(long, value_name = "NAME")]
    table: Vec<Table>,
}

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<()> {
    let store = Store::new(&options.directory()?, options.rules()?);
    let summaries = store.select(&arguments.table)?.into_iter().map(|table| Summary::read(&store, table));
    let summaries = summaries.collect::<crate::Result<Vec<_>>>()?;
    let mut out = BufWriter::new(io::stdout().lock());
    if options.json {
        let tables: Vec<_> = summaries.iter().map(to_json).collect();
        writeln!(out, "{}", json!({"rules": store.rules().to_string(), "tables": tables}))?;
    } else {
        write_text(&mut out, &store, &summaries)?;
    }
    Ok(out.flush()?)
}

fn to_json(summary: &Summary) -> serde_json::Value {
    let Summary { table, stats, mates, .. } = summary;
    let plies = |longest: Option<Longest>| longest.map(|longest| longest.plies);
    let example = |longest: Option<Longest>| longest.map(|longest| summary.position(longest).to_string());
    let (mate_win, mate_loss) = mates.map_or((None, None), |mates| (mates.longest_win, mates.longest_loss));
    let fingerprints = summary
        .fingerprints
        .iter()
        .map(|(stream, hash)| (stream.extension().to_owned(), json!(format!("{hash:016x}"))));
    json!({
        "name": table.to_string(),
        "mover": table.mover, "opponent": table.opponent, "mover_hand": table.mover_hand, "opponent_hand": table.opponent_hand,
        "wins": stats.wins, "draws": stats.draws, "losses": stats.losses,
        "longest_win": plies(stats.longest_win), "longest_loss": plies(stats.longest_loss),
        "longest_win_position": example(stats.longest_win), "longest_loss_position": example(stats.longest_loss),
        "longest_dtm_win": plies(mate_win), "longest_dtm_loss": plies(mate_loss),
        "longest_dtm_win_position": example(mate_win), "longest_dtm_loss_position": example(mate_loss),
        "derived": summary.derived, "bytes": summary.bytes, "fingerprints": fingerprints.collect::<serde_json::Map<_, _>>(),
    })
}

fn write_text(out: &mut impl Write, store: &Store, summaries: &[Summary]) -> io::Result<()> {
    writeln!(out, "Rules: {}. Values are for the player to move.", store.rules())?;
    writeln!(out, "{:<11} {:>11} {:>11} {:>11} {:>9}", "table", "wins", "draws", "losses", "size")?;
    for summary in summaries {
        let Summary { table, stats, .. } = summary;
        let size = if summary.derived { "derived".to_owned() } else { human_bytes(summary.bytes) };
        writeln!(out, "{table:<11} {:>11} {:>11} {:>11} {size:>9}", stats.wins, stats.draws, stats.losses)?;
        for (unit, stats) in [("DTZ", Some(*stats)), ("DTM", summary.mates)] {
            let longest = stats
                .into_iter()
                .flat_map(|stats| [("win, ", stats.longest_win), ("loss,", stats.longest_loss)]);
            for (kind, longest) in longest.filter_map(|(kind, longest)| Some((kind, longest?))) {
                writeln!(out, "  longest {kind} {unit} {:>3}: {}", longest.plies, summary.position(longest))?;
            }
        }
    }
    let bytes = summaries.iter().map(|summary| summary.bytes).sum();
    writeln!(
        out,
        "{} of {}, {}.",
        count_tables(summaries.len()),
        Table::all(store.rules()).len(),
        human_bytes(bytes)
    )
}
