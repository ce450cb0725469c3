//! Reading and writing positions, moves and games as text.
//!
//! Bytes become lines (`lines`), and a line may be a position (`setup`, `foreign`). A game record
//! goes on through `words` and `tokens` to a `script`, which knows no rules, and is then played
//! into a `record`.

#[cfg(feature = "cli")]
mod batch;
mod diagram;
mod flags;
mod foreign;
pub mod limits;
mod lines;
mod pending;
mod pgn;
#[cfg(feature = "cli")]
mod puzzles;
mod record;
mod replay;
mod script;
mod setup;
mod text;
mod tokens;
mod variant;
mod words;

#[cfg(feature = "cli")]
pub use batch::{Batch, BatchEntry};
pub use diagram::draw_board;
pub use flags::{option_flag, repair_command, rule_flags, solve_command};
pub use foreign::write_fen;
pub use lines::Lines;
pub use pending::PendingRemoval;
pub use pgn::write_pgn;
pub(crate) use pgn::{ANNOTATOR, move_number, write_annotated};
pub use record::{Record, read_actions, read_move, read_records};
pub use replay::{Action, Replay};
pub use setup::{Setup, read_setup};
pub use text::{printable, wrap};
pub use variant::RuleChoice;
