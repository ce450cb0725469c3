//! Feeds the text readers seeded mutations of good input. Whatever they accept must read back, and
//! whatever they refuse must get a short and clean message. `TRILHA_FUZZ_ROUNDS` runs longer.

use super::batches::BATCHES;
use super::positions::{BAN_FORMS, MID_TURN_FORMS, MIDDLE_FORMS, TWO_OWED_FORMS};
use super::records::OPENINGS;
use super::{SAMPLES, Trickle, encodings, read_all, sample};
use crate::game::{Rules, Turn};
use crate::notation::{
    BatchReader, Lines, Notation, Record, TextProblem, read_move, read_position, read_records, read_turn,
    write_annotated, write_fen_of_turn,
};

const PIECES: &str = "{ } ( ) [ ] \" \\ ; : , . ... - -> x * / % # $ $4 ! ? \n \r \t \0 \u{1b} \u{a0} \u{feff} é × … 𝕏 “ \
    0 1 2 9 24 25 -1 255 256 65535 65536 99999999999999999999 1. 1... 1-0 a1 d4 g7 (3,8) (0,9) W: B: w b r o O @ \
    moves start trilha: board position [FEN [Variant （ ） ｛ ｝ 「 」 ［ ］ ； | = & Point";

/// Calls `check` on the mutations, and makes sure that it both accepts and refuses some.
fn fuzz(
    seeds: &[impl AsRef<str>],
    check: impl Fn(&[u8]) -> Result<(), TextProblem> + std::panic::RefUnwindSafe,
) {
    let rounds = std::env::var("TRILHA_FUZZ_ROUNDS").map_or(4000, |rounds| rounds.parse().unwrap());
    let pieces: Vec<&str> = PIECES.split(' ').chain([" "; 4]).collect();
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(9), 0);
    for _ in 0..rounds {
        let seed = random.choice(seeds).unwrap().as_ref();
        let mut bytes =
            if random.u8(..8) == 0 { random.choice(encodings(seed)).unwrap() } else { seed.into() };
        for _ in 0..random.usize(1..=4) {
            let start = random.usize(..=bytes.len());
            let end = (start + random.choice([0, 0, 1, 1, 2, 30]).unwrap()).min(bytes.len());
            let other = random.choice(seeds).unwrap().as_ref().as_bytes();
            let new = match random.u8(..6) {
                0 => Vec::new(),
                1 => vec![random.u8(..)],
                2 => {
                    other.iter().copied().skip(random.usize(..other.len())).take(random.usize(..60)).collect()
                }
                _ => random.choice(&pieces).unwrap().as_bytes().to_vec(),
            };
            bytes.splice(start..end, new);
        }
        let outcome = std::panic::catch_unwind(|| check(&bytes).inspect_err(assert_clean).is_ok());
        accepted +=
            usize::from(outcome.unwrap_or_else(|_| panic!("on {:?}", String::from_utf8_lossy(&bytes))));
    }
    assert!((rounds / 100..rounds * 99 / 100).contains(&accepted), "{accepted} of {rounds} were accepted");
}

fn assert_clean(problem: &TextProblem) {
    let message = problem.to_string();
    assert!(message.len() < 1000 && !message.contains(char::is_control), "{message:?}");
}

fn reads_back(turn: Turn) {
    for text in [turn.to_string(), write_fen_of_turn(&turn)] {
        assert_eq!(read_position(&text, turn.rules()).expect(&text).to_string(), turn.to_string());
    }
    assert!(turn.pending().is_none_or(|pending| pending.removals().count() > 0));
}

fn games_read_back(bytes: &[u8], notation: Notation) -> Result<(), TextProblem> {
    for record in read_records(bytes, &Rules::TRILHA.into(), notation)? {
        let record = record?;
        let pgn = written(&record);
        assert!(!pgn.contains(|character: char| character.is_control() && character != '\n'), "{pgn:?}");
        assert!(!record.warnings().concat().contains(char::is_control), "{record:?}");
        let [again] = read_all(pgn.as_bytes()).expect(&pgn).try_into().expect(&pgn);
        assert_eq!(again.game.moves(), record.game.moves(), "{pgn}");
        assert_eq!(written(&again), pgn);
    }
    Ok(())
}

