//! What answers one question, and how it reads the values that the files store.

use arrayvec::ArrayVec;

use super::files::Files;
use super::order::Hints;
use crate::error::Result;
use crate::game::{Position, Value};
use crate::kernels::{Kernel, dispatch};
use crate::storage::{Reading, TableFile};
use crate::tiles::Place;

/// The most positions that are read together. A core can wait for little more at once.
pub const BATCH: usize = 16;

pub type Batch<T> = ArrayVec<T, BATCH>;

/// Answers for positions that have the rules of its files. `search.rs` derives the values that are
/// not stored, and `verdict.rs` adds the distances and the clock.
pub struct Prober<'a> {
    pub files: &'a Files,
    pub kernel: Kernel,
    pub hints: Hints,
}

/// How far a look-up in a batch has got.
enum Progress<T> {
    Over(Value),
    Derived,
    Stored(T),
}

impl Prober<'_> {
    /// The value of a finished game, or else the one that is stored for clock 0. `None` if the
    /// position's table is derived.
    pub fn stored_value(&self, position: &Position) -> Result<Option<Value>> {
        dispatch!(self.kernel, _simd => Ok(match self.start_reading(position)? {
            Progress::Over(value) => Some(value),
            Progress::Derived => None,
            Progress::Stored(reading) => Some(reading.count().value()),
        }))
    }

    /// The [`stored_value`](Self::stored_value) of each of up to [`BATCH`] positions. Each step is
    /// taken for all of them before the next, so that their cache misses overlap.
    pub fn stored_values(&self, positions: &[Position]) -> Result<Batch<Option<Value>>> {
        dispatch!(self.kernel, _simd => {
            let mut started = Batch::new();
            for position in positions {
                started.push(self.start_reading(position)?);
            }
            let mut counted = Batch::new();
            for progress in &started {
                counted.push(match *progress {
                    Progress::Over(value) => Progress::Over(value),
                    Progress::Derived => Progress::Derived,
                    Progress::Stored(reading) => Progress::Stored(reading.count()),
                });
            }
            let mut values = Batch::new();
            for progress in &counted {
                values.push(match *progress {
                    Progress::Over(value) => Some(value),
                    Progress::Derived => None,
                    Progress::Stored(counted) => Some(counted.value()),
                });
            }
            Ok(values)
        })
    }

    #[inline(always)]
    fn start_reading(&self, position: &Position) -> Result<Progress<Reading<'_>>> {
        if let Some(ending) = position.ending() {
            return Ok(Progress::Over(ending.value()));
        }
        let file = self.files.values(position.table())?;
        if file.is_derived() {
            return Ok(Progress::Derived);
        }
        Ok(Progress::Stored(Reading::start(file, place_in(file, position))?))
    }
}

/// The copy of a position that its table's files hold.
#[inline(always)]
pub fn place_in(file: &TableFile, position: &Position) -> Place<'static> {
    let layout = file.layout();
    layout.locate(position.pieces()).first_copy(layout.rings)
}
