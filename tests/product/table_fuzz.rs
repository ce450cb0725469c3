//! Seeded fuzzing of the table reader. `TRILHA_FUZZ_ROUNDS` makes it longer.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;

use fastrand::Rng;
use serde_json::Value as Json;
use trilha::{Error, Position, Tablebase};

use crate::counts::{Table, near_the_limit, random_position};
use crate::file_parts::Parts;
use crate::support::{json, solved, stdout};
use crate::tables::{command, copied, files, freshly_solved, rules_of};

/// One has DTM. The other has DTZ with pieces in hand, and a clock that runs.
const GAMES: [&str; 2] =
    ["--men 4 --limit none --depth dtm", "--men 4 --place-or-move --limit 12 --endgame-limit 7"];
const TABLES: [&str; 7] = ["3v3", "4v3", "2+1v3+0", "2+1v2+1", "2+2v2+2", "1+3v1+3", "0+4v0+4"];

const EXIT_DAMAGED: i32 = 4;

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

/// A file to change, in a copy of a game's tables.
struct Target<'a> {
    flags: &'a str,
    directory: &'a Path,
    table: Table,
    path: PathBuf,
    original: Vec<u8>,
}

impl Target<'_> {
    fn tablebase(&self) -> Tablebase {
        Tablebase::open(self.directory, rules_of(self.flags)).unwrap()
    }

    /// Half of them have a running clock, where they can.
    fn positions(&self, count: usize, random: &mut Rng) -> Vec<Position> {
        let rules = rules_of(self.flags);
        let draw = |index| {
            let position = random_position(rules, self.table, random);
            if index % 2 == 0 { position } else { near_the_limit(position, random) }
        };
        (0..count).map(draw).collect()
    }

    /// Runs a command on the table. It must succeed or report damage.
    fn run(&self, line: &str) -> Output {
        let rule_flags = self.flags.replace("--depth dtm", "");
        let line = format!("{line} --table {} {rule_flags}", self.table);
        let output = command(self.directory, &line).output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | EXIT_DAMAGED)), "{line}: {output:?}");
        output
    }
}

/// Runs `round` on one file after another of each game, and puts the file back afterwards.
fn fuzz(seed: u64, rounds: u64, mut round: impl FnMut(&Target, &mut Rng)) {
    let rounds = std::env::var("TRILHA_FUZZ_ROUNDS").map_or(rounds, |rounds| rounds.parse().unwrap());
    let mut random = Rng::with_seed(seed);
    for flags in GAMES {
        let copy = copied(&solved(flags));
        let mut candidates = files(copy.path());
        candidates.retain(|file| TABLES.iter().any(|&name| file.file_stem().unwrap() == name));
        for _ in 0..rounds {
            let path = copy.path().join(random.choice(&candidates).unwrap());
            let table = Table::named(path.file_stem().unwrap().to_str().unwrap());
            let original = fs::read(&path).unwrap();
            let target = Target { flags, directory: copy.path(), table, path, original };
            round(&target, &mut random);
            fs::write(&target.path, &target.original).unwrap();
        }
    }
}

/// What was read, unless it was refused as damaged. No other failure may happen.
fn unless_damaged<T>(outcome: trilha::Result<T>) -> Option<T> {
    outcome.map_err(|error| assert!(matches!(error, Error::Damaged(_)), "{error}")).ok()
}

