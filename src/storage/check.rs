//! Whether the files are whole: their headers, checksums and fingerprints.

use std::collections::HashMap;

use super::file::TableFile;
use super::identity::Identity;
use super::store::Store;
use super::stream::Stream;
use super::{dtm, dtz, published, values};
use crate::error::{Error, Fault, Result};
use crate::game::{Depth, Table};
use crate::kernels::Kernel;

/// A file that cannot be trusted.
pub struct DamagedFile {
    pub table: Table,
    pub stream: Stream,
    /// Names the file, the fault and the remedy.
    pub error: Error,
}

#[derive(Default)]
pub struct FileReport {
    /// The files that passed.
    pub files: usize,
    /// Their size.
    pub bytes: u64,
    /// Those of them that also have the published fingerprint.
    pub published: usize,
    pub damaged: Vec<DamagedFile>,
}

/// Checks every file that these tables have, calling `checked` after each table.
pub fn check_files(store: &Store, tables: &[Table], checked: &dyn Fn(Table)) -> Result<FileReport> {
    let mut check = FileCheck::new(store)?;
    for &table in tables {
        check.add(table)?;
        checked(table);
    }
    Ok(check.report)
}

/// A check that goes one table at a time.
pub struct FileCheck<'a> {
    store: &'a Store,
    kernel: Kernel,
    published: HashMap<Identity, u64>,
    pub report: FileReport,
}

impl FileCheck<'_> {
    pub fn new(store: &Store) -> Result<FileCheck<'_>> {
        let published = published::fingerprints();
        Ok(FileCheck { store, kernel: Kernel::chosen()?, published, report: FileReport::default() })
    }

    /// Checks the files that a table has. Damage goes in the report, and is no failure.
    pub fn add(&mut self, table: Table) -> Result<()> {
        let mut sound_values = None;
        for stream in self.store.streams(table, Depth::Dtm) {
            let identity = self.store.identity(table, stream);
            // A file under such a name is a stray: no solve could make it again.
            if !identity.is_possible() {
                continue;
            }
            match self.open_and_check(identity, sound_values.as_ref()) {
                Ok(Some(file)) => {
                    self.report.files += 1;
                    self.report.bytes += file.bytes();
                    self.report.published += usize::from(self.published.contains_key(&identity));
                    if stream == Stream::Values {
                        sound_values = Some(file);
                    }
                }
                Ok(None) => {}
                Err(error @ Error::Damaged(_)) => {
                    self.report.damaged.push(DamagedFile { table, stream, error })
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// `sound_values` is the table's file of values, if that has passed.
    fn open_and_check(
        &self,
        identity: Identity,
        sound_values: Option<&TableFile>,
    ) -> Result<Option<TableFile>> {
        let Some(file) = self.store.open(identity.table(), identity.stream())? else { return Ok(None) };
        file.check_pages()?;
        if let Some(values) = sound_values {
            file.check_goes_with(values)?;
        }
        let stated = file.fingerprint();
        let decoded = self.decoded_fingerprint(&file, identity.stream(), sound_values)?;
        if decoded.is_some_and(|decoded| decoded != stated) {
            return Err(file.refusal(&Fault::WrongFingerprint));
        }
        match self.published.get(&identity) {
            Some(&published) if published != stated => {
                Err(file.refusal(&Fault::NotAsPublished { stated, published }))
            }
            _ => Ok(Some(file)),
        }
    }

    /// `None` for a derived table, which has nothing to decode, and for DTM without its values.
    fn decoded_fingerprint(
        &self,
        file: &TableFile,
        stream: Stream,
        sound_values: Option<&TableFile>,
    ) -> Result<Option<u64>> {
        if file.is_derived() {
            return Ok(None);
        }
        match stream {
            Stream::Values => values::decoded_fingerprint(self.kernel, file).map(Some),
            Stream::Dtz => dtz::decoded_fingerprint(self.kernel, file).map(Some),
            Stream::Dtm => {
                sound_values.map(|values| dtm::decoded_fingerprint(self.kernel, file, values)).transpose()
            }
        }
    }
}
