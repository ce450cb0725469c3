//! `trilha export`. `tests/readers` has other people's programs read its files.

mod data_sets;
mod files;
mod force;
mod formats;
mod malom;
mod patterns;
mod removals_and_bans;
pub mod rows;
mod rules;
mod samples;
mod stats;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use crate::support::{solved, trilha};

/// A whole game that is small, and has both distances.
const SMALL_GAME: &str = "--men 3 --limit none";

fn export_from(tables: &Path, flags: &str) -> Command {
    let mut command = trilha(tables, &["export"]);
    command.args(flags.split_whitespace());
    command
}

/// Exports from the small game.
fn export(flags: &str) -> Command {
    export_from(small_tables(), &format!("{SMALL_GAME} {flags}"))
}

fn small_tables() -> &'static Path {
    static TABLES: OnceLock<PathBuf> = OnceLock::new();
    TABLES.get_or_init(|| solved(&format!("{SMALL_GAME} --depth dtm")))
}
