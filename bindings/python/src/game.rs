//! Rules, positions and games. A move is its text, and a side is 0 for White or 1 for Black.

use pyo3::prelude::*;
use trilha::{Colour, Ending, Move, Point, Value};

use crate::errors::exception;

const SIDES: [Colour; 2] = [Colour::White, Colour::Black];

/// -1, 0 or 1.
pub fn number_of(value: Value) -> i8 {
    match value {
        Value::Loss => -1,
        Value::Draw => 0,
        Value::Win => 1,
    }
}

#[pyfunction]
pub fn point_names() -> Vec<String> {
    Point::all().map(|point| point.to_string()).collect()
}

/// The fields of Python's `Ending`.
#[derive(IntoPyObject)]
pub struct EndingFields {
    kind: &'static str,
    reason: String,
    value: i8,
}

impl From<Ending> for EndingFields {
    fn from(ending: Ending) -> EndingFields {
        EndingFields { kind: ending.kind(), reason: ending.to_string(), value: number_of(ending.value()) }
    }
}

#[pyclass(module = "trilha._native", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Rules(pub trilha::Rules);

#[pymethods]
impl Rules {
    #[new]
    fn new(preset: &str) -> PyResult<Rules> {
        trilha::Rules::preset(preset).map(Rules).map_err(exception)
    }

    #[staticmethod]
    fn option_names() -> Vec<&'static str> {
        trilha::Rules::option_names().collect()
    }

    fn option(&self, name: &str) -> PyResult<String> {
        self.0.option(name).map_err(exception)
    }

    fn with_options(&self, options: Vec<(String, String)>) -> PyResult<Rules> {
        let options = options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        self.0.with_options(options).map(Rules).map_err(exception)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}

#[pyclass(module = "trilha._native", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Position(pub trilha::Position);

#[pymethods]
impl Position {
    #[new]
    fn new(text: &str, rules: &Rules) -> PyResult<Position> {
        trilha::Position::parse(text, rules.0).map(Position).map_err(exception)
    }

    fn rules(&self) -> Rules {
        Rules(self.0.rules())
    }

    fn turn(&self) -> u8 {
        u8::from(self.0.turn() == Colour::Black)
    }

    fn masks(&self) -> [u32; 2] {
        SIDES.map(|side| self.0.mask(side))
    }

    /// Not as `u8`, of which Python would get `bytes`.
    fn hands(&self) -> [u32; 2] {
        SIDES.map(|side| self.0.in_hand(side).into())
    }

    fn clock(&self) -> u16 {
        self.0.clock()
    }

    fn banned_steps(&self) -> [Option<String>; 2] {
        SIDES.map(|side| self.0.banned_step(side).as_ref().map(Move::to_string))
    }

    fn ending(&self) -> Option<EndingFields> {
        self.0.ending().map(EndingFields::from)
    }

    fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().iter().map(Move::to_string).collect()
    }

    fn play(&self, played: &str) -> PyResult<Position> {
        played.parse().and_then(|played| self.0.play(played)).map(Position).map_err(exception)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}

#[pyclass(module = "trilha._native", eq)]
#[derive(PartialEq)]
pub struct Game(pub trilha::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(start: &Position) -> Game {
        Game(trilha::Game::new(start.0))
    }

    fn copy(&self) -> Game {
        Game(self.0.clone())
    }

    fn position(&self) -> Position {
        Position(self.0.position())
    }

    fn positions(&self) -> Vec<Position> {
        self.0.positions().iter().copied().map(Position).collect()
    }

    fn moves(&self) -> Vec<String> {
        self.0.moves().iter().map(Move::to_string).collect()
    }

    fn ending(&self) -> Option<EndingFields> {
        self.0.ending().map(EndingFields::from)
    }

    fn pgn(&self) -> String {
        self.0.to_pgn(&[])
    }

    fn svg(&self) -> String {
        self.0.to_svg()
    }

    fn push(&mut self, played: &str) -> PyResult<()> {
        played.parse().and_then(|played| self.0.play(played)).map_err(exception)
    }

    fn pop(&mut self) -> Option<String> {
        self.0.undo().as_ref().map(Move::to_string)
    }
}