#[test]
fn any_change_is_caught_and_changes_no_answer() {
    let sound = GAMES.map(|flags| Tablebase::open(solved(flags), rules_of(flags)).unwrap());
    let mut running_clocks = 0;
    fuzz(12, 100, |target, random| {
        let mut bytes = target.original.clone();
        while bytes == target.original {
            match random.u8(..8) {
                0 => bytes.truncate(random.usize(..bytes.len())),
                1 => bytes.insert(random.usize(..=bytes.len()), random.u8(..)),
                _ => mutate(&mut bytes, random),
            }
        }
        fs::write(&target.path, bytes).unwrap();
        let report: Json = serde_json::from_slice(&target.run("verify --json").stdout).unwrap();
        let named = report["damaged"].as_array().unwrap().iter().map(|damage| damage["file"].as_str());
        assert_eq!(Vec::from_iter(named), [target.path.to_str()]);

        let tablebase = target.tablebase();
        let right = sound.iter().find(|right| right.rules() == tablebase.rules()).unwrap();
        for position in target.positions(30, random) {
            let expected = right.probe(&position).unwrap();
            let verdict = unless_damaged(tablebase.probe(&position));
            assert!(verdict.is_none_or(|verdict| verdict == expected), "{position}");
            let value = unless_damaged(tablebase.value(&position));
            assert!(value.is_none_or(|value| value == expected.value), "{position}");
            running_clocks += usize::from(position.clock() > 0);
        }
    });
    assert!(running_clocks > 0);
}

#[test]
fn garbage_under_valid_checksums_cannot_break_a_reader() {
    let mut answers = 0;
    let mut refusals = 0;
    fuzz(13, 60, |target, random| {
        let mut parts = Parts::of(&target.original);
        assert!(parts.sealed() == target.original);
        match random.u8(..16) {
            0 => parts.fields.resize(random.usize(..200), random.u8(..)),
            1..6 => mutate(&mut parts.fields, random),
            _ => (0..random.u8(1..5)).for_each(|_| mutate(&mut parts.body, random)),
        }
        fs::write(&target.path, parts.sealed()).unwrap();

        let tablebase = target.tablebase();
        let positions = target.positions(200, random);
        for (position, value) in positions.iter().zip(tablebase.values(&positions)) {
            match unless_damaged(value).and(unless_damaged(tablebase.probe(position))) {
                Some(_) => answers += 1,
                None => refusals += 1,
            }
        }
        assert_examples_are_of_the_table(target);
        // These read the whole table, which for most of the tables is quick.
        let is_quick = target.table.on_board() < 6;
        target.run(if is_quick { "verify --deep --sample 1000" } else { "verify" });
        if is_quick {
            target.run("export --sample 100 --format csv");
        }
    });
    assert!(answers > refusals && refusals > 0, "{answers} answers, {refusals} refusals");
}

/// The positions that `stats` shows as the longest wins and losses, unless it reports damage.
fn assert_examples_are_of_the_table(target: &Target) {
    let report: Json = serde_json::from_slice(&target.run("stats --json").stdout).unwrap_or_default();
    let fields = report["tables"][0].as_object().into_iter().flatten();
    for text in fields.filter(|(name, _)| name.ends_with("_position")).filter_map(|(_, text)| text.as_str()) {
        assert_eq!(Table::of(&Position::parse(text, rules_of(target.flags)).unwrap()), target.table);
    }
}

#[test]
fn only_a_deep_check_sees_through_a_table_relabelled_for_another_limit() {
    let five = freshly_solved("--pieces 6 --limit 5");
    let four = freshly_solved("--pieces 6 --limit 4");
    for (from, to) in files(five.path()).into_iter().zip(files(four.path())) {
        let mut parts = Parts::of(&fs::read(five.path().join(from)).unwrap());
        let option = parts.fields.windows(7).position(|text| text == b"limit=5").unwrap();
        parts.fields[option..][..7].copy_from_slice(b"limit=4");
        fs::write(four.path().join(to), parts.sealed()).unwrap();
    }
    stdout(&mut command(four.path(), "verify --limit 4"));
    let output = command(four.path(), "verify --limit 4 --deep --json").output().unwrap();
    let report: Json = serde_json::from_slice(&output.stdout).unwrap();
    let wrong = &report["deep"]["wrong"];
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(EXIT_DAMAGED) && report["ok"] == false, "{report}");
    assert!(wrong["table"] == "3v3" && wrong["stored"] == "a win" && wrong["derived"] == "a draw", "{wrong}");
    let position = wrong["position"].as_str().unwrap();
    assert!(message.contains(position) && message.contains("3v3.wdl"), "{message}");
    assert_eq!(json(command(five.path(), "query --limit 5 --json").arg(position))["dtz"], 5);
}
