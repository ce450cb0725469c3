//! `trilha perft`, against the counts in the manual and a move generator that shares nothing with ours.

use std::path::Path;

use trilha::{Position, Rules};

use crate::exactness::{plain_game, state_of};
use crate::support::{failure, json, repository, trilha};
use crate::tables::rules_of;

/// The plain generator takes too long over more sequences than these.
const MOST_FOR_PLAIN: u64 = 150_000;

fn plain_perft(turns: usize, position: Position) -> Vec<u64> {
    let game = plain_game(position.rules());
    let mut level = vec![state_of(&position)];
    let mut next_level = || {
        level = level.iter().flat_map(|&state| game.successors(state)).map(|turn| turn.leads_to).collect();
        level.len() as u64
    };
    (0..turns).map(|_| next_level()).collect()
}

fn perft(turns: usize, position: &str, flags: &str) -> Vec<u64> {
    let mut command = trilha(Path::new("no tables"), &["perft", &turns.to_string(), position, "--json"]);
    serde_json::from_value(json(command.args(flags.split_whitespace()))["nodes"].take()).unwrap()
}

#[test]
fn the_counts_in_the_manual_are_ours_and_a_plain_generators() {
    let manual = std::fs::read_to_string(repository("docs/engine.md")).unwrap();
    let table = manual.lines().skip_while(|line| !line.starts_with("| Position | Flags |")).skip(2);
    let mut all_rules = Vec::new();
    for row in table.take_while(|line| line.starts_with('|')) {
        let cells: Vec<&str> = row.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect();
        let counts: Vec<u64> = cells[3].split(", ").map(|count| count.parse().unwrap()).collect();
        assert_eq!(perft(counts.len(), cells[1], cells[2]), counts, "{row}");

        let rules = rules_of(cells[2]);
        let turns = counts.iter().take_while(|&&count| count <= MOST_FOR_PLAIN).count();
        assert_eq!(plain_perft(turns, Position::parse(cells[1], rules).unwrap()), counts[..turns], "{row}");
        all_rules.push(rules);
    }
    for name in Rules::option_names() {
        let changes = |rules: &Rules| rules.option(name).unwrap() != Rules::TRILHA.option(name).unwrap();
        assert!(all_rules.iter().any(changes), "no row changes {name}");
    }
}

#[test]
fn a_removal_that_is_owed_is_the_first_turn_and_the_clock_stops_nothing() {
    assert_eq!(perft(2, "WWW...........BBB....... w 0 0 x", ""), [3, 0]);
    assert_eq!(
        perft(2, "W.W...........BBB......W w 0 0 50", ""),
        perft(2, "W.W...........BBB......W w 0 0", "")
    );
    failure(&mut trilha(Path::new("no tables"), &["perft", "2", "nonsense"]), 2);
}

#[test]
fn each_count_is_shown_before_the_next_is_done() {
    use std::io::{BufRead, BufReader};

    let mut command = trilha(Path::new("."), &["perft", "100", "--threads", "1"]);
    let mut endless = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(endless.stdout.as_mut().unwrap()).lines();
    let first: Vec<String> = lines.take(3).map(Result::unwrap).collect();
    endless.kill().unwrap();
    endless.wait().unwrap();
    assert_eq!(first, ["1\t24", "2\t552", "3\t12144"]);
}
