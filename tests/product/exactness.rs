//! The tables against a plain solver, and against the laws that values obey.

use trilha::internal::{Store, Summary, Table};
use trilha::{Colour, Ending, FullBoard, Move, Position, Rules, Tablebase, Value, Verdict};

use crate::plain::{self, Board, Counts, Metric, Outcome};
use crate::support::solved;
use crate::tables::{freshly_solved, position, random_pieces, random_position, rules_of, whole_game_tables};

const THREE_MEN: Counts = [0, 0, 3, 3];
const FOUR_MEN: Counts = [0, 0, 4, 4];
const SEVEN_PIECES: Counts = [4, 3, 0, 0];

fn plain_rules(rules: Rules) -> plain::Rules {
    plain::Rules { diagonals: rules.diagonals(), flying: rules.flying(), limit: rules.limit() }
}

/// Compares every class of `last` and of the tables that it leads to, each in a random image and
/// colour, and gives their number.
fn agree_with_the_plain_solver(flags: &str, last: Counts, metric: Metric) -> usize {
    let (rules, directory) = (rules_of(flags), freshly_solved(flags));
    let tablebase = Tablebase::open(&directory, rules).unwrap();
    let mut solver = plain::Solver::new(plain_rules(rules), metric);
    solver.solve(last);
    let mut compared = 0;
    for (&[mover, opponent, mover_hand, opponent_hand], outcomes) in &solver.tables {
        let table = Table { mover, opponent, mover_hand, opponent_hand };
        let mut random = fastrand::Rng::with_seed(table.arrangements());
        for (pieces, outcome) in outcomes.positions(&solver.board) {
            let (symmetry, turn) = (random.usize(..16), [Colour::White, Colour::Black][random.usize(..2)]);
            let position =
                position(rules, table, pieces.map(|mask| solver.board.image(symmetry, mask)), turn);
            let value = match outcome {
                Outcome::Win(_) => Value::Win,
                Outcome::Draw => Value::Draw,
                Outcome::Loss(_) => Value::Loss,
            };
            let plies = plain::distance(outcome).filter(|_| metric == Metric::Dtm || table.is_sliding());
            let verdict = tablebase.probe(&position).unwrap();
            let distance = if metric == Metric::Dtm { verdict.dtm } else { verdict.dtz };
            assert_eq!((verdict.value, distance), (value, plies), "{position:?}");
            compared += 1;
        }
    }
    compared
}

#[test]
fn three_men_agree_with_the_plain_solver_under_each_rule_option() {
    for flags in ["", "--no-flying", "--diagonals", "--diagonals --no-flying", "--limit 1", "--limit 4"] {
        assert!(agree_with_the_plain_solver(&format!("--men 3 {flags}"), THREE_MEN, Metric::Dtz) > 169_626);
    }
}

#[test]
fn seven_pieces_agree_with_the_plain_solver_under_a_small_limit() {
    let classes = agree_with_the_plain_solver("--pieces 7 --no-flying --limit 7", SEVEN_PIECES, Metric::Dtz);
    assert_eq!(classes, 169_626 + 2 * 760_398);
}

#[test]
fn four_men_agree_with_the_plain_solver_on_dtz() {
    assert!(agree_with_the_plain_solver("--men 4 --diagonals --limit 9", FOUR_MEN, Metric::Dtz) > 6_000_000);
}

#[test]
fn four_men_agree_with_the_plain_solver_on_dtm() {
    assert!(
        agree_with_the_plain_solver("--men 4 --limit none --depth dtm", FOUR_MEN, Metric::Dtm) > 6_000_000
    );
}

/// Calls `check` with seeded arrangements of every table of some small games.
fn for_random_pieces(each_table: usize, mut check: impl FnMut(&Tablebase, Table, [u32; 2])) {
    for flags in ["--men 5", "--men 4 --diagonals --no-flying --limit 12", "--men 4 --limit none --depth dtm"]
    {
        let (rules, mut random) = (rules_of(flags), fastrand::Rng::with_seed(2));
        let tablebase = Tablebase::open(solved(flags), rules).unwrap();
        for table in Table::all(rules) {
            (0..each_table).for_each(|_| check(&tablebase, table, random_pieces(table, &mut random)));
        }
    }
}

#[test]
fn symmetries_and_colours_change_no_verdict() {
    let board = Board::new(plain_rules(Rules::TRILHA));
    for_random_pieces(100, |tablebase, table, pieces| {
        let probe =
            |pieces, turn| tablebase.probe(&position(tablebase.rules(), table, pieces, turn)).unwrap();
        let verdict = probe(pieces, Colour::White);
        for image in (0..16).map(|symmetry| pieces.map(|mask| board.image(symmetry, mask))) {
            assert_eq!(
                [Colour::White, Colour::Black].map(|turn| probe(image, turn)),
                [verdict; 2],
                "{table} {image:?}"
            );
        }
    });
}

