//! The tables that a proof has passed so far, so that it can go on after being stopped.
//!
//! The record is a file with a line for each table: a hash of its headers, fingerprints included,
//! and of those of every table that play can reach from it. So a change to any of them voids the line.
//! Use it only after `check_files` has held all those files to their fingerprints.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use twox_hash::XxHash3_64;

use crate::error::Result;
use crate::game::{Depth, Table};
use crate::storage::Store;

pub struct ProofRecord {
    path: PathBuf,
    file: File,
    earlier: String,
    hashes: HashMap<Table, u64>,
}

impl ProofRecord {
    /// Opens or begins the record of a game's tables, in a `directory` that is not theirs: tables
    /// may be read-only, and those from someone else must not bring a record with them.
    pub fn open(directory: &Path, store: &Store) -> io::Result<ProofRecord> {
        let game = format!("{:?} {}", fs::canonicalize(store.root())?, store.rules());
        let path = directory.join(format!("proof-{:016x}", XxHash3_64::oneshot(game.as_bytes())));
        fs::create_dir_all(directory)?;
        let file = File::options().append(true).create(true).open(&path)?;
        let earlier = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
        Ok(ProofRecord { path, file, earlier, hashes: HashMap::new() })
    }

    pub(super) fn has(&mut self, store: &Store, table: Table) -> Result<bool> {
        let line = self.line(store, table)?;
        Ok(self.earlier.contains(&line))
    }

    pub(super) fn add(&mut self, store: &Store, table: Table) -> Result<()> {
        let line = self.line(store, table)?;
        // A line that is lost only means that its table is proved again.
        let _ = self.file.write_all(line.as_bytes());
        Ok(())
    }

    /// Removes the record of a proof that has come to its end, so that the next one starts afresh.
    pub(super) fn discard(self) {
        drop(self.file);
        // What is left is still true.
        let _ = fs::remove_file(self.path);
    }

    fn line(&mut self, store: &Store, table: Table) -> Result<String> {
        Ok(format!("{:016x} {table}\n", self.hash(store, table)?))
    }

    fn hash(&mut self, store: &Store, table: Table) -> Result<u64> {
        if let Some(&hash) = self.hashes.get(&table) {
            return Ok(hash);
        }
        let mut text = format!("{} {}", env!("CARGO_PKG_VERSION"), store.rules());
        for side in table.with_its_pair(store.rules()) {
            for stream in store.streams(side, Depth::Dtm) {
                let file = store.open(side, stream)?;
                let header = file.map(|file| (file.fingerprint(), file.is_derived(), *file.stats()));
                text += &format!(" {side} {header:?}");
            }
            for input in side.inputs(store.rules()) {
                text += &format!(" {}", self.hash(store, input)?);
            }
        }
        let hash = XxHash3_64::oneshot(text.as_bytes());
        self.hashes.insert(table, hash);
        Ok(hash)
    }
}
