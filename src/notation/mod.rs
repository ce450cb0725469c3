//! Reading and writing positions, moves and games as text.
//!
//! Bytes become [`Lines`]. A line may be a `position`, and many such lines a `batch`. A file of
//! games becomes a [`Record`] for each, and `rules` makes out what it says of its own rules.

#[cfg(feature = "cli")]
mod batch;
#[cfg(feature = "cli")]
mod diagram;
pub mod limits;
mod lines;
mod numbering;
mod pgn;
mod position;
mod problem;
mod record;
mod rules;
#[cfg(test)]
mod tests;
mod text;
mod warning;

pub use lines::Lines;
pub(crate) use pgn::{ANNOTATOR, comment, move_number, write_annotated, write_record, write_result};
pub use position::{read_position, write_fen, write_fen_of_turn};
pub use problem::TextProblem;
pub use record::{Notation, Record, play_moves, read_games, read_move, read_records, read_turn};
pub use rules::{
    LackedRule, RULES_TAG, RuleChoice, RulesOrigin, Settings, read_rules, variant_id, write_rules,
};
pub use text::{defused, excerpt, name_key, printable, shorten, steers};
pub use warning::{Concern, Warning};
#[cfg(feature = "cli")]
pub use {
    batch::{BatchEntry, BatchReader},
    diagram::draw_board,
    position::{Field, PositionProblem},
    rules::RulesProblem,
};
