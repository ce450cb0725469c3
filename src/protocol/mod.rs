//! Sanmill's engine protocol, a relative of chess's UCI, from both sides: `engine` answers a client,
//! and `referee` is the client of the engines in a match.

pub mod engine;
pub mod referee;
mod words;
