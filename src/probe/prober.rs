//! What answers one question, and how it reads the values that the files store.

use super::files::MappedFiles;
use super::order::Hints;
use crate::error::Result;
use crate::game::{Position, Value};
use crate::kernels::{Kernel, dispatch};
use crate::storage::{Batch, Reading, TableFile};
use crate::tiles::Place;

/// Answers for positions that have the rules of its files. `search.rs` derives the values that are
/// not stored, and `verdict.rs` adds the distances and the clock.
pub struct Prober<'a> {
    pub files: &'a MappedFiles,
    pub kernel: Kernel,
    pub hints: Hints,
}

/// Where a position's value comes from.
enum ValueOrigin<'a> {
    Ending(Value),
    Search,
    File(&'a TableFile),
}

impl Prober<'_> {
    /// The value of a finished game, or else the one that is stored for clock 0. `None` if the
    /// position's table is derived, or if it has a ban.
    pub fn stored_value(&self, position: &Position) -> Result<Option<Value>> {
        dispatch!(self.kernel, _simd => match self.origin(position)? {
            ValueOrigin::Ending(value) => Ok(Some(value)),
            ValueOrigin::Search => Ok(None),
            ValueOrigin::File(file) => Reading::start(file, position).finish().map(Some),
        })
    }

    /// The [`stored_value`](Self::stored_value) of each position of a batch, read together.
    pub fn stored_values(&self, positions: &[Position]) -> Result<Batch<Option<Value>>> {
        dispatch!(self.kernel, _simd => self.read_together(positions))
    }

    #[inline(always)]
    fn read_together(&self, positions: &[Position]) -> Result<Batch<Option<Value>>> {
        let mut values = Batch::new();
        let mut readings = Batch::new();
        // For each reading, the index of its position.
        let mut indices = Batch::new();
        for (index, position) in positions.iter().enumerate() {
            values.push(None);
            match self.origin(position)? {
                ValueOrigin::Ending(value) => values[index] = Some(value),
                ValueOrigin::Search => {}
                ValueOrigin::File(file) => {
                    readings.push(Reading::start(file, position));
                    indices.push(index);
                }
            }
        }
        for (&index, value) in indices.iter().zip(Reading::finish_all(&readings)?) {
            values[index] = Some(value);
        }
        Ok(values)
    }

    #[inline(always)]
    fn origin(&self, position: &Position) -> Result<ValueOrigin<'_>> {
        if let Some(ending) = position.ending() {
            return Ok(ValueOrigin::Ending(ending.value()));
        }
        let file = self.files.values(position.table())?;
        Ok(if file.is_derived() || position.has_ban() {
            ValueOrigin::Search
        } else {
            ValueOrigin::File(file)
        })
    }
}

/// The copy of a position that its table's files hold.
#[inline(always)]
pub fn place_in(file: &TableFile, position: &Position) -> Place<'static> {
    let layout = file.layout();
    layout.locate(position.pieces()).first_copy(layout.rings)
}
