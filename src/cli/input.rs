//! What commands share in taking their input: files, notations, and positions as arguments.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Error;
use crate::error::RequestProblem;
use crate::game::{Draws, Game, Position, Rules, Turn};
use crate::notation::{Notation, play_moves};

/// `--notation`, for the commands that read moves.
#[derive(clap::Args)]
pub struct NotationFlag {
    /// What bare numbers are; every other notation is recognised by itself
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true, default_value_t)]
    notation: NotationName,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum NotationName {
    #[default]
    Auto,
    Openspiel,
}

impl NotationFlag {
    pub fn get(&self) -> Notation {
        match self.notation {
            NotationName::Auto => Notation::Auto,
            NotationName::Openspiel => Notation::OpenSpiel,
        }
    }
}

/// Opens a file, or stdin for `-`. A path that leads to no file is bad input.
pub fn open(path: &Path) -> crate::Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    let refuse = |cause: &dyn std::fmt::Display| {
        Error::from(RequestProblem::Unreadable { path: path.display().to_string(), cause: cause.to_string() })
    };
    if path.is_dir() {
        return Err(refuse(&"it is a directory"));
    }
    Ok(Box::new(File::open(path).map_err(|cause| refuse(&cause))?))
}

/// Whether an argument that was meant to be something else is moves from the start.
pub fn is_list_of_moves(text: &str, rules: Rules, notation: Notation) -> bool {
    let mut turn = Turn::from(Game::new(Position::start(rules)));
    play_moves(&mut turn, text, notation, Draws::EndTheGame).is_ok_and(|actions| actions > 0)
}

/// Keeps a line from Malom, or an old Sanmill removal, from being taken for a flag.
///
/// A space goes before its minus, which every reader passes over. Letting these arguments take
/// anything that starts with a hyphen would turn a mistyped flag into a position.
pub fn shield_leading_minus(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if text.starts_with("-1,") || text.starts_with("-(") => format!(" {text}").into(),
        _ => argument,
    }
}
