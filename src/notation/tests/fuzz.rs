//! Feeds the text readers seeded mutations of good input. They must not panic, their messages must
//! be short and clean, and whatever they accept must read back. `TRILHA_FUZZ_ROUNDS` runs longer.

use super::batches::{BATCHES, Trickle};
use super::positions::{MID_TURN_FORMS, MIDDLE_FORMS};
use super::records::OPENINGS;
use super::{SAMPLES, encodings, sample};
use crate::error::Error;
use crate::game::{Rules, Turn};
use crate::notation::{
    Batch, Lines, Notation, Record, RuleChoice, read_move, read_position, read_records, read_turn,
    write_annotated, write_fen_of_turn,
};

const PIECES: &str = "{ } ( ) [ ] \" \\ ; : , . ... - -> x * / % # $ $4 ! ? \n \r \t \0 \u{1b} \u{a0} \u{feff} é × … 𝕏 “ \
    0 1 2 9 24 25 -1 255 256 65535 65536 99999999999999999999 1. 1... 1-0 a1 d4 g7 (3,8) (0,9) W: B: w b r o O @ \
    moves start trilha: board position [FEN [Variant （ ） ｛ ｝ 「 」 ［ ］ ； | = & Point";

/// Calls `check` on the mutations, and makes sure that it both accepts and refuses some.
fn fuzz(seeds: &[impl AsRef<str>], check: impl Fn(&[u8]) -> crate::Result<()> + std::panic::RefUnwindSafe) {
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
        let shown = || format!("{:?}", String::from_utf8_lossy(&bytes));
        match std::panic::catch_unwind(|| check(&bytes)).unwrap_or_else(|_| panic!("on {}", shown())) {
            Ok(()) => accepted += 1,
            Err(Error::Invalid(message)) => {
                assert!(
                    message.len() < 1000 && !message.contains(char::is_control),
                    "{message:?} on {}",
                    shown()
                );
            }
            Err(other) => panic!("{other} on {}", shown()),
        }
    }
    assert!((rounds / 100..rounds * 99 / 100).contains(&accepted), "{accepted} of {rounds} were accepted");
}

fn check_turn(turn: Turn) {
    for text in [turn.to_string(), write_fen_of_turn(&turn)] {
        assert_eq!(read_position(&text, Rules::TRILHA).unwrap().to_string(), turn.to_string());
    }
    assert!(turn.pending().is_none_or(|pending| pending.removals().count() > 0));
}

#[test]
fn positions() {
    let of_data_sets = ["W.B......W...B..........|W|2|2", "OOOOOOEOOMOOOEOOEOOMOOMO0033-d2a1"];
    fuzz(&[&MIDDLE_FORMS[..], &MID_TURN_FORMS, &of_data_sets].concat(), |bytes| {
        Ok(read_position(&String::from_utf8_lossy(bytes), Rules::TRILHA).map(check_turn)?)
    });
}

#[test]
fn batches() {
    fuzz(&BATCHES, |bytes| {
        let outcomes: Vec<_> =
            Batch::new(bytes).map(|entry| Ok(entry?.read(Rules::TRILHA).map(check_turn)?)).collect();
        outcomes.into_iter().collect()
    });
}

#[test]
fn lines() {
    fuzz(&BATCHES, |bytes| {
        let whole = Lines::new(bytes).collect::<crate::Result<Vec<_>>>()?;
        assert!(
            whole.iter().zip(1..).all(|((number, line), due)| *number == due && !line.contains(['\r', '\n']))
        );
        // An early line feed has to be answered before the encoding is certain.
        if !bytes.iter().take(3).any(|&byte| byte == b'\n') {
            assert_eq!(Lines::new(Trickle(bytes)).map(Result::unwrap).collect::<Vec<_>>(), whole);
        }
        Ok(())
    });
}

#[test]
fn single_moves() {
    fuzz(&["d6", "a4-a1xf2", "a4 -> a1, take f2", "(3,7)->(3,6) -(2,4)"], |bytes| {
        let played = read_move(&String::from_utf8_lossy(bytes))?;
        assert_eq!(read_move(&played.to_string()).unwrap(), played);
        Ok(())
    });
}

#[test]
fn move_lists() {
    let histories = ["15, 8, 16, 17, 22, 12, 22", "[15, 8, 16, 17]"];
    for (seeds, notation) in [(&OPENINGS[..], Notation::Auto), (&histories, Notation::OpenSpiel)] {
        fuzz(seeds, |bytes| {
            Ok(read_turn("start", &String::from_utf8_lossy(bytes), Rules::TRILHA, notation)
                .map(check_turn)?)
        });
    }
}

/// A record with its own tags and notes.
fn written(record: &Record) -> String {
    let tags: Vec<_> = record.tags.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
    write_annotated(&record.game, &tags, |ply| record.notes.get(&ply).cloned().unwrap_or_default())
}

#[test]
fn records() {
    let of_other_rules = [
        "MayFly = false\nsetoption name PiecesCount value 10\nposition startpos moves d6 f4\n1. d6 f4",
        "[TrilhaRules \"9 men against 7, flying at four, limit 9 plies\"] d6 f4",
        "1. 2 5 2. 3 14 3. 10 20 4. 22 11 5. 1x5x14 17 1-0",
    ];
    let seeds: Vec<String> =
        OPENINGS.into_iter().chain(of_other_rules).map(str::to_owned).chain(SAMPLES.map(sample)).collect();
    let read = |bytes: &[u8]| read_records(bytes, &RuleChoice::by_tag(Rules::TRILHA), Notation::Auto);
    fuzz(&seeds, |bytes| {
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
    });
}
