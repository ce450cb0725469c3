//! Look-ups. Each releases Python's lock, since any may wait for the disk.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use trilha::{Move, Verdict};

use crate::arrays;
use crate::errors::exception;
use crate::game::{Game, Position, Rules, number_of};
use crate::records::Record;
use crate::rows::Rows;
use crate::threads::on_all_cores;

#[pyclass(module = "trilha._native", frozen)]
pub struct Tablebase(trilha::Tablebase);

/// The fields of Python's `Verdict`.
#[derive(IntoPyObject)]
struct VerdictFields {
    value: i8,
    dtz: Option<u16>,
    dtm: Option<u16>,
}

impl From<Verdict> for VerdictFields {
    fn from(verdict: Verdict) -> VerdictFields {
        let Verdict { value, dtz, dtm, .. } = verdict;
        VerdictFields { value: number_of(value), dtz, dtm }
    }
}

/// The fields of Python's `Ranking`.
#[derive(IntoPyObject)]
struct RankingFields {
    verdict: VerdictFields,
    moves: Vec<(String, VerdictFields)>,
    unknown: Vec<String>,
}

#[pymethods]
impl Tablebase {
    #[new]
    fn new(directory: PathBuf, rules: &Rules) -> PyResult<Tablebase> {
        trilha::Tablebase::open(directory, rules.0).map(Tablebase).map_err(exception)
    }

    fn value(&self, py: Python<'_>, position: &Position) -> PyResult<i8> {
        py.detach(|| self.0.value(&position.0)).map(number_of).map_err(exception)
    }

    fn probe(&self, py: Python<'_>, position: &Position) -> PyResult<VerdictFields> {
        py.detach(|| self.0.probe(&position.0)).map(VerdictFields::from).map_err(exception)
    }

    fn move_values(&self, py: Python<'_>, position: &Position) -> PyResult<Vec<(String, i8)>> {
        let found = py.detach(|| self.0.move_values(&position.0).collect::<trilha::Result<Vec<_>>>());
        let mut moves: Vec<(Move, _)> = found.map_err(exception)?;
        moves.sort_unstable();
        Ok(moves.into_iter().map(|(played, value)| (played.to_string(), number_of(value))).collect())
    }

    fn rank(&self, py: Python<'_>, game: &Bound<'_, Game>) -> PyResult<RankingFields> {
        // A copy, so that another thread may go on with the game.
        let game = game.borrow().0.clone();
        let ranking = on_all_cores(py, || self.0.rank(&game))?.map_err(exception)?;
        let moves = ranking.moves.iter().map(|ranked| (ranked.played.to_string(), ranked.verdict.into()));
        Ok(RankingFields {
            verdict: ranking.verdict.into(),
            moves: moves.collect(),
            unknown: ranking.unknown.iter().map(Move::to_string).collect(),
        })
    }

    /// A game of `analyse --json`.
    fn review(&self, py: Python<'_>, record: &Record) -> PyResult<String> {
        let review = on_all_cores(py, || self.0.review(record.0.clone()))?.map_err(exception)?;
        Ok(review.to_json())
    }

    fn values<'py>(&self, py: Python<'py>, rows: Rows) -> PyResult<Bound<'py, PyByteArray>> {
        arrays::values(py, &self.0, &rows)
    }

    fn distances<'py>(&self, py: Python<'py>, rows: Rows) -> PyResult<Bound<'py, PyByteArray>> {
        arrays::distances(py, &self.0, &rows)
    }

    fn action_values<'py>(&self, py: Python<'py>, rows: Rows) -> PyResult<Bound<'py, PyByteArray>> {
        arrays::action_values(py, &self.0, &rows)
    }
}
