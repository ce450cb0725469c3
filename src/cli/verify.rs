//! `trilha verify`.

use std::io::{self, Write};

use serde_json::json;

use super::Options;
use super::progress::Bar;
use super::solve::count_tables;
use crate::game::Table;
use crate::solve::human_bytes;
use crate::storage::Store;
use crate::storage::Stream;
use crate::verify::{DeepCheck, DeepReport, Sample, check_files};
use crate::{Depth, Error};

/// Check that the tables are undamaged and, with --deep, that they are right
#[derive(clap::Args)]
#[command(after_help = "A partial set is no error. Damage or a wrong position gives exit code 4.

Examples:
  trilha verify
  trilha verify --deep --sample 10000000 --seed 7
  trilha verify --deep --all --table 6v4")]
pub struct Arguments {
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

    /// Derive every position of the large tables too
    #[arg(long, requires = "deep", conflicts_with_all = ["sample", "seed"])]
    all: bool,

    /// Only this table, such as 6v4 or 4+5v3+5; may be repeated
    #[arg(long, value_name = "NAME")]
    table: Vec<Table>,
}

struct Findings {
    store: Store,
    /// The game's tables whose values are there, and the others.
    present: Vec<Table>,
    missing: Vec<Table>,
    /// The files that passed, their bytes, and those of them that have a published fingerprint.
    files: usize,
    bytes: u64,
    published: usize,
    /// Each names a file, its fault and the remedy.
    damaged: Vec<Error>,
    deep: Option<DeepReport>,
}

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<()> {
    let store = Store::new(&options.directory()?, options.rules()?);
    // A partial set is no error, but a mistyped directory must not pass for one.
    if !store.root().is_dir() {
        return Err(store.missing(Table::start(store.rules()), Stream::Values).into());
    }
    let mut findings = examine_files(store, &arguments.table, options)?;
    if arguments.deep && findings.damaged.is_empty() {
        let drawn = Sample::Drawn { positions: arguments.sample, seed: arguments.seed };
        let (store, sample) = (&findings.store, if arguments.all { Sample::All } else { drawn });
        let check = DeepCheck::new(store, &store.select(&arguments.table)?, sample)?;
        let bar = Bar::new(options, check.positions(), "deriving positions");
        findings.deep = Some(check.run(&|positions| bar.advance(positions))?);
    }

    let mut out = io::stdout().lock();
    let written =
        if options.json { writeln!(out, "{}", findings.to_json()) } else { findings.write(&mut out) };
    // A fault decides the exit code even if nobody reads the report.
    let wrong = findings.deep.and_then(|deep| deep.wrong).map(|wrong| wrong.error(&findings.store));
    let Some(last) = wrong.or_else(|| findings.damaged.pop()) else { return Ok(written?) };
    for error in findings.damaged {
        // Nobody is left to tell if stderr is closed.
        let _ = writeln!(io::stderr(), "error: {error}");
    }
    Err(last.into())
}

fn examine_files(store: Store, named: &[Table], options: &Options) -> crate::Result<Findings> {
    let all = Table::all(store.rules());
    let (present, missing) = all.iter().partition(|&&table| store.has(table, Stream::Values));
    let (tables, strays) =
        if named.is_empty() { (all, store.strays()?) } else { (store.select(named)?, Vec::new()) };
    let bytes = |table: Table| -> u64 {
        let files = Stream::ALL.into_iter().filter_map(|stream| store.path(table, stream).metadata().ok());
        files.map(|file| file.len()).sum()
    };
    let bar = Bar::new(options, tables.iter().map(|&table| bytes(table)).sum(), "checking files");
    let mut report = check_files(&store, &tables, &|table| bar.advance(bytes(table)))?;
    report
        .damaged
        .retain(|damage| strays.iter().all(|stray| stray.path != store.path(damage.table, damage.stream)));
    let damaged = report.damaged.into_iter().map(|damage| damage.error);
    Ok(Findings {
        present,
        missing,
        files: report.files,
        bytes: report.bytes,
        published: report.published,
        damaged: damaged.chain(strays.into_iter().map(|stray| stray.error)).collect(),
        deep: None,
        store,
    })
}

impl Findings {
    /// The tables that have a stream.
    fn with(&self, stream: Stream) -> usize {
        self.present.iter().filter(|&&table| self.store.has(table, stream)).count()
    }

