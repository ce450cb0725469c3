//! The rules of the game: the one definition that every other layer builds on.

pub mod board;
mod history;
mod moves;
pub mod outline;
mod point;
mod position;
mod rules;
mod table;
mod value;

pub use history::{Ending, Game};
pub use moves::Move;
pub use point::Point;
pub use position::{Colour, Position};
pub use rules::{FullBoard, Rules};
pub use table::Table;
pub use value::{Depth, Value, Verdict};
