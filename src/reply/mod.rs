//! Answers as the command line and the server both give them.

mod answer;
mod query;
pub mod review;
pub mod words;

pub use answer::{Answer, Line, Oracle, Play, Question};
pub use query::{QueryJson, explain, query};
