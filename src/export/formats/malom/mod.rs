//! Malom's database: a `.sec2` file for each table ("sector"), and a `.secval` file that lists them.
//!
//! Malom grades draws by giving each sector a value. These files give every sector 0, so a slot holds
//! just win, draw or loss and the plies to the end.

mod sector;
mod slot;
mod variant;

use std::fs;
use std::path::Path;

pub use sector::{sector_bytes, slots};
pub use variant::MalomVariant;

use crate::error::{Error, Result};
use crate::export::progress::{ExportStage, OnProgress};
use crate::export::tables::load_whole;
use crate::game::{Depth, Table};
use crate::stop::Stop;
use crate::storage::Store;

/// Fills a directory from tables that are solved with DTM, and counts the slots.
pub fn write(
    variant: MalomVariant,
    store: &Store,
    tables: &[Table],
    directory: &Path,
    stop: &Stop,
    on_progress: OnProgress,
) -> Result<u64> {
    let slots = tables.iter().copied().map(slots).sum();
    let mut done = 0;
    for &table in tables {
        let whole = load_whole(store, table, Depth::Dtm)?;
        let sector = sector::Sector { keys: variant.keys(), table, whole: &whole };
        sector.write(&directory.join(variant.sector_name(table)), stop, |more| {
            done += more;
            on_progress(ExportStage::Exporting.at(done, slots));
        })?;
    }
    let list = directory.join(variant.list_name());
    fs::write(&list, variant.list()).map_err(Error::at(&list))?;
    Ok(slots)
}
