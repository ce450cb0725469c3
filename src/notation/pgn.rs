//! Writes games as PGN that Sanmill reads.

use textwrap::{Options, WordSplitter};

use super::position::write_fen;
use super::record::Record;
use super::rules::{FullRules, RULES_TAG, variant_name};
use super::text::{ascii_twin, printable};
use crate::game::{Colour, Game, Position};

/// How our own comments start, by which the reader knows them.
pub const ANNOTATOR: &str = "trilha:";

pub const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", UNFINISHED];
const UNFINISHED: &str = "*";

const WIDTH: usize = 79;

/// The tags that every game has before its result, each with its value for "unknown".
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

impl Game {
    /// The game as PGN, with any tags that are given. The tags for the rules and the start come from
    /// the game, and so does `Result` unless it is given. [`read_games`](crate::read_games) reads it back.
    ///
    /// ```
    /// use trilha::{Game, Position, Rules};
    ///
    /// let mut game = Game::new(Position::start(Rules::CLASSIC));
    /// game.play("d6".parse()?)?;
    /// let pgn = game.to_pgn(&[("White", "Ana")]);
    /// assert!(pgn.contains("[White \"Ana\"]") && pgn.ends_with("1. d6\n*\n"));
    /// assert_eq!(trilha::read_games(pgn.as_bytes(), Rules::TRILHA)?.remove(0)?.game(), &game);
    /// # Ok::<(), trilha::Error>(())
    /// ```
    pub fn to_pgn(&self, tags: &[(&str, &str)]) -> String {
        write_annotated(self, tags, |_| String::new())
    }
}

/// `notes` gives the PGN that follows so many plies: glyphs, comments and variations.
pub fn write_annotated(game: &Game, tags: &[(&str, &str)], notes: impl Fn(usize) -> String) -> String {
    write_under(&game.position().rules().into(), game, tags, notes)
}

/// As [`write_annotated`], with the record's tags and its own rules, whatever it is judged by.
pub fn write_record(record: &Record, notes: impl Fn(usize) -> String) -> String {
    let tags: Vec<_> = record.tags.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
    write_under(&record.rules.own, &record.game, &tags, notes)
}

fn write_under(
    own: &FullRules,
    game: &Game,
    tags: &[(&str, &str)],
    notes: impl Fn(usize) -> String,
) -> String {
    // Under other rules than its own, the board does not tell how a game ended.
    let ending = game.ending().filter(|_| own.exactly() == Ok(game.position().rules()));
    let on_board = ending.map_or(UNFINISHED, |ending| write_result(ending.winner(game.position().turn())));
    let is_decided = |result: &&str| RESULTS.contains(result) && *result != UNFINISHED;
    let result = value_of(tags, "Result").filter(is_decided).unwrap_or(on_board);
    let tag_line = |(name, value): &(&str, String)| format!("[{name} \"{}\"]\n", escaped(value));
    let header: String = header(own, game, tags, result).iter().map(tag_line).collect();
    format!("{header}\n{}\n", move_text(game, notes, result))
}

/// `12.` for a ply of White's or `12...` for Black's. The first ply is 1, and belongs to move 1.
pub fn move_number(game: &Game, ply: usize) -> String {
    let from_white = ply - 1 + usize::from(game.positions()[0].turn() == Colour::Black);
    format!("{}{}", from_white / 2 + 1, if from_white.is_multiple_of(2) { "." } else { "..." })
}

/// Any text as one comment.
pub fn comment(text: &str) -> String {
    let without_brace = |character| match ascii_twin(character) {
        '{' => '(',
        '}' => ')',
        _ => character,
    };
    format!("{{{}}}", printable(text).chars().map(without_brace).collect::<String>())
}

fn header<'a>(
    own: &FullRules,
    game: &Game,
    given: &[(&'a str, &str)],
    result: &str,
) -> Vec<(&'a str, String)> {
    let start = game.positions()[0];
    let rules = own.rules;
    let mut header = Vec::new();
    for (name, unknown) in ROSTER {
        let value = value_of(given, name).unwrap_or(unknown);
        // With this Site, Sanmill expects PlayOK's numbers instead of names of points.
        let value = if name == "Site" && printable(value) == "PlayOK" { "playok.com" } else { value };
        header.push((name, value.to_owned()));
    }
    header.extend([
        ("Result", result.to_owned()),
        ("Variant", variant_name(rules, value_of(given, "Variant")).to_owned()),
        (RULES_TAG, own.write()),
        ("PlyCount", game.moves().len().to_string()),
    ]);
    if start != Position::start(start.rules()) {
        header.extend([("FEN", write_fen(&start)), ("SetUp", "1".to_owned())]);
    }
    for &(name, value) in given {
        let mut taken = header.iter().map(|(name, _)| *name).chain(["FEN", "SetUp"]);
        if !taken.any(|taken| taken.eq_ignore_ascii_case(name)) {
            header.push((name, value.to_owned()));
        }
    }
    header
}

fn value_of<'a>(tags: &[(&str, &'a str)], wanted: &str) -> Option<&'a str> {
    tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| *value)
}

/// The reader ends a value at a quote of any kind before a bracket, so such a quote is written as an
/// escaped plain one.
fn escaped(value: &str) -> String {
    let value = printable(value);
    let mut escaped = String::new();
    for (index, character) in value.char_indices() {
        let rest = &value[index + character.len_utf8()..];
        let would_end =
            ascii_twin(character) == '"' && rest.trim_start().starts_with(|next| ascii_twin(next) == ']');
        match character {
            '\\' | '"' => escaped.extend(['\\', character]),
            _ if would_end => escaped.push_str("\\\""),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// How PGN spells the result of a game that has this winner, or none.
pub fn write_result(winner: Option<Colour>) -> &'static str {
    match winner {
        Some(Colour::White) => "1-0",
        Some(Colour::Black) => "0-1",
        None => "1/2-1/2",
    }
}

/// One line for each move number, wrapped where notes make it long.
fn move_text(game: &Game, notes: impl Fn(usize) -> String, result: &str) -> String {
    let mut lines = vec![notes(0)];
    // Black's move has its own number at the start, and after a note.
    let mut is_interrupted = true;
    for (ply, (played, before)) in (1..).zip(game.moves().iter().zip(game.positions())) {
        let is_white = before.turn() == Colour::White;
        let number = if is_white || is_interrupted { move_number(game, ply) } else { String::new() };
        let notes = notes(ply);
        is_interrupted = !notes.is_empty();
        let text = format!(" {number} {played} {notes}");
        match lines.last_mut() {
            Some(line) if !is_white && ply > 1 => line.push_str(&text),
            _ => lines.push(text),
        }
    }
    lines.push(result.to_owned());
    let lines: Vec<String> =
        lines.iter().map(|line| printable(line)).filter(|line| !line.is_empty()).collect();
    let at_spaces = Options::new(WIDTH).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(&lines.join("\n"), at_spaces)
}
