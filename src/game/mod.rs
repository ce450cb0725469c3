//! The rules of the game: the one definition that every other layer builds on.

mod action;
pub mod board;
#[cfg(feature = "cli")]
mod classes;
mod colour;
mod ending;
mod graph;
mod history;
mod moves;
mod pending;
#[cfg(feature = "cli")]
mod perft;
mod point;
mod position;
mod problem;
mod rules;
mod table;
mod turn;
mod value;
mod worth;

pub use action::Action;
pub use colour::{Colour, by_colour};
pub use ending::Ending;
pub use graph::{Edge, StepKind};
pub use history::Game;
pub use moves::Move;
pub use pending::PendingRemoval;
pub use point::Point;
pub use position::Position;
pub use problem::{GameProblem, Objection};
pub use rules::{
    FEWEST_MEN, FullBoard, MOST_MEN, OptionKind, PRESETS, Preset, ReturnBan, RuleChanges, RuleOption, Rules,
};
pub use table::Table;
pub use turn::{Draws, Turn};
pub use value::{Depth, Value, Verdict};
pub use worth::{Span, Worth};

#[cfg(feature = "cli")]
pub use perft::perft;
