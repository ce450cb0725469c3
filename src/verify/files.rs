//! Whether the files are whole: their headers, checksums and fingerprints.

use crate::error::{Error, Result};
use crate::game::{Depth, Table};
use crate::kernels::Kernel;
use crate::storage::{Store, Stream, TableFile, dtm, dtz, values};

use super::published;

/// A file that cannot be trusted.
pub struct Damage {
    pub table: Table,
    pub stream: Stream,
    /// Names the file, the fault and the remedy.
    pub error: Error,
}

#[derive(Default)]
pub struct FileReport {
    /// The files that passed, and their bytes.
    pub files: usize,
    pub bytes: u64,
    /// Those of them that also have the published fingerprint.
    pub published: usize,
    pub damaged: Vec<Damage>,
}

/// Checks every file that these tables have, calling `checked` after each table.
pub fn check_files(store: &Store, tables: &[Table], checked: &dyn Fn(Table)) -> Result<FileReport> {
    let (kernel, published, mut report) =
        (Kernel::chosen()?, published::fingerprints(store.rules()), FileReport::default());
    for &table in tables {
        let mut values: Option<TableFile> = None;
        for stream in Stream::of(store.rules(), table, Depth::Dtm) {
            let expected = published.get(&(table, stream)).copied();
            let check =
                |file: TableFile| check_file(kernel, &file, stream, values.as_ref(), expected).map(|()| file);
            match store.open(table, stream).and_then(|file| file.map(check).transpose()) {
                Ok(Some(file)) => {
                    report.files += 1;
                    report.bytes += file.bytes();
                    report.published += usize::from(expected.is_some());
                    values = values.or((stream == Stream::Values).then_some(file));
                }
                Ok(None) => {}
                Err(error @ Error::Damaged { .. }) => report.damaged.push(Damage { table, stream, error }),
                Err(error) => return Err(error),
            }
        }
        checked(table);
    }
    Ok(report)
}

/// `values` is the table's file of values, if that has passed.
fn check_file(
    kernel: Kernel,
    file: &TableFile,
    stream: Stream,
    values: Option<&TableFile>,
    published: Option<u64>,
) -> Result<()> {
    file.check_pages()?;
    values.map(|values| file.check_goes_with(values)).transpose()?;
    let decoded = match (stream, values) {
        _ if file.is_derived() => None,
        (Stream::Values, _) => Some(values::decoded_fingerprint(kernel, file)?),
        (Stream::Dtz, _) => Some(dtz::decoded_fingerprint(kernel, file)?),
        (Stream::Dtm, values) => {
            values.map(|values| dtm::decoded_fingerprint(kernel, file, values)).transpose()?
        }
    };
    let stated = file.fingerprint();
    if decoded.is_some_and(|decoded| decoded != stated) {
        return Err(file.damaged("its contents do not have the fingerprint in its header".to_owned()));
    }
    match published.filter(|&published| published != stated) {
        Some(published) => Err(file
            .damaged(format!("its fingerprint is {stated:016x}, but the published one is {published:016x}"))),
        None => Ok(()),
    }
}
