//! What several targets need.

#![allow(dead_code, reason = "each target uses a part")]

use std::fmt::Display;
use std::path::PathBuf;

use trilha::{Depth, Rules, Solver};

/// What a reader made of its input. A refusal must be short, and must not steer a terminal.
pub fn accepted<T>(outcome: Result<T, impl Display>) -> Option<T> {
    if let Err(refusal) = &outcome {
        let message = refusal.to_string();
        assert!(message.len() < 1000 && !message.contains(char::is_control), "{message:?}");
    }
    outcome.ok()
}

/// A folder that `run` makes, and deletes afterwards.
pub fn scratch() -> PathBuf {
    std::env::var_os("TRILHA_FUZZ_SCRATCH").expect("start the target with tests/fuzz/run").into()
}

/// Solves three against three into the scratch folder.
pub fn solved_endgame() -> PathBuf {
    Solver::new(scratch(), Rules::TRILHA).pieces(6).run().unwrap();
    Solver::new(scratch(), Rules::CLASSIC).pieces(6).depth(Depth::Dtm).run().unwrap();
    scratch()
}

/// The default game, and games with most of the other options between them.
pub fn games() -> [Rules; 5] {
    let at_odds = Rules::TRILHA.with_option("men", "4,6").unwrap().with_option("fly-at", "4").unwrap();
    let several = Rules::MORABARABA.with_option("multiple-removals", "true").unwrap();
    let safe = Rules::TWELVE.with_option("safe-mills", "true").unwrap();
    [Rules::TRILHA, several, Rules::LASKER, at_odds, safe]
}
