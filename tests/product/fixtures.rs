//! Files of format version 1, which every release must read. Never make these again.

use trilha::{Position, Rules, Tablebase, Value};

use crate::support::{json, repository, solved, trilha};

const FLAGS: [&str; 4] = ["--men", "3", "--limit", "none"];

#[test]
fn version_1_tables_are_whole_and_right() {
    let tables = repository("tests/fixtures/v1");
    let report = json(trilha(&tables, &["verify", "--deep", "--all", "--json"]).args(FLAGS));
    assert_eq!([&report["files"], &report["published"]], [15, 15]);
    let stats = json(trilha(&tables, &["stats", "--json"]).args(FLAGS));
    let sliding = &stats["tables"][0];
    assert_eq!([&sliding["wins"], &sliding["draws"], &sliding["losses"]], [2232160, 4112, 455648]);
    assert_eq!([&sliding["longest_win"], &sliding["longest_dtm_loss"]], [25, 26]);
    assert_eq!(stats["tables"].as_array().unwrap().len(), 7);
}

#[test]
fn version_1_tables_answer_as_new_ones_do() {
    let rules = Rules::CLASSIC.with_men(3).unwrap();
    let old = Tablebase::open(repository("tests/fixtures/v1"), rules).unwrap();
    let new = Tablebase::open(solved("--men 3 --limit none --depth dtm"), rules).unwrap();
    let (mut random, mut deep) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..300 {
        let mut position = Position::start(rules);
        for _ in 0..20 {
            let verdict = old.probe(&position).unwrap();
            assert_eq!(verdict, new.probe(&position).unwrap(), "{position}");
            deep += usize::from(verdict.value == Value::Win && verdict.dtz > Some(3));
            let Some(played) = random.choice(position.legal_moves()) else { break };
            position = position.play(played).unwrap();
        }
    }
    assert!(deep > 100, "only {deep} stored distances were read");
}

/// No table of three men is large enough to be derived, so this one is from a game of six.
#[test]
fn a_version_1_header_of_a_derived_table_reads() {
    let arguments = ["stats", "--json", "--men", "6", "--limit", "none", "--table", "5+1v5+1"];
    let table = &json(&mut trilha(&repository("tests/fixtures/v1"), &arguments))["tables"][0];
    assert_eq!(table["derived"], true);
    assert_eq!([&table["wins"], &table["draws"], &table["losses"]], [28778264, 461311156, 4147092]);
}
