//! Looking positions up in the tables.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::game::{Depth, Position, Rules, Table, Value, Verdict};

/// The tables of one set of rules. Files open lazily, and one value serves many threads.
pub struct Tablebase {
    directory: PathBuf,
    rules: Rules,
}

impl Tablebase {
    /// Opens the tables for `rules` under a directory, which need not exist yet.
    pub fn open(directory: impl AsRef<Path>, rules: Rules) -> Result<Tablebase> {
        Ok(Tablebase { directory: directory.as_ref().to_owned(), rules })
    }

    /// The rules of these tables.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The value for the mover, taking the clock into account. The fastest look-up.
    pub fn value(&self, position: &Position) -> Result<Value> {
        Err(Error::Missing { table: position.table().to_string(), command: "trilha solve".to_owned() })
    }

    /// The value and the distances for the mover, taking the clock into account.
    pub fn probe(&self, position: &Position) -> Result<Verdict> {
        self.value(position).map(Verdict::plain)
    }

    /// Whether the mover wins, taking the clock into account. While placing, cheaper than `value`.
    pub(crate) fn is_won(&self, position: &Position) -> Result<bool> {
        Ok(self.value(position)? == Value::Win)
    }

    pub(crate) fn directory(&self) -> &Path {
        &self.directory
    }

    /// The most that is solved of a table. A placing table has no DTZ, so `Depth::None` or `Dtm`.
    pub(crate) fn depth(&self, _table: Table) -> Option<Depth> {
        None
    }
}
