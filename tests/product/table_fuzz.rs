//! Seeded fuzzing of the table reader. `TRILHA_FUZZ_ROUNDS` makes it longer.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use trilha::internal::solve::WholeTable;
use trilha::internal::verify::{DeepCheck, Sample, check_files};
use trilha::internal::{Store, Stream, Summary, Table};
use trilha::{Depth, Error, Tablebase};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::support::{json, solved, stdout};
use crate::tables::{command, copied, files, freshly_solved, random_position, rules_of};

const GAME: &str = "--men 4 --limit none --depth dtm";
const PAGE: usize = 4096;

/// A file without its checksums.
struct Parts {
    /// The magic number and the version.
    start: Vec<u8>,
    fields: Vec<u8>,
    body: Vec<u8>,
}

impl Parts {
    fn of(file: &[u8]) -> Parts {
        let length = u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize;
        let rest = &file[24 + length..];
        let body = rest[..rest.len() - 4 * rest.len().div_ceil(PAGE + 4)].to_vec();
        Parts { start: file[..12].to_vec(), fields: file[16..16 + length].to_vec(), body }
    }

    fn sealed(&self) -> Vec<u8> {
        let header = [&self.start[..], &(self.fields.len() as u32).to_le_bytes(), &self.fields].concat();
        let checksum = xxh3_64(&header);
        let pages = self
            .body
            .chunks(PAGE)
            .zip(0..)
            .map(|(page, number)| xxh3_64_with_seed(page, checksum.wrapping_add(number)));
        let checksums: Vec<u8> = pages.flat_map(|hash| (hash as u32).to_le_bytes()).collect();
        [&header[..], &checksum.to_le_bytes(), &self.body, &checksums].concat()
    }
}

/// Changes bytes in place: a bit, a byte, a word or a long stretch, anywhere or near the start.
fn mutate(bytes: &mut [u8], random: &mut Rng) {
    let reach = if random.bool() { bytes.len() } else { bytes.len().div_ceil(16) };
    let rest = &mut bytes[random.usize(..reach)..];
    let length = rest.len().min([1, 2, 4, 8, 200, usize::MAX][random.usize(..6)]);
    match random.u8(..5) {
        0 => rest[0] ^= 1 << random.u8(..8),
        1 => rest[..length].fill(0),
        2 => rest[..length].fill(0xff),
        3 => rest[..length].rotate_left(length / 2),
        _ => random.fill(&mut rest[..length]),
    }
}

/// Runs `round` on one file after another, and puts the file back afterwards.
fn fuzz(seed: u64, rounds: u64, mut round: impl FnMut(&Store, Table, &Path, Vec<u8>, &mut Rng)) {
    let rounds = std::env::var("TRILHA_FUZZ_ROUNDS").map_or(rounds, |rounds| rounds.parse().unwrap());
    let copy = copied(&solved(GAME));
    let (store, mut random) = (Store::new(copy.path(), rules_of(GAME)), Rng::with_seed(seed));
    for _ in 0..rounds {
        let names = ["3v3", "3v3", "4v3", "2+1v3+0", "2+1v2+1", "2+2v2+2", "1+3v1+3", "0+4v0+4"];
        let table: Table = random.choice(names).unwrap().parse().unwrap();
        let path = store.path(
            table,
            random.choice(Vec::from_iter(Stream::of(store.rules(), table, Depth::Dtm))).unwrap(),
        );
        let original = fs::read(&path).unwrap();
        round(&store, table, &path, original.clone(), &mut random);
        fs::write(&path, original).unwrap();
    }
}

/// What was read, unless it was refused as damaged. No other failure may happen.
fn unless_damaged<T>(outcome: trilha::Result<T>) -> Option<T> {
    outcome.map_err(|error| assert!(matches!(error, Error::Damaged { .. }), "{error}")).ok()
}

