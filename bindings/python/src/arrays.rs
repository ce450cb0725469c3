//! Answers for the rows of arrays, on all cores. Each is written as bytes that NumPy then views.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use rayon::prelude::*;
use trilha::{PendingRemoval, Result, Tablebase, Value};

use crate::actions::{ACTIONS, action_of};
use crate::errors::exception_in_row;
use crate::game::number_of;
use crate::rows::{Row, Rows};
use crate::threads::on_all_cores;

/// In place of the value of an illegal action.
const ILLEGAL: i8 = i8::MIN;

/// In place of a distance that there is not.
const NO_DISTANCE: i32 = -1;

/// Ctrl-C is looked for after this many tasks.
const TASKS_IN_A_ROUND: usize = 512;

/// The rows of a task that looks up one position a row. It takes about a tenth of a millisecond.
const VALUE_ROWS: usize = 256;

/// The rows of a task that looks up every move.
const ACTION_ROWS: usize = 16;

/// The failure of a row, which is counted from the start of its task.
struct RowFailure {
    row: usize,
    error: trilha::Error,
}

/// A signed byte for each row.
pub fn values<'py>(py: Python<'py>, tables: &Tablebase, rows: &Rows) -> PyResult<Bound<'py, PyByteArray>> {
    answer_in_tasks(py, rows.len(), VALUE_ROWS, |first, answers: &mut [[u8; 1]]| {
        // Whole turns are looked up together, which lets the tablebase fetch ahead.
        let mut positions = Vec::with_capacity(answers.len());
        let mut their_rows = Vec::with_capacity(answers.len());
        let reading = each_row(answers, |row, answer| {
            match rows.read(first + row, tables.rules())? {
                Row::Turn(position) => {
                    positions.push(position);
                    their_rows.push(row);
                }
                Row::Removal(pending) => *answer = number_of(best_removal(tables, &pending)?).to_ne_bytes(),
            }
            Ok(())
        });
        for (row, value) in their_rows.into_iter().zip(tables.values(&positions)) {
            answers[row] = number_of(value.map_err(|error| RowFailure { row, error })?).to_ne_bytes();
        }
        // Told last, as its row comes after all of those.
        reading
    })
}

/// Three `i32` for each row: the value, the DTZ and the DTM.
pub fn distances<'py>(py: Python<'py>, tables: &Tablebase, rows: &Rows) -> PyResult<Bound<'py, PyByteArray>> {
    answer_in_tasks(py, rows.len(), VALUE_ROWS, |first, answers: &mut [[u8; 12]]| {
        each_row(answers, |row, answer| {
            let found = match rows.read(first + row, tables.rules())? {
                Row::Turn(position) => {
                    let verdict = tables.probe(&position)?;
                    Distances { value: verdict.value, dtz: verdict.dtz, dtm: verdict.dtm }
                }
                Row::Removal(pending) => distances_of_removal(tables, &pending)?,
            };
            let number = |plies: Option<u16>| plies.map_or(NO_DISTANCE, i32::from);
            let numbers = [number_of(found.value).into(), number(found.dtz), number(found.dtm)];
            answer.copy_from_slice(numbers.map(i32::to_ne_bytes).as_flattened());
            Ok(())
        })
    })
}

/// A signed byte for each action of each row.
pub fn action_values<'py>(
    py: Python<'py>,
    tables: &Tablebase,
    rows: &Rows,
) -> PyResult<Bound<'py, PyByteArray>> {
    answer_in_tasks(py, rows.len(), ACTION_ROWS, |first, answers: &mut [[u8; ACTIONS]]| {
        each_row(answers, |row, answer| {
            let mut values = [ILLEGAL; ACTIONS];
            match rows.read(first + row, tables.rules())? {
                Row::Turn(position) => {
                    for valued in tables.move_values(&position) {
                        let (played, value) = valued?;
                        // A step that closes a mill comes once for each removal.
                        let best = &mut values[action_of(played)];
                        *best = number_of(value).max(*best);
                    }
                }
                Row::Removal(pending) => {
                    for (point, next) in pending.removals() {
                        // Where more are owed, a removal comes once for each way of making those.
                        let best = &mut values[point.index()];
                        *best = number_of(-tables.value(&next)?).max(*best);
                    }
                }
            }
            *answer = values.map(i8::cast_unsigned);
            Ok(())
        })
    })
}

fn best_removal(tables: &Tablebase, pending: &PendingRemoval) -> Result<Value> {
    pending.removals().try_fold(Value::Loss, |best, (_, next)| Ok(best.max(-tables.value(&next)?)))
}

struct Distances {
    value: Value,
    dtz: Option<u16>,
    dtm: Option<u16>,
}

/// The distances count the turn that is under way.
fn distances_of_removal(tables: &Tablebase, pending: &PendingRemoval) -> Result<Distances> {
    let value = best_removal(tables, pending)?;
    let mut best_verdicts = Vec::new();
    for (_, next) in pending.removals() {
        let verdict = tables.probe(&next)?;
        if -verdict.value == value {
            best_verdicts.push(verdict);
        }
    }
    // The removal itself resets the clock, wherever there is one.
    let dtz = best_verdicts.iter().any(|verdict| verdict.dtz.is_some()).then_some(1);
    // One distance that is not known leaves the best unknown.
    let mates: Option<Vec<u16>> = best_verdicts.iter().map(|verdict| verdict.dtm).collect();
    let mates = mates.into_iter().flatten();
    let mate = if value == Value::Win { mates.min() } else { mates.max() };
    Ok(Distances { value, dtz, dtm: mate.map(|plies| plies + 1) })
}

/// Stops at the first row that fails.
fn each_row<T>(
    answers: &mut [T],
    mut answer: impl FnMut(usize, &mut T) -> Result<()>,
) -> Result<(), RowFailure> {
    let mut places = answers.iter_mut().enumerate();
    places.try_for_each(|(row, place)| answer(row, place).map_err(|error| RowFailure { row, error }))
}

/// Makes an array of `WIDTH` bytes a row. `task` is given the number of its first row, and fills in
/// its part. Of the rows that fail, the first is raised.
fn answer_in_tasks<'py, const WIDTH: usize>(
    py: Python<'py>,
    rows: usize,
    task_rows: usize,
    task: impl Fn(usize, &mut [[u8; WIDTH]]) -> Result<(), RowFailure> + Sync,
) -> PyResult<Bound<'py, PyByteArray>> {
    let failure_from = |first: usize, answers: &mut [[u8; WIDTH]]| {
        task(first, answers).err().map(|failure| RowFailure { row: first + failure.row, ..failure })
    };
    let round_rows = TASKS_IN_A_ROUND * task_rows;
    // No Python code can reach the array until this returns.
    PyByteArray::new_with(py, rows * WIDTH, |bytes| {
        for (round, answers) in bytes.as_chunks_mut().0.chunks_mut(round_rows).enumerate() {
            let first = round * round_rows;
            let failure = if answers.len() <= task_rows {
                // Waking another thread would take longer than the work.
                py.detach(|| failure_from(first, answers))
            } else {
                let tasks = answers.par_chunks_mut(task_rows).enumerate();
                on_all_cores(py, || {
                    tasks.find_map_first(|(index, part)| failure_from(first + index * task_rows, part))
                })?
            };
            if let Some(RowFailure { row, error }) = failure {
                return Err(exception_in_row(row, error));
            }
            py.check_signals()?;
        }
        Ok(())
    })
}
