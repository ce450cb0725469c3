//! What `verify` has found, as text and as JSON.

use std::io::{self, Write};

use serde_json::json;

use crate::cli::solve::count_tables;
use crate::game::Table;
use crate::notation::defused;
use crate::present::phrases::human_bytes;
use crate::storage::{Store, Stream};
use crate::verify::{DeepReport, Wrong};
use crate::{Depth, Error};

pub struct Findings {
    pub store: Store,
    /// The game's tables whose values are there.
    pub present: Vec<Table>,
    /// Its other tables.
    pub missing: Vec<Table>,
    /// The files that passed.
    pub files: usize,
    /// Their size.
    pub bytes: u64,
    /// Those of them that have a published fingerprint.
    pub published: usize,
    /// Each names a file, its fault and the remedy.
    pub damaged: Vec<Error>,
    /// Of the whole game, if all its files have passed.
    pub digest: Option<String>,
    pub deep: Option<DeepReport>,
    /// A missing table without which the check that was asked for has not been made.
    pub gap: Option<Error>,
}

impl Findings {
    pub fn to_json(&self) -> serde_json::Value {
        let folders = self.store.folders_in_use();
        json!({
            "rules": self.store.rules().to_string(),
            "directories": folders.iter().map(|folder| folder.to_string_lossy()).collect::<Vec<_>>(),
            "ok": self.damaged.is_empty() && self.wrong().is_none() && self.gap.is_none(),
            "complete": self.missing.is_empty(),
            "tables": self.present.len(),
            "missing": self.missing,
            "depth": self.store.common_depth().map(Depth::name),
            "files": self.files,
            "bytes": self.bytes,
            "published": self.published,
            "digest": self.digest,
            "damaged": self.damaged.iter().filter_map(damage_json).collect::<Vec<_>>(),
            "deep": self.deep.as_ref().map(|deep| self.deep_json(deep)),
        })
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let rules = self.store.rules();
        writeln!(out, "Rules:      {rules}")?;
        for folder in self.store.folders_in_use() {
            writeln!(out, "Directory:  {}", defused(&folder.to_string_lossy()))?;
        }
        let present = self.present.len();
        let all = present + self.missing.len();
        let extent = match present {
            0 => "nothing is solved",
            _ if present < all => "a partial set",
            _ => "the whole game",
        };
        writeln!(out, "Tables:     {present} of {all}, {extent}")?;
        if present > 0 {
            let cyclic = self.present.iter().filter(|table| table.is_cyclic(rules)).count();
            let dtz = self.tables_with(Stream::Dtz);
            let dtm = self.tables_with(Stream::Dtm);
            writeln!(out, "Distances:  DTZ in {dtz} of {cyclic} sliding tables, DTM in {dtm} of {present}")?;
        }
        let files = self.files;
        writeln!(
            out,
            "Files:      {files} sound ({}), {} damaged",
            human_bytes(self.bytes),
            self.damaged.len()
        )?;
        match self.published {
            0 => writeln!(out, "Published:  no fingerprints are listed for these files")?,
            listed => writeln!(out, "Published:  {listed} of {files} fingerprints are listed, and match")?,
        }
        if let Some(digest) = &self.digest {
            writeln!(out, "Digest:     {digest}")?;
        }
        self.deep.as_ref().map_or(Ok(()), |deep| write_deep(out, deep))
    }

    /// The entry at which the deep check stopped.
    pub fn wrong(&self) -> Option<&Wrong> {
        self.deep.as_ref()?.wrong.as_ref()
    }

    fn tables_with(&self, stream: Stream) -> usize {
        self.present.iter().filter(|&&table| self.store.has(table, stream)).count()
    }

    fn deep_json(&self, deep: &DeepReport) -> serde_json::Value {
        json!({
            "positions": deep.positions,
            "in_full": deep.in_full,
            "resumed": deep.resumed,
            "sampled": deep.sampled,
            "values_only": deep.values_only,
            "derived": deep.derived,
            "unchecked": deep.unchecked,
            "wrong": deep.wrong.as_ref().map(|wrong| self.wrong_json(wrong)),
        })
    }

    fn wrong_json(&self, wrong: &Wrong) -> serde_json::Value {
        json!({
            "table": wrong.table,
            "file": self.store.path(wrong.table, wrong.stream).to_string_lossy(),
            "position": wrong.position.map(|position| position.to_string()),
            "stored": wrong.stored,
            "derived": wrong.derived,
        })
    }
}

fn damage_json(error: &Error) -> Option<serde_json::Value> {
    let Error::Damaged(damage) = error else { return None };
    Some(
        json!({"file": damage.path.to_string_lossy(), "reason": damage.fault.to_string(), "remedy": damage.advice()}),
    )
}

fn write_deep(out: &mut impl Write, deep: &DeepReport) -> io::Result<()> {
    writeln!(
        out,
        "Deep:       {} positions follow from their moves ({} in full, {} sampled)",
        deep.positions,
        count_tables(deep.in_full),
        deep.sampled,
    )?;
    let remarks = [
        (deep.resumed, "proved by an earlier run, which was stopped"),
        (deep.derived, "derived, with no stored positions to draw"),
        (deep.unchecked.len(), "not checked, for lack of a successor"),
        (deep.values_only, "without DTZ, where it is not proved that wins make progress"),
    ];
    for (tables, remark) in remarks {
        if tables > 0 {
            writeln!(out, "            {} {remark}", count_tables(tables))?;
        }
    }
    if let Some(wrong) = &deep.wrong {
        writeln!(out, "Wrong:      table {}, where the check stopped", wrong.table)?;
    }
    Ok(())
}
