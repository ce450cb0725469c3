//! The readers, on good input and bad.

mod batches;
mod doubts;
mod fuzz;
mod positions;
mod records;
mod rules;

use super::{Notation, Record, TextProblem, read_records};
use crate::game::{Game, Position, RuleOption, Rules};

const SAMPLES: [&str; 4] = ["moves.txt", "sanmill.pgn", "playok.txt", "goldtoken.txt"];

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{}/data/games/sample.{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The default game, changed by options such as `men=9,7 limit=none`.
fn rules_with(options: &str) -> Rules {
    let options = options.split_whitespace().map(|option| option.split_once('=').unwrap_or((option, "true")));
    options.fold(Rules::TRILHA, |rules, (name, value)| rules.with_option(name, value).unwrap())
}

/// Each option alone, and a few together.
fn many_rules() -> Vec<Rules> {
    let all = [
        "",
        "men=9,7",
        "men=4,6 limit=1",
        "men=12 diagonals full-board=loss",
        "flying=false limit=none",
        "fly-at=4 unprotected-mills",
        "men=10 place-or-move limit=none",
        "men=5 place-or-move empty-hand-flying blocked=draw",
        "limit=100 endgame-limit=10",
        "men=12 diagonals return-ban=federation multiple-removals",
        "return-ban=sanmill fly-at=4",
        "men=5 safe-mills",
    ]
    .map(rules_with);
    assert!(RuleOption::ALL.iter().all(|option| all.iter().any(|&rules| !option.is_default_in(rules))));
    all.into()
}

/// A seeded game of random moves, played to its end or for 300 plies.
fn random_game(start: Position, seed: u64) -> Game {
    let mut game = Game::new(start);
    let mut random = fastrand::Rng::with_seed(seed);
    while game.ending().is_none() && game.moves().len() < 300 {
        game.play(random.choice(game.position().legal_moves()).unwrap()).unwrap();
    }
    game
}

/// The text in UTF-8, and with a byte-order mark in UTF-8 and both kinds of UTF-16.
fn unicode_encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    vec![
        text.as_bytes().to_vec(),
        marked.as_bytes().to_vec(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

/// Those, and Windows-1252 if it has the text's characters.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    let (western, _, lacks_some) = encoding_rs::WINDOWS_1252.encode(text);
    unicode_encodings(text).into_iter().chain((!lacks_some).then(|| western.to_vec())).collect()
}

/// The starts of binary files, and text in the encodings that are not read.
fn not_texts() -> Vec<Vec<u8>> {
    let utf32 = |text: &str| text.chars().flat_map(|character| u32::from(character).to_le_bytes()).collect();
    let starts =
        [&b"PAR1\x15\x04"[..], b"SQLite format 3\0", b"PK\x03\x04", b"\x89PNG\r\n\x1a\n", b"%PDF-1.4\n"];
    let mut all: Vec<Vec<u8>> =
        starts.map(|start| [start, &b"obj\n".repeat(50), b"\x01\0\xff"].concat()).into();
    all.push("start\nstart\n".encode_utf16().flat_map(u16::to_le_bytes).collect());
    all.extend([utf32("start\n"), utf32("\u{feff}start\n")]);
    all
}

/// The text as a keyboard in full-width mode types its punctuation.
fn full_width(text: &str) -> String {
    let widened = |character: char| {
        char::from_u32(u32::from(character) + 0xfee0).filter(|_| character.is_ascii_punctuation())
    };
    text.chars().map(|character| widened(character).unwrap_or(character)).collect()
}

fn read_all(input: impl std::io::Read) -> Result<Vec<Record>, TextProblem> {
    read_records(input, &Rules::TRILHA.into(), Notation::Auto)?.into_iter().collect()
}

fn read_one(text: &str) -> Record {
    let records = read_all(text.as_bytes()).unwrap_or_else(|cause| panic!("{text}: {cause}"));
    let [record] = records.try_into().unwrap_or_else(|_| panic!("{text} is not one game"));
    record
}

fn refusal(input: impl std::io::Read) -> String {
    read_all(input).unwrap_err().to_string()
}

/// Gives one byte at each read, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}
