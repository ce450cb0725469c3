//! Feeds the text readers seeded mutations of good input. They must not panic, their messages must
//! be short and clean, and whatever they accept must read back. `TRILHA_FUZZ_ROUNDS` runs longer.

use trilha::internal::analysis::review;
use trilha::internal::notation::{
    Batch, Lines, Replay, RuleChoice, Setup, read_actions, read_move, read_records, read_setup, write_fen,
};
use trilha::{Error, Position, Rules, Tablebase};

use crate::positions::{BATCHES, MID_TURN_FORMS, MIDDLE_FORMS, Trickle, encodings};
use crate::records::{OPENINGS, SAMPLES, sample};

const PIECES: &str = "{ } ( ) [ ] \" \\ ; : , . ... - -> x * / % # $ $4 ! ? \n \r \t \0 \u{1b} \u{a0} \u{feff} é × … 𝕏 “ \
    0 1 2 9 24 25 -1 255 256 65535 65536 99999999999999999999 1. 1... 1-0 a1 d4 g7 (3,8) (0,9) W: B: w b r o O @ \
    moves start trilha: board position [FEN [Variant";

/// Calls `check` on the mutations, and makes sure that it both accepts and refuses some.
fn fuzz(seeds: &[impl AsRef<str>], check: impl Fn(&[u8]) -> trilha::Result<()> + std::panic::RefUnwindSafe) {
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

fn check_setup(setup: Setup) {
    assert_eq!(read_setup(&setup.to_string(), Rules::TRILHA).unwrap(), setup);
    match setup {
        Setup::Turn(position) => {
            assert_eq!(Position::parse(&write_fen(&position), Rules::TRILHA).unwrap(), position)
        }
        Setup::Removal(pending) => assert!(!pending.choices().is_empty()),
    }
}

#[test]
fn positions() {
    fuzz(&[&MIDDLE_FORMS[..], &MID_TURN_FORMS].concat(), |bytes| {
        read_setup(&String::from_utf8_lossy(bytes), Rules::TRILHA).map(check_setup)
    });
}

#[test]
fn batches() {
    fuzz(&BATCHES, |bytes| {
        let setups: Vec<_> =
            Batch::new(bytes).map(|entry| entry?.read(Rules::TRILHA).map(check_setup)).collect();
        setups.into_iter().collect()
    });
}

#[test]
fn lines() {
    fuzz(&BATCHES, |bytes| {
        let whole = Lines::new(bytes).collect::<trilha::Result<Vec<_>>>()?;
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
    fuzz(&OPENINGS, |bytes| {
        let actions = read_actions(&String::from_utf8_lossy(bytes))?;
        let written: String = actions.iter().map(|action| format!("{action} ")).collect();
        assert_eq!(read_actions(&written).unwrap(), actions);
        let mut replay = Replay::new(Setup::Turn(Position::start(Rules::TRILHA)));
        actions.into_iter().try_for_each(|action| replay.apply(action).map(|()| check_setup(replay.setup())))
    });
}

#[test]
fn records() {
    let seeds: Vec<String> = OPENINGS.map(str::to_owned).into_iter().chain(SAMPLES.map(sample)).collect();
    let no_tables = tempfile::tempdir().unwrap();
    let (directory, choice) = (no_tables.path(), RuleChoice::by_tag(Rules::TRILHA));
    fuzz(&seeds, |bytes| {
        let tablebase = Tablebase::open(directory, Rules::TRILHA).unwrap();
        for record in read_records(bytes, choice)? {
            let first = review(&tablebase, record?).unwrap();
            let pgn = first.annotated_pgn();
            assert!(!pgn.contains(|character: char| character.is_control() && character != '\n'), "{pgn:?}");
            let [again] = read_records(pgn.as_bytes(), choice).expect(&pgn).try_into().expect(&pgn);
            let again = review(&tablebase, again.expect(&pgn)).unwrap();
            assert_eq!(again.record.game, first.record.game, "{pgn}");
            assert_eq!(again.annotated_pgn(), pgn);
        }
        Ok(())
    });
}