/// A record with its own tags and notes.
fn written(record: &Record) -> String {
    let tags: Vec<_> = record.tags.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
    write_annotated(&record.game, &tags, |ply| record.notes.get(&ply).cloned().unwrap_or_default())
}

#[test]
fn positions() {
    let of_data_sets = ["W.B......W...B..........|W|2|2", "OOOOOOEOOMOOOEOOEOOMOOMO0033-d2a1"];
    let seeds = [&MIDDLE_FORMS[..], &MID_TURN_FORMS, &of_data_sets].concat();
    fuzz(&seeds, |bytes| Ok(read_position(&String::from_utf8_lossy(bytes), Rules::TRILHA).map(reads_back)?));
}

#[test]
fn positions_with_bans_and_several_removals() {
    let rules = Rules::MORABARABA.with_option("multiple-removals", "true").unwrap();
    let seeds = [&BAN_FORMS[..], &TWO_OWED_FORMS].concat();
    fuzz(&seeds, |bytes| Ok(read_position(&String::from_utf8_lossy(bytes), rules).map(reads_back)?));
}

#[test]
fn batches() {
    fuzz(&BATCHES, |bytes| {
        assert!(Lines::new(Trickle(bytes)).eq(Lines::new(bytes)), "lines depend on the pace of the input");
        let outcomes =
            BatchReader::new(bytes).map(|entry| entry?.read(Rules::TRILHA, Notation::Auto).map(reads_back));
        // Every entry is read, also after a refusal.
        outcomes.fold(Ok(()), Result::and)
    });
}

#[test]
fn single_moves() {
    fuzz(&["d6", "a4-a1xf2", "a7xe3xd6", "a4 -> a1, take f2", "(3,7)->(3,6) -(2,4)"], |bytes| {
        let played = read_move(&String::from_utf8_lossy(bytes))?;
        assert_eq!(read_move(&played.to_string()), Ok(played));
        Ok(())
    });
}

#[test]
fn move_lists() {
    let histories = ["15, 8, 16, 17, 22, 12, 22", "[15, 8, 16, 17]"];
    for (seeds, notation) in [(&OPENINGS[..], Notation::Auto), (&histories, Notation::OpenSpiel)] {
        fuzz(seeds, |bytes| {
            read_turn("start", &String::from_utf8_lossy(bytes), Rules::TRILHA, notation).map(reads_back)
        });
    }
}

#[test]
fn records() {
    let of_other_rules = [
        "MayFly = false\nsetoption name PiecesCount value 10\nposition startpos moves d6 f4\n1. d6 f4",
        "[TrilhaRules \"9 men against 7, flying at four, limit 9 plies\"] d6 f4",
        "MayRemoveMultiple = true\n1. 2 5 2. 3 14 3. 10 20 4. 22 11 5. 1x5x14 17 1-0",
        "[Variant \"Morabaraba\"] [FEN \"W: a7 g7 b6 d6 f6 B: a1 d1 c3 b 0 0 ban:d6-d7\"] c3-c4 a7-d7",
    ];
    let seeds: Vec<String> =
        OPENINGS.into_iter().chain(of_other_rules).map(str::to_owned).chain(SAMPLES.map(sample)).collect();
    fuzz(&seeds, |bytes| games_read_back(bytes, Notation::Auto));
}

#[test]
fn openspiel_histories() {
    let seeds = ["[15, 8, 16, 17, 22, 12, 22]\n[4, 13, 19]", "15 8 16 17\n4 13 19"];
    fuzz(&seeds, |bytes| games_read_back(bytes, Notation::OpenSpiel));
}
