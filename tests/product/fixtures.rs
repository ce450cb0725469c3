//! Files of each format version, which every release must read. Never make these again.

use std::fs;
use std::path::PathBuf;

use trilha::{Position, Rules, Tablebase, Value};

use crate::file_parts::Parts;
use crate::support::{json, repository, solved, stdout};
use crate::tables::{command, contents, copied, files};

/// A game that a folder of `tests/fixtures` has in full.
struct Fixture {
    version: &'static str,
    rules: &'static str,
    depth: &'static str,
    files: u64,
}

const FIXTURES: [Fixture; 6] = [
    Fixture { version: "v1", rules: "--men 3", depth: "dtz", files: 8 },
    Fixture { version: "v1", rules: "--men 3 --limit none", depth: "dtm", files: 15 },
    Fixture { version: "v1", rules: "--men 3 --no-flying --limit 7", depth: "dtz", files: 8 },
    Fixture { version: "v1", rules: "--men 3 --diagonals --no-flying --limit none", depth: "dtm", files: 15 },
    Fixture { version: "v2", rules: "--men 3 --limit none --place-or-move", depth: "dtz", files: 32 },
    Fixture {
        version: "v2",
        rules: "--men 3 --no-flying --limit none --blocked draw",
        depth: "dtm",
        files: 15,
    },
];

fn folder(version: &str) -> PathBuf {
    repository("tests/fixtures").join(version)
}

#[test]
fn the_tables_of_every_version_are_whole_and_right() {
    for Fixture { version, rules, depth, files } in FIXTURES {
        let report = json(&mut command(&folder(version), &format!("verify --deep --all --json {rules}")));
        assert_eq!(report["complete"], true, "{rules}");
        assert_eq!(report["depth"], depth, "{rules}");
        assert_eq!(report["files"], files, "{rules}");
    }
}

/// Only the start of a header differs between the versions: the counts and the rules.
#[test]
fn a_solve_still_writes_the_same_names_figures_and_bodies() {
    for Fixture { version, rules, depth, files: count } in FIXTURES {
        let directory = solved(&format!("{rules} --depth {depth}"));
        let written = files(&directory);
        assert_eq!(written.len() as u64, count, "{rules}");
        for file in written {
            let [kept, new] =
                [&folder(version), &directory].map(|tables| fs::read(tables.join(&file)).unwrap());
            assert_eq!(new[8], 2);
            if kept[8] == 2 {
                assert!(kept == new, "{}", file.display());
            } else {
                const COUNTS_AND_RULES: usize = 9;
                let [kept, new] = [kept, new].map(|bytes| Parts::of(&bytes));
                assert!(new.fields.ends_with(&kept.fields[COUNTS_AND_RULES..]), "{}", file.display());
                assert!(new.body == kept.body, "{}", file.display());
            }
        }
    }
}

#[test]
fn a_solve_adds_to_tables_of_version_1_and_leaves_them_as_they_are() {
    let copy = copied(&folder("v1"));
    let before = contents(copy.path());
    stdout(&mut command(copy.path(), "solve --pieces 7"));
    let after = contents(copy.path());
    assert!(after.len() > before.len() && before.iter().all(|(file, hash)| after[file] == *hash));
    stdout(&mut command(copy.path(), "verify --deep --sample 1000"));
}

/// Of this game, only the folder that it shares with no other is kept.
#[test]
fn version_2_tables_at_odds_are_whole_and_as_a_solve_writes_them() {
    let report = json(&mut command(&folder("v2"), "verify --json --men 3,4"));
    assert_eq!(report["files"], 12);
    let kept = contents(&folder("v2"));
    let written = contents(&solved("--men 3,4"));
    assert_eq!(written.iter().filter(|&(file, hash)| kept.get(file) == Some(hash)).count(), 12);
}

#[test]
fn version_1_headers_give_their_statistics() {
    let stats = json(&mut command(&folder("v1"), "stats --json --men 3 --limit none"));
    let sliding = &stats["tables"][0];
    assert_eq!([&sliding["wins"], &sliding["draws"], &sliding["losses"]], [2232160, 4112, 455648]);
    assert_eq!([&sliding["longest_win"], &sliding["longest_dtm_loss"]], [25, 26]);
    assert_eq!(stats["tables"].as_array().unwrap().len(), 7);
}

#[test]
fn version_1_tables_answer_as_new_ones_do() {
    let rules = Rules::CLASSIC.with_men(3).unwrap();
    let old = Tablebase::open(folder("v1"), rules).unwrap();
    let new = Tablebase::open(solved("--men 3 --limit none --depth dtm"), rules).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let mut deep_wins = 0;
    for _ in 0..300 {
        let mut position = Position::start(rules);
        for _ in 0..20 {
            let verdict = old.probe(&position).unwrap();
            assert_eq!(verdict, new.probe(&position).unwrap(), "{position}");
            deep_wins += usize::from(verdict.value == Value::Win && verdict.dtz > Some(3));
            let Some(played) = random.choice(position.legal_moves()) else { break };
            position = position.play(played).unwrap();
        }
    }
    assert!(deep_wins > 100, "only {deep_wins} stored distances were read");
}

/// No table of three men is large enough to be derived, so this one is from a game of six.
#[test]
fn a_version_1_header_of_a_derived_table_reads() {
    let stats = json(&mut command(&folder("v1"), "stats --json --men 6 --limit none --table 5+1v5+1"));
    let table = &stats["tables"][0];
    assert_eq!(table["derived"], true);
    assert_eq!([&table["wins"], &table["draws"], &table["losses"]], [28778264, 461311156, 4147092]);
}