#[test]
fn any_change_is_caught_and_changes_no_answer() {
    let right = Tablebase::open(solved(GAME), rules_of(GAME)).unwrap();
    fuzz(12, 400, |store, table, path, original, random| {
        let mut bytes = original.clone();
        while bytes == original {
            match random.u8(..8) {
                0 => bytes.truncate(random.usize(..bytes.len())),
                1 => bytes.insert(random.usize(..=bytes.len()), random.u8(..)),
                _ => mutate(&mut bytes, random),
            }
        }
        fs::write(path, bytes).unwrap();
        let damaged = check_files(store, &[table], &|_| ()).unwrap().damaged;
        assert_eq!(
            Vec::from_iter(damaged.iter().map(|damage| store.path(damage.table, damage.stream))),
            [path]
        );
        let tablebase = Tablebase::open(store.root(), store.rules()).unwrap();
        for position in [(); 30].map(|()| random_position(store.rules(), table, random)) {
            let verdict = unless_damaged(tablebase.probe(&position));
            assert!(verdict.is_none_or(|verdict| verdict == right.probe(&position).unwrap()), "{position}");
        }
    });
}

#[test]
fn garbage_under_valid_checksums_cannot_break_a_reader() {
    let (mut answers, mut refusals) = (0, 0);
    fuzz(13, 200, |store, table, path, original, random| {
        let mut parts = Parts::of(&original);
        assert!(parts.sealed() == original);
        match random.u8(..16) {
            0 => parts.fields.resize(random.usize(..200), random.u8(..)),
            1..6 => mutate(&mut parts.fields, random),
            _ => (0..random.u8(1..5)).for_each(|_| mutate(&mut parts.body, random)),
        }
        fs::write(path, parts.sealed()).unwrap();
        let tablebase = Tablebase::open(store.root(), store.rules()).unwrap();
        for position in [(); 200].map(|()| random_position(store.rules(), table, random)) {
            *if unless_damaged(tablebase.probe(&position)).is_some() {
                &mut answers
            } else {
                &mut refusals
            } += 1;
        }
        if let Some(summary) = unless_damaged(Summary::read(store, table)) {
            let examples = [Some(summary.stats), summary.mates]
                .into_iter()
                .flatten()
                .flat_map(|stats| [stats.longest_win, stats.longest_loss]);
            examples.flatten().for_each(|longest| assert_eq!(summary.position(longest).clock(), 0));
        }
        check_files(store, &[table], &|_| ()).unwrap();
        // These two read the whole table, which for most of the tables is quick.
        if table.arrangements() < 1_000_000 || random.u8(..8) == 0 {
            unless_damaged(WholeTable::load(store, table, Depth::Dtm));
            match DeepCheck::new(store, &[table], Sample::Drawn { positions: 1000, seed: 0 }) {
                Err(Error::Invalid(message)) => assert!(message.contains("derived"), "{message}"),
                check => drop(unless_damaged(check.and_then(|check| check.run(&|_| ())))),
            }
        }
    });
    assert!(answers > refusals && refusals > 0, "{answers} answers, {refusals} refusals");
}

#[test]
fn only_a_deep_check_sees_through_a_table_relabelled_for_another_limit() {
    const LIMIT_FIELD: usize = 6;
    let (five, four) = (freshly_solved("--pieces 6 --limit 5"), freshly_solved("--pieces 6 --limit 4"));
    for (from, to) in files(five.path()).into_iter().zip(files(four.path())) {
        let mut parts = Parts::of(&fs::read(five.path().join(from)).unwrap());
        parts.fields[LIMIT_FIELD] = 4;
        fs::write(four.path().join(to), parts.sealed()).unwrap();
    }
    stdout(&mut command(four.path(), "verify --limit 4"));
    let output = command(four.path(), "verify --limit 4 --deep --json").output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let (wrong, message) = (&report["deep"]["wrong"], String::from_utf8(output.stderr).unwrap());
    assert!(output.status.code() == Some(4) && report["ok"] == false, "{report}");
    assert!(wrong["table"] == "3v3" && wrong["stored"] == "a win" && wrong["derived"] == "a draw", "{wrong}");
    let position = wrong["position"].as_str().unwrap();
    assert!(message.contains(position) && message.contains("3v3.wdl"), "{message}");
    assert_eq!(json(command(five.path(), "query --limit 5 --json").arg(position))["dtz"], 5);
}
