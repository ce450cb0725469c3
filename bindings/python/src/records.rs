//! Games as files give them.

use pyo3::prelude::*;

use crate::errors::{exception, exception_after};
use crate::game::{Game, Rules};

#[pyclass(module = "trilha._native", frozen)]
pub struct Record(pub trilha::Record);

#[pymethods]
impl Record {
    #[new]
    fn new(game: &Game) -> Record {
        Record(game.0.clone().into())
    }

    fn game(&self) -> Game {
        Game(self.0.game().clone())
    }

    fn tags(&self) -> Vec<(String, String)> {
        self.0.tags().to_vec()
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings()
    }
}

#[pyfunction]
pub fn read_games(py: Python<'_>, contents: &[u8], rules: &Rules) -> PyResult<Vec<Record>> {
    let games = py.detach(|| trilha::read_games(contents, rules.0)).map_err(exception)?;
    let numbered = (1..).zip(games).map(|(number, game)| {
        game.map(Record).map_err(|problem| exception_after(&format!("game {number}: "), problem.into()))
    });
    numbered.collect()
}
