//! Copying a game's files into another directory.
//!
//! Files appear whole, and in the order in which a solve writes them. So a copy that is cut short
//! leaves a usable part of the game, and the next one goes on from there.

use std::fs::File;
use std::io;

use super::check::FileCheck;
use super::file::TableFile;
use super::folder;
use super::store::Store;
use super::stream::Stream;
use crate::error::{Error, Fault, Result};
use crate::game::Table;

/// What a copy came to.
#[derive(Default)]
pub struct Copied {
    /// The files that were written.
    pub files: usize,
    /// Their size.
    pub bytes: u64,
    /// The files that the target had, sound and with the same contents.
    pub already_there: usize,
}

impl Store {
    /// Copies every file of the solved tables to the same game's `target`, calling `copied` after each
    /// table. It writes over nothing but damaged copies of those files.
    pub fn copy_to(&self, target: &Store, copied: &dyn Fn(Table)) -> Result<Copied> {
        let tables = self.select(&[])?;
        target.prepare()?;
        let _in_use = [self.hold_off_removals(), target.hold_off_removals()];
        let lacking_bytes = |&table: &Table| self.bytes(table).saturating_sub(target.bytes(table));
        target.check_room(tables.iter().map(lacking_bytes).sum())?;

        let mut check = FileCheck::new(self)?;
        let mut total = Copied::default();
        for table in tables {
            check.add(table)?;
            if let Some(damaged) = check.report.damaged.pop() {
                return Err(damaged.error);
            }
            // The values come last, since they are what marks a table as solved.
            for (stream, file) in self.files(table)?.into_iter().rev() {
                if target.has_copy(table, stream, &file)? {
                    total.already_there += 1;
                } else {
                    target.write_copy(table, stream, &file)?;
                    total.files += 1;
                    total.bytes += file.bytes();
                }
            }
            copied(table);
        }
        if self.has(Table::start(self.rules()), Stream::Values) {
            target.leave_mark();
        }
        Ok(total)
    }

    /// Whether the `original` is here already. Fails if its place is taken by what must be kept.
    fn has_copy(&self, table: Table, stream: Stream, original: &TableFile) -> Result<bool> {
        let path = self.path(table, stream);
        match self.sound_file(table, stream) {
            Ok(file) if file.fingerprint() == original.fingerprint() => Ok(true),
            // One of the two was solved wrongly, and nothing here can tell which.
            Ok(_) => {
                Err(self
                    .refusal(&path, Fault::DiffersFrom { original: original.path().display().to_string() }))
            }
            Err(Error::Missing(_) | Error::Damaged(_)) => {
                match self.intruder(self.identity(table, stream))? {
                    Some(fault) => Err(self.refusal(&path, fault)),
                    None => Ok(false),
                }
            }
            Err(error) => Err(error),
        }
    }

    fn write_copy(&self, table: Table, stream: Stream, original: &TableFile) -> Result<()> {
        let mut source = File::open(original.path()).map_err(Error::at(original.path()))?;
        let name = self.identity(table, stream).file_name();
        folder::write_whole(&self.folder_of(table), &name, |file| io::copy(&mut source, file).map(drop))
            .map_err(Error::at(&self.path(table, stream)))?;
        self.sound_file(table, stream).map(drop)
    }

    fn sound_file(&self, table: Table, stream: Stream) -> Result<TableFile> {
        let file = self.require(table, stream)?;
        file.check_pages()?;
        Ok(file)
    }
}
