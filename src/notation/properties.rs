//! What must hold of the text readers for any bytes at all. The tests and the fuzz targets share it.
//!
//! Each function gives the reader's outcome, and panics if what was accepted does not read back.

use std::io::Read;

use super::TextProblem;
use super::{
    BatchReader, Lines, Notation, Record, read_move, read_position, read_records, read_turn, write_annotated,
    write_fen_of_turn,
};
use crate::game::{Rules, Turn};

/// Gives one byte at each read, as a slow pipe may.
pub struct Trickle<'a>(pub &'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// Whether the input was accepted. A refusal must blame the input, in a short and clean message.
pub fn is_accepted(outcome: Result<(), TextProblem>) -> bool {
    match outcome {
        Ok(()) => true,
        Err(problem) => {
            let message = problem.to_string();
            assert!(message.len() < 1000 && !message.contains(char::is_control), "{message:?}");
            false
        }
    }
}

pub fn position(bytes: &[u8], rules: Rules) -> Result<(), TextProblem> {
    Ok(read_position(&String::from_utf8_lossy(bytes), rules).map(|turn| reads_back(&turn, rules))?)
}

pub fn single_move(bytes: &[u8]) -> Result<(), TextProblem> {
    let played = read_move(&String::from_utf8_lossy(bytes))?;
    assert_eq!(read_move(&played.to_string()).unwrap(), played);
    Ok(())
}

pub fn move_list(bytes: &[u8], rules: Rules, notation: Notation) -> Result<(), TextProblem> {
    let turn = read_turn("start", &String::from_utf8_lossy(bytes), rules, notation)?;
    reads_back(&turn, rules);
    Ok(())
}

/// Reads every entry, and gives the first refusal.
pub fn batch(bytes: &[u8], rules: Rules) -> Result<(), TextProblem> {
    assert!(Lines::new(Trickle(bytes)).eq(Lines::new(bytes)), "lines depend on the pace of the input");
    let outcomes: Vec<Result<(), TextProblem>> = BatchReader::new(bytes)
        .map(|entry| Ok(entry?.read(rules, Notation::Auto).map(|turn| reads_back(&turn, rules))?))
        .collect();
    outcomes.into_iter().collect()
}

pub fn records(bytes: &[u8], notation: Notation) -> Result<(), TextProblem> {
    let read = |bytes: &[u8]| read_records(bytes, &Rules::TRILHA.into(), notation);
    for record in read(bytes)? {
        let record = record?;
        let pgn = written(&record);
        assert!(!pgn.contains(|character: char| character.is_control() && character != '\n'), "{pgn:?}");
        assert!(!record.warnings().concat().contains(char::is_control), "{record:?}");
        let [again] = read(pgn.as_bytes()).expect(&pgn).try_into().expect(&pgn);
        let again = again.expect(&pgn);
        assert_eq!(again.game.moves(), record.game.moves(), "{pgn}");
        assert_eq!(written(&again), pgn);
    }
    Ok(())
}

fn reads_back(turn: &Turn, rules: Rules) {
    for text in [turn.to_string(), write_fen_of_turn(turn)] {
        assert_eq!(read_position(&text, rules).expect(&text).to_string(), turn.to_string());
    }
    assert!(turn.pending().is_none_or(|pending| pending.removals().count() > 0));
}

/// A record with its own tags and notes.
fn written(record: &Record) -> String {
    let tags: Vec<_> = record.tags.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
    write_annotated(&record.game, &tags, |ply| record.notes.get(&ply).cloned().unwrap_or_default())
}
