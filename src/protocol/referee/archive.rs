//! The file to which a match adds its games.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::{Entrant, MatchTerms};
use crate::error::{Error, RequestProblem, Result};
use crate::game::{Game, Position};
use crate::notation::{limits, read_games};

/// Opens a file for games to be written at its end. One from which they would not read back is
/// refused, and left as it is.
pub fn open_archive(path: &Path, terms: &MatchTerms) -> Result<File> {
    let refusal =
        |cause: String| Error::from(RequestProblem::Unwritable { path: path.display().to_string(), cause });
    let failure = |cause: io::Error| refusal(cause.to_string());
    let mut file = File::options().append(true).create(true).open(path).map_err(failure)?;
    // A pipe or a device has no length, and nothing to spoil.
    if file.metadata().map_err(failure)?.len() == 0 {
        return Ok(file);
    }
    let mut contents = Vec::new();
    let earlier = File::open(path).map_err(failure)?;
    earlier.take(limits::RECORD_BYTES as u64).read_to_end(&mut contents).map_err(failure)?;
    let gap: &[u8] = if contents.ends_with(b"\n\n") { b"" } else { b"\n\n" };
    try_adding_a_game(&contents, gap, terms).map_err(|cause| {
        refusal(format!("games that are added to it would not read back ({cause}); name another file"))
    })?;
    file.write_all(gap).map_err(failure)?;
    Ok(file)
}

/// The reader is the judge, so this covers other encodings and formats, and a comment left open.
fn try_adding_a_game(contents: &[u8], gap: &[u8], terms: &MatchTerms) -> Result<(), String> {
    let mut game = Game::new(Position::start(terms.rules));
    game.play(game.position().legal_moves()[0]).expect("the move is legal");
    let [white, black] = Entrant::names(&terms.entrants);
    let pgn = game.to_pgn(&[("White", &white), ("Black", &black)]);

    let read = |text: &[u8]| read_games(text, terms.rules).map_err(|cause| cause.to_string());
    let games_before = if contents.trim_ascii().is_empty() { 0 } else { read(contents)?.len() };
    let after = read(&[contents, gap, pgn.as_bytes()].concat())?;
    match (after.get(games_before..), &read(pgn.as_bytes())?[..]) {
        (Some([Ok(added)]), [Ok(alone)]) if added.tags() == alone.tags() && added.game() == alone.game() => {
            Ok(())
        }
        _ => Err("it is not PGN in UTF-8".to_owned()),
    }
}