/// Requires the verdict to be the best of those that the legal moves lead to, at whatever clock.
fn assert_follows_from_successors(tablebase: &Tablebase, position: Position) {
    let verdict = tablebase.probe(&position).unwrap();
    assert_eq!(tablebase.value(&position).unwrap(), verdict.value, "{position:?}");
    if let Some(ending) = position.ending() {
        return assert_eq!(verdict.value, ending.value(), "{position:?}");
    }
    let reply = |played| (played, tablebase.probe(&position.play(played).unwrap()).unwrap());
    let mut replies: Vec<(Move, Verdict)> = position.legal_moves().into_iter().map(reply).collect();
    assert_eq!(replies.iter().map(|(_, reply)| -reply.value).max(), Some(verdict.value), "{position:?}");
    if verdict.value != Value::Draw {
        replies.retain(|(_, reply)| -reply.value == verdict.value);
        let best = |distance: fn(&(Move, Verdict)) -> Option<u16>| {
            let plies = replies.iter().filter_map(distance).map(|plies| plies + 1);
            if verdict.value == Value::Win { plies.min() } else { plies.max() }
        };
        let dtz = best(|(played, reply)| if played.removes.is_some() { Some(0) } else { reply.dtz });
        let expected = (dtz.filter(|_| position.in_hand(position.turn()) == 0), best(|(_, reply)| reply.dtm));
        assert_eq!((verdict.dtz, verdict.dtm), expected, "{position:?}");
    }
}

#[test]
fn a_verdict_follows_from_its_successors() {
    let mut random = fastrand::Rng::with_seed(3);
    for_random_pieces(300, |tablebase, table, pieces| {
        let position = position(tablebase.rules(), table, pieces, Colour::Black);
        assert_follows_from_successors(tablebase, position);
        if let Some(limit) = tablebase.rules().limit().filter(|_| table.is_sliding()) {
            assert_follows_from_successors(tablebase, position.with_clock(limit - random.u16(..10)).unwrap());
        }
    });
}

fn whole_games() -> impl Iterator<Item = Tablebase> {
    let directory = whole_game_tables();
    let rule_sets = Tablebase::rule_sets(&directory).unwrap();
    let opened = rule_sets.into_iter().map(move |rules| Tablebase::open(&directory, rules).unwrap());
    opened.filter(|tablebase| tablebase.value(&Position::start(tablebase.rules())).is_ok())
}

/// This reaches what the small games do not have: the tables that look-ups derive by search.
#[test]
#[ignore = "needs a whole game in TRILHA_TABLES"]
fn whole_game_verdicts_follow_from_their_successors() {
    let mut covered = 0;
    for tablebase in whole_games() {
        let (rules, mut random) = (tablebase.rules(), fastrand::Rng::with_seed(4));
        for table in Table::all(rules) {
            (0..20).for_each(|_| {
                assert_follows_from_successors(&tablebase, random_position(rules, table, &mut random))
            });
        }
        eprintln!("{rules}: 20 positions of each table");
        covered += 1;
    }
    assert!(covered > 0, "no whole game is solved in TRILHA_TABLES");
}

/// A last placement that closes no mill is the only move, and fills the board.
#[test]
#[ignore = "needs a whole game of twelve men in TRILHA_TABLES"]
fn whole_game_last_placements_obey_the_full_board_rule() {
    let mut covered = 0;
    for tablebase in whole_games().filter(|tablebase| tablebase.rules().men() == 12) {
        let (rules, mut random) = (tablebase.rules(), fastrand::Rng::with_seed(5));
        let filler_gets = if rules.full_board() == FullBoard::Loss { Value::Win } else { Value::Draw };
        let mut forced = 0;
        for table in
            ["11+1v12+0", "11+1v11+1", "10+2v11+1", "10+2v10+2"].map(|name| name.parse::<Table>().unwrap())
        {
            for _ in 0..2000 {
                let position = random_position(rules, table, &mut random);
                assert_follows_from_successors(&tablebase, position);
                if let [only] = position.legal_moves()[..]
                    && only.removes.is_none()
                {
                    assert_eq!(
                        position.play(only).unwrap().ending(),
                        Some(Ending::FullBoard(rules.full_board()))
                    );
                    assert_eq!(tablebase.value(&position).unwrap(), filler_gets, "{position:?}");
                    forced += 1;
                }
            }
        }
        let stats =
            Summary::read(&Store::new(&whole_game_tables(), rules), Table::sliding(12, 12)).unwrap().stats;
        let all = Table::sliding(12, 12).arrangements();
        assert_eq!(
            [stats.wins, stats.draws, stats.losses],
            if filler_gets == Value::Win { [0, 0, all] } else { [0, all, 0] }
        );
        assert!(forced > 500);
        eprintln!("{rules}: 12v12, and {forced} last placements that fill the board");
        covered += 1;
    }
    assert!(covered > 0, "no game of twelve men is solved in TRILHA_TABLES");
}
