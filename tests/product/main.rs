//! Tests of the library and the `trilha` binary as users meet them: one module a topic.
//! They share one executable, since each takes seconds to link.

mod analyse;
mod batch;
mod counts;
mod crashes;
mod damage;
mod dialogue;
mod docs;
mod engine;
mod engine_games;
mod exactness;
#[cfg(unix)]
mod examples;
mod export;
mod file_parts;
mod fixtures;
mod house_answers;
mod house_rules;
mod http;
mod known_answers;
mod laws;
mod managing;
mod matches;
mod openings;
mod own_rules;
mod perft;
mod plain;
mod play;
mod puzzles;
mod query;
mod ranking;
mod records;
mod repair;
mod repetition;
mod reproducible;
mod serve;
mod shared_folders;
mod strategy;
mod support;
mod table_fuzz;
mod tables;
mod teaching;
