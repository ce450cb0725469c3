//! Writes games as PGN that Sanmill reads.

use super::text::{printable, wrap};
use super::variant::Variant;
use super::words::RESULTS;
use super::write_fen;
use crate::game::{Colour, Game, Position, Value};

/// How our own comments start, by which the reader knows them.
pub const ANNOTATOR: &str = "trilha:";
/// The rules in words, since `Variant` cannot give them all.
pub const RULES_TAG: &str = "TrilhaRules";

const WIDTH: usize = 79;
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

/// Writes a game with the given tags, such as `("White", "Ana")`. The tags for the rules and the
/// start come from the game, and so does `Result` unless it is given.
pub fn write_pgn(game: &Game, tags: &[(&str, &str)]) -> String {
    write_annotated(game, tags, |_| String::new())
}

/// `notes` gives the PGN that follows so many plies: glyphs, comments and variations.
pub fn write_annotated(game: &Game, tags: &[(&str, &str)], notes: impl Fn(usize) -> String) -> String {
    let given = |name: &str| tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1);
    let result =
        given("Result").filter(|result| RESULTS[..3].contains(result)).unwrap_or_else(|| result(game));
    let (start, rules) = (game.positions()[0], game.position().rules());

    let mut header: Vec<_> =
        ROSTER.map(|(name, unknown)| (name, given(name).unwrap_or(unknown).to_owned())).into();
    // With this Site, Sanmill expects PlayOK's numbers instead of names of points.
    if printable(&header[1].1) == "PlayOK" {
        header[1].1 = "playok.com".to_owned();
    }
    let is_morabaraba = |name: &&str| {
        Variant::read(name).is_ok_and(|variant| variant == Variant::Morabaraba && variant.fits(rules))
    };
    let actions = game.moves().len() + game.moves().iter().filter(|played| played.removes.is_some()).count();
    header.extend([
        ("Result", result.to_owned()),
        ("Variant", given("Variant").filter(is_morabaraba).unwrap_or(Variant::name_for(rules)).to_owned()),
        (RULES_TAG, rules.to_string()),
        ("PlyCount", actions.to_string()),
    ]);
    if start != Position::start(rules) {
        header.extend([("FEN", write_fen(&start)), ("SetUp", "1".to_owned())]);
    }
    for &(name, value) in tags {
        let mut written = header.iter().map(|tag| tag.0).chain(["FEN", "SetUp"]);
        if !written.any(|written| written.eq_ignore_ascii_case(name)) {
            header.push((name, value.to_owned()));
        }
    }
    let escaped = |value: &str| printable(value).replace('\\', r"\\").replace(['"', '“', '”', '„'], "\\\"");
    let header: String =
        header.iter().map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(value))).collect();
    format!("{header}\n{}\n", move_text(game, notes, result))
}

/// `12.` for a ply of White's or `12...` for Black's. The first ply is 1, and belongs to move 1.
pub fn move_number(game: &Game, ply: usize) -> String {
    let from_white = ply - 1 + usize::from(game.positions()[0].turn() == Colour::Black);
    format!("{}{}", from_white / 2 + 1, if from_white.is_multiple_of(2) { "." } else { "..." })
}

/// Any text as one comment.
pub fn comment(text: &str) -> String {
    format!("{{{}}}", printable(text).replace('{', "(").replace('}', ")"))
}

fn result(game: &Game) -> &'static str {
    match (game.ending().map(|ending| ending.value()), game.position().turn()) {
        (None, _) => "*",
        (Some(Value::Draw), _) => "1/2-1/2",
        (Some(_), Colour::White) => "0-1",
        (Some(_), Colour::Black) => "1-0",
    }
}

/// One line for each move number, wrapped where notes make it long.
fn move_text(game: &Game, notes: impl Fn(usize) -> String, result: &str) -> String {
    let mut lines = vec![notes(0)];
    let mut interrupted = true;
    for (ply, (played, before)) in (1..).zip(game.moves().iter().zip(game.positions())) {
        let is_white = before.turn() == Colour::White;
        let number = if is_white || interrupted { move_number(game, ply) } else { String::new() };
        let notes = notes(ply);
        interrupted = !notes.is_empty();
        let text = format!(" {number} {played} {notes}");
        match lines.last_mut() {
            Some(line) if !is_white && ply > 1 => line.push_str(&text),
            _ => lines.push(text),
        }
    }
    let text = lines.iter().flat_map(|line| wrap(line, WIDTH));
    text.chain([result.to_owned()]).collect::<Vec<_>>().join("\n")
}
