//! What follows from the tables for a game: ranked moves, lines, reviews and bots.

mod alpha_beta;
mod bot;
mod matches;

pub use alpha_beta::AlphaBeta;
pub use bot::Bot;
pub use matches::{Score, play_match};
