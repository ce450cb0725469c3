//! Tests of the library and the `trilha` binary as users meet them: one module a topic.
//! They share one executable, since each takes seconds to link.

mod analyse;
mod bots;
mod dialogue;
mod engine;
mod engine_games;
mod export;
mod http;
mod play;
mod positions;
mod query;
mod ranking;
mod records;
mod serve;
mod support;
mod text_fuzz;
