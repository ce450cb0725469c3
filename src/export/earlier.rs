//! Tells an earlier export, which can be made again, from a file that holds anything more.
//!
//! A wrong "no" costs only a file left beside the new one, so every doubt counts as no.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use super::formats::malom::{self, Variant};
#[cfg(feature = "parquet")]
use super::formats::parquet;
#[cfg(feature = "sqlite")]
use super::formats::sqlite;
use super::formats::text;
use super::watcher::Watcher;
use crate::game::Table;

/// Whether the file is an export with rows, in any format, and nothing else.
pub fn is_export(path: &Path, watcher: &dyn Watcher) -> bool {
    let passes = |check: &dyn Fn(File) -> io::Result<bool>| File::open(path).and_then(check).unwrap_or(false);
    #[cfg(feature = "sqlite")]
    if passes(&|file| sqlite::is_export(&file)) {
        return true;
    }
    #[cfg(feature = "parquet")]
    if passes(&|file| Ok(parquet::is_export(&file))) {
        return true;
    }
    passes(&|file| text::is_export(BufReader::new(Watched { file, watcher })))
}

/// Whether the file is this table's sector, as an export writes it.
pub fn is_exported_sector(path: &Path, variant: Variant, table: Table, watcher: &dyn Watcher) -> bool {
    let check = |file| malom::is_export(variant.keys(), table, Watched { file, watcher });
    path.is_file() && File::open(path).and_then(check).unwrap_or(false)
}

/// A file that fails once the caller wants to stop, since it may take minutes to read.
struct Watched<'a> {
    file: File,
    watcher: &'a dyn Watcher,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.watcher.check().map_err(io::Error::other)?;
        self.file.read(buffer)
    }
}
