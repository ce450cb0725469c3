//! `trilha perft`, against the counts in the manual and a move generator that shares nothing with ours.

use std::path::Path;

use trilha::{Position, Rules};

use crate::support::{failure, json, repository, trilha};

const POINTS: &str = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1";
const LINES: &str = "a7 d7 g7,b6 d6 f6,c5 d5 e5,a4 b4 c4,e4 f4 g4,c3 d3 e3,b2 d2 f2,a1 d1 g1,\
    a7 a4 a1,b6 b4 b2,c5 c4 c3,d7 d6 d5,d3 d2 d1,e5 e4 e3,f6 f4 f2,g7 g4 g1";
const DIAGONALS: &str = "a7 b6 c5,g7 f6 e5,a1 b2 c3,g1 f2 e3";

/// The plain generator takes too long over more sequences than these.
const MOST_FOR_PLAIN: u64 = 150_000;

#[derive(Clone, Copy)]
struct State {
    /// `W`, `B` or `.`.
    board: [u8; 24],
    own: u8,
    other: u8,
    own_hand: usize,
    other_hand: usize,
}

struct Plain {
    rules: Rules,
    /// For each point, the lines through it.
    lines: Vec<Vec<[usize; 3]>>,
}

impl Plain {
    fn new(rules: Rules) -> Plain {
        let index = |name: &str| POINTS.split(' ').position(|point| point == name).unwrap();
        let diagonals = DIAGONALS.split(',').filter(|_| rules.diagonals());
        let line = |names: &str| names.split(' ').map(index).collect::<Vec<_>>().try_into().unwrap();
        let all: Vec<[usize; 3]> = LINES.split(',').chain(diagonals).map(line).collect();
        let through = |point| all.iter().copied().filter(|line| line.contains(&point)).collect();
        Plain { rules, lines: (0..24).map(through).collect() }
    }

    fn has(&self, option: &str, value: &str) -> bool {
        self.rules.option(option).unwrap() == value
    }

    fn in_mill(&self, board: &[u8; 24], point: usize) -> bool {
        self.lines[point].iter().any(|line| line.iter().all(|&other| board[other] == board[point]))
    }

    fn are_neighbours(&self, one: usize, other: usize) -> bool {
        self.lines[one]
            .iter()
            .flat_map(|line| line.windows(2))
            .any(|pair| pair == [one, other] || pair == [other, one])
    }

    fn successors(&self, state: State) -> Vec<State> {
        let points_of = |letter: u8| (0..24).filter(move |&point| state.board[point] == letter);
        let men = points_of(state.own).count() + state.own_hand;
        let may_move = state.own_hand == 0 || self.has("place-or-move", "true");
        let flies = self.rules.flying()
            && (men == 3 || men == 4 && self.has("fly-at", "4"))
            && (state.own_hand == 0 || self.has("empty-hand-flying", "false"));
        let free: Vec<usize> =
            points_of(state.other).filter(|&point| !self.in_mill(&state.board, point)).collect();
        let takes_any = free.is_empty() || self.has("unprotected-mills", "true");
        let removable = if takes_any { points_of(state.other).collect() } else { free };

        let mut origins: Vec<Option<usize>> = points_of(state.own).filter(|_| may_move).map(Some).collect();
        origins.extend((state.own_hand > 0).then_some(None));
        let mut successors = Vec::new();
        for from in origins.into_iter().filter(|_| men >= 3) {
            for to in
                points_of(b'.').filter(|&to| from.is_none_or(|from| flies || self.are_neighbours(from, to)))
            {
                let mut next = State {
                    board: state.board,
                    own: state.other,
                    other: state.own,
                    own_hand: state.other_hand,
                    other_hand: state.own_hand - usize::from(from.is_none()),
                };
                next.board[to] = state.own;
                from.into_iter().for_each(|from| next.board[from] = b'.');
                if !self.in_mill(&next.board, to) || removable.is_empty() {
                    successors.push(next);
                    continue;
                }
                for &removed in &removable {
                    let mut after = next;
                    after.board[removed] = b'.';
                    successors.push(after);
                }
            }
        }
        successors
    }

    fn count(&self, position: Position, turns: usize) -> Vec<u64> {
        let text = position.to_string();
        let fields: Vec<&str> = text.split(' ').collect();
        let mover = usize::from(fields[1] == "b");
        let mut level = vec![State {
            board: fields[0].as_bytes().try_into().unwrap(),
            own: b"WB"[mover],
            other: b"BW"[mover],
            own_hand: fields[2 + mover].parse().unwrap(),
            other_hand: fields[3 - mover].parse().unwrap(),
        }];
        let mut next_level = || {
            level = level.iter().flat_map(|&state| self.successors(state)).collect();
            level.len() as u64
        };
        (0..turns).map(|_| next_level()).collect()
    }
}

fn perft(turns: usize, position: &str, flags: &str) -> Vec<u64> {
    let mut command = trilha(Path::new("no tables"), &["perft", &turns.to_string(), position, "--json"]);
    serde_json::from_value(json(command.args(flags.split_whitespace()))["nodes"].take()).unwrap()
}

fn rules_of(flags: &str) -> Rules {
    flags.split("--").skip(1).map(str::trim).fold(Rules::TRILHA, |rules, flag| {
        match (flag.split_once(' '), flag.strip_prefix("no-")) {
            (Some(("rules", name)), _) => Rules::preset(name),
            (Some((name, value)), _) => rules.with_option(name, value),
            (None, Some(name)) => rules.with_option(name, "false"),
            (None, None) => rules.with_option(flag, "true"),
        }
        .unwrap()
    })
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
        assert_eq!(
            Plain::new(rules).count(Position::parse(cells[1], rules).unwrap(), turns),
            counts[..turns],
            "{row}"
        );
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
