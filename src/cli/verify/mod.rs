//! `trilha verify`.

mod findings;

use std::io::{self, Write};
use std::sync::Arc;

use findings::Findings;

use super::Options;
use super::options::tell;
use super::progress::{Bar, human_time};
use super::signals::stop_on_signals;
use super::solve::count_tables;
use crate::Error;
use crate::game::Table;
use crate::present::to_json;
use crate::storage::{Store, Stream, check_files};
use crate::verify::{DeepCheck, DeepReport, ProofRecord, Sample};

/// Check that the tables are undamaged and, with --deep, right
#[derive(clap::Args)]
#[command(
    after_help = "A partial set is no error. Having nothing to check gives exit code 3, and damage or a wrong position 4.

Examples:
  trilha verify
  trilha verify --deep --sample 10000000 --seed 7
  trilha verify --deep --all"
)]
pub struct VerifyArguments {
    /// Also derive values and distances from each position's moves: all of the small tables, and a sample of the large ones
    #[arg(long)]
    deep: bool,

    /// Positions to draw from the large tables, in all
    #[arg(long, value_name = "N", requires = "deep", default_value_t = 1_000_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    sample: u64,

    /// The same seed draws the same positions
    #[arg(long, value_name = "N", requires = "deep", default_value_t = 0)]
    seed: u64,

    /// Prove every position of every table. After Ctrl-C, the same command goes on where it stopped
    #[arg(long, requires = "deep", conflicts_with_all = ["sample", "seed"])]
    all: bool,

    /// Only this table, such as 6v4 or 4+5v3+5; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    table: Vec<Table>,
}

pub fn run(arguments: &VerifyArguments, options: &Options) -> anyhow::Result<()> {
    let store = Store::new(&options.directory()?, options.rules());
    let mut findings = examine_files(store, &arguments.table, options)?;
    if findings.present.is_empty() {
        findings.gap = Some(findings.store.missing(Table::start(options.rules()), Stream::Values));
    } else if arguments.deep && findings.damaged.is_empty() {
        let mut deep = derive_positions(&findings.store, arguments, options)?;
        findings.gap = deep.first_missing.take().filter(|_| arguments.all);
        findings.deep = Some(deep);
    }

    let mut out = io::stdout().lock();
    let written = if options.json {
        writeln!(out, "{}", to_json(&findings.to_json()))
    } else {
        findings.write(&mut out)
    };

    // A fault decides the exit code even if nobody reads the report.
    let wrong = findings.wrong().map(|wrong| wrong.error(&findings.store));
    let mut faults = findings.damaged;
    faults.extend(wrong);
    let Some(last) = faults.pop() else {
        let Some(gap) = findings.gap else { return Ok(written?) };
        return Err(gap.into());
    };
    for fault in faults {
        tell(format_args!("error: {fault}"));
    }
    Err(last.into())
}

/// Checks the files of the `named` tables, or if none is named, all in the game's folders.
fn examine_files(store: Store, named: &[Table], options: &Options) -> crate::Result<Findings> {
    let all = Table::all(store.rules());
    let (present, missing) = all.iter().partition(|&&table| store.has(table, Stream::Values));
    let strays = if named.is_empty() { store.strays()? } else { Vec::new() };
    let tables = if named.is_empty() { all } else { store.select(named)? };

    let bar = Bar::new(options, tables.iter().map(|&table| store.bytes(table)).sum(), "checking files");
    let report = check_files(&store, &tables, &|table| bar.advance(store.bytes(table)))?;

    // A stray in a table's place is found twice, and is reported as the stray that it is.
    let mut damaged = Vec::new();
    for damage in report.damaged {
        let path = store.path(damage.table, damage.stream);
        if strays.iter().all(|stray| stray.path != path) {
            damaged.push(damage.error);
        }
    }
    damaged.extend(strays.into_iter().map(|stray| stray.error));
    let is_whole = damaged.is_empty() && named.is_empty();
    Ok(Findings {
        digest: if is_whole { store.digest()? } else { None },
        store,
        present,
        missing,
        files: report.files,
        bytes: report.bytes,
        published: report.published,
        damaged,
        deep: None,
        gap: None,
    })
}

fn derive_positions(
    store: &Store,
    arguments: &VerifyArguments,
    options: &Options,
) -> anyhow::Result<DeepReport> {
    let drawn = Sample::Drawn { positions: arguments.sample, seed: arguments.seed };
    let sample = if arguments.all { Sample::All } else { drawn };
    let mut check = DeepCheck::new(store, &store.select(&arguments.table)?, sample)?;
    // A record goes by fingerprints, and only with no table named have all files been held to theirs.
    let is_resumable = arguments.all && arguments.table.is_empty() && resume(&mut check, store, options)?;
    if arguments.all {
        let seconds = check.work() as f64 / 1e9 / rayon::current_num_threads() as f64;
        options.remark(format_args!("The proof will take about {}.", human_time(seconds)));
    }
    let stop = stop_on_signals(Arc::default());
    let bar = Bar::new(options, check.work(), "deriving positions");
    match check.run(&stop, &|work| bar.advance(work)) {
        Err(Error::Interrupted) if is_resumable => {
            anyhow::bail!("interrupted; the same command goes on from the tables that are proved")
        }
        outcome => Ok(outcome?),
    }
}

/// Whether the check has a record. It can do without.
fn resume(check: &mut DeepCheck<'_>, store: &Store, options: &Options) -> crate::Result<bool> {
    let Some(cache) = dirs::cache_dir().map(|cache| cache.join("trilha")) else { return Ok(false) };
    match ProofRecord::open(&cache, store).map_err(Error::at(&cache)) {
        Ok(record) => {
            if let tables @ 1.. = check.resume(record)? {
                options.remark(format_args!(
                    "Going on after {} that a stopped run proved.",
                    count_tables(tables)
                ));
            }
            Ok(true)
        }
        Err(error) => {
            options.remark(format_args!("If stopped, the proof will have to start again: {error}"));
            Ok(false)
        }
    }
}