    /// The most that every table there is solved to, as `solve --depth` names it.
    fn depth(&self) -> Option<&'static str> {
        let reaches = |depth: Depth| {
            let has_all = |&table: &Table| {
                Stream::of(self.store.rules(), table, depth).all(|stream| self.store.has(table, stream))
            };
            !self.present.is_empty() && self.present.iter().all(has_all)
        };
        let names = [(Depth::Dtm, "dtm"), (Depth::Dtz, "dtz"), (Depth::None, "none")];
        names.into_iter().find(|&(depth, _)| reaches(depth)).map(|(_, name)| name)
    }

    fn to_json(&self) -> serde_json::Value {
        let names = |tables: &[Table]| tables.iter().map(Table::to_string).collect::<Vec<_>>();
        let damaged = self.damaged.iter().filter_map(|error| match error {
            Error::Damaged { path, reason, remedy, .. } => {
                Some(json!({"file": path.to_string_lossy(), "reason": reason, "remedy": remedy}))
            }
            _ => None,
        });
        let wrong = self.deep.iter().flat_map(|deep| &deep.wrong).next().map(|wrong| {
            json!({
                "table": wrong.table.to_string(),
                "file": self.store.path(wrong.table, wrong.stream).to_string_lossy(),
                "position": wrong.position.map(|position| position.to_string()),
                "stored": wrong.stored, "derived": wrong.derived,
            })
        });
        let deep = self.deep.as_ref().map(|deep| {
            json!({
                "positions": deep.positions, "in_full": deep.in_full, "sampled": deep.sampled,
                "values_only": deep.values_only, "derived": deep.derived,
                "unchecked": names(&deep.unchecked), "wrong": wrong,
            })
        });
        json!({
            "rules": self.store.rules().to_string(), "directory": self.store.directory().to_string_lossy(),
            "ok": self.damaged.is_empty() && wrong.is_none(), "complete": self.missing.is_empty(),
            "tables": self.present.len(), "missing": names(&self.missing), "depth": self.depth(),
            "files": self.files, "bytes": self.bytes, "published": self.published,
            "damaged": damaged.collect::<Vec<_>>(), "deep": deep,
        })
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let (present, all) = (self.present.len(), self.present.len() + self.missing.len());
        writeln!(
            out,
            "Rules:      {}\nDirectory:  {}",
            self.store.rules(),
            self.store.directory().display()
        )?;
        let extent = match present {
            0 => "nothing is solved",
            _ if present < all => "a partial set",
            _ => "the whole game",
        };
        writeln!(out, "Tables:     {present} of {all}, {extent}")?;
        if present > 0 {
            let sliding = self.present.iter().filter(|table| table.is_sliding()).count();
            let (dtz, dtm) = (self.with(Stream::Dtz), self.with(Stream::Dtm));
            writeln!(out, "Distances:  DTZ in {dtz} of {sliding} sliding tables, DTM in {dtm} of {present}")?;
        }
        let (files, bytes, damaged) = (self.files, human_bytes(self.bytes), self.damaged.len());
        writeln!(out, "Files:      {files} sound ({bytes}), {damaged} damaged")?;
        match self.published {
            0 => writeln!(out, "Published:  no fingerprints are listed for these files")?,
            listed => writeln!(out, "Published:  {listed} of {files} fingerprints are listed, and match")?,
        }
        self.deep.iter().try_for_each(|deep| write_deep(out, deep))
    }
}

fn write_deep(out: &mut impl Write, deep: &DeepReport) -> io::Result<()> {
    let DeepReport { positions, sampled, .. } = deep;
    let in_full = count_tables(deep.in_full);
    writeln!(
        out,
        "Deep:       {positions} positions follow from their moves ({in_full} in full, {sampled} sampled)"
    )?;
    let remarks = [
        (deep.derived, "derived, with no stored positions to check"),
        (deep.unchecked.len(), "not checked, for lack of a successor"),
        (deep.values_only, "without DTZ, where it is not proved that wins make progress"),
    ];
    for (tables, remark) in remarks.into_iter().filter(|&(tables, _)| tables > 0) {
        writeln!(out, "            {} {remark}", count_tables(tables))?;
    }
    deep.wrong
        .iter()
        .try_for_each(|wrong| writeln!(out, "Wrong:      table {}, where the check stopped", wrong.table))
}
