//! The moves and the tables against a plain solver's, under each rule option and under combinations.

use fastrand::Rng;
use trilha::{Colour, Move, Position, Rules, Tablebase, Value};

use crate::counts::{Table, random_position};
use crate::plain::{self, Board, End, Metric, Outcome, Side, State};
use crate::support::{json, solved};
use crate::tables::{command, freshly_solved, rules_of};

/// Flags that change one option each, but for the men and the limits.
const OPTIONS: [&str; 11] = [
    "--diagonals",
    "--place-or-move",
    "--no-flying",
    "--fly-at 4",
    "--empty-hand-flying",
    "--unprotected-mills",
    "--return-ban federation",
    "--multiple-removals",
    "--safe-mills",
    "--blocked draw",
    "--full-board loss",
];

/// Some that can go together.
fn some_options(random: &mut Rng) -> String {
    let mut chosen: Vec<&str> = OPTIONS.into_iter().filter(|_| random.bool()).collect();
    if chosen.contains(&"--safe-mills") {
        chosen.retain(|flag| !["--unprotected-mills", "--return-ban federation"].contains(flag));
    }
    let flags = chosen.join(" ");
    if !flags.contains("--place-or-move") && random.bool() {
        flags.replace("federation", "sanmill")
    } else {
        flags
    }
}

pub fn plain_game(rules: Rules) -> plain::Game {
    plain::Game::new(&Vec::from_iter(Rules::option_names().map(|name| (name, rules.option(name).unwrap()))))
}

pub fn state_of(position: &Position) -> State {
    let ends = |step: Move| (step.from().unwrap().index() as u8, step.to().index() as u8);
    let side = |colour| Side {
        points: position.mask(colour),
        hand: position.in_hand(colour),
        ban: position.banned_step(colour).map(ends),
    };
    State { mover: side(position.turn()), opponent: side(!position.turn()) }
}

fn successors(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves_iter().map(|played| position.play(played).unwrap())
}

/// The mover's pieces in one clump, with the opponent's around them as far as they go. Positions
/// drawn evenly are hardly ever blocked.
fn hemmed_in(board: &Board, table: Table, random: &mut Rng) -> [u32; 2] {
    let mut order = vec![random.usize(..24)];
    for next in 0..24 {
        let near = board.neighbours[order[next]];
        let new: Vec<usize> =
            (0..24).filter(|point| near >> point & 1 == 1 && !order.contains(point)).collect();
        order.extend(new);
    }
    let (own, other) = order[..usize::from(table.on_board())].split_at(usize::from(table.mover));
    [own, other].map(|points| points.iter().map(|point| 1 << point).sum())
}

#[test]
fn moves_endings_and_limits_are_the_plain_ones_under_any_rules() {
    let mut random = Rng::with_seed(1);
    let mut blocked = 0;
    let mut banned = 0;
    for round in 0..60 {
        let men = if round % 3 == 0 { [12; 2] } else { [random.u8(3..=12), random.u8(3..=12)] };
        let limits = random.choice(["", "--limit none", "--endgame-limit 9", "--limit 5 --endgame-limit 9"]);
        let rules = rules_of(&format!(
            "--men {},{} {} {}",
            men[0],
            men[1],
            limits.unwrap(),
            some_options(&mut random)
        ));
        let game = plain_game(rules);
        for table in Table::all(rules) {
            let pieces = if random.u8(..4) == 0 {
                hemmed_in(&game.board, table, &mut random)
            } else {
                table.random_pieces(&mut random)
            };
            let position = table.position(rules, pieces, Colour::White).unwrap();
            let state = state_of(&position);
            let end =
                position.ending().map(|end| if end.value() == Value::Loss { End::Lost } else { End::Drawn });
            assert_eq!((end, position.limit()), (game.end(state), game.limit(state)), "{position:?}");
            blocked += usize::from(end.is_some() && table.on_board() < 24);

            // A ban is followed for as long as it lasts.
            let mut next = Some(position);
            while let Some(position) = next {
                let mut turns: Vec<_> =
                    successors(&position).map(|next| (state_of(&next), next.clock() == 0)).collect();
                turns.sort();
                let plain_turns = game.successors(state_of(&position)).into_iter();
                assert!(plain_turns.map(|turn| (turn.leads_to, turn.resets_clock)).eq(turns), "{position:?}");
                assert_eq!(Position::parse(&position.to_string(), rules).unwrap(), position);
                next = random
                    .choice(Vec::from_iter(successors(&position).filter(|next| state_of(next).has_ban())));
                banned += usize::from(next.is_some());
            }
        }
    }
    assert!(blocked > 100, "only {blocked} positions were blocked");
    assert!(banned > 1000, "only {banned} positions had a ban");
}

/// Compares every class of every table that `trilha solve FLAGS` makes, each in a random image and colour,
/// and gives their number. The distance is DTM if the flags ask for it, and otherwise DTZ.
fn agree_with_the_plain_solver(flags: &str) -> usize {
    let rules = rules_of(flags);
    let directory = freshly_solved(flags);
    let tablebase = Tablebase::open(&directory, rules).unwrap();
    let metric = if flags.contains("--depth dtm") { Metric::Dtm } else { Metric::Dtz };
    let mut solver = plain::Solver::new(plain_game(rules), metric);
    let mut random = Rng::with_seed(2);
    let mut compared = 0;
    let pieces = flags.split("--pieces ").nth(1);
    let is_solved = |table: &Table| {
        pieces.is_none_or(|pieces| table.in_hand() == 0 && table.on_board() <= pieces.parse().unwrap())
    };
    for table in Table::all(rules).into_iter().filter(is_solved) {
        let example = state_of(&random_position(rules, table, &mut random));
        solver.solve(example);
        for state in solver.classes(example) {
            let symmetry = random.usize(..16);
            let image =
                [state.mover, state.opponent].map(|side| solver.game.board.image(symmetry, side.points));
            let colour = if random.bool() { Colour::White } else { Colour::Black };
            let position = table.position(rules, image, colour).unwrap();
            compare(&solver, &tablebase, metric, position);
            compared += 1;
            // Each ban leads to hundreds of searches, so only some are followed.
            if solver.game.has_return_ban() && random.u8(..) == 0 {
                compare_under_bans(&solver, &tablebase, metric, position);
            }
        }
    }

    // Tables that are right must pass the deep check too, under whatever rules.
    let rule_flags = without_scope(flags);
    let report =
        json(&mut command(directory.path(), &format!("verify --deep --sample 20000 --json {rule_flags}")));
    assert!(
        report["complete"] == pieces.is_none() && report["deep"]["positions"].as_u64() > Some(169_626),
        "{report}"
    );
    compared
}

/// Compares a position at clock 0.
fn compare(solver: &plain::Solver, tablebase: &Tablebase, metric: Metric, position: Position) {
    let state = state_of(&position);
    let outcome = solver.outcome(state);
    let value = match outcome {
        Outcome::Win(_) => Value::Win,
        Outcome::Draw => Value::Draw,
        Outcome::Loss(_) => Value::Loss,
    };
    let has_distance = metric == Metric::Dtm || solver.game.can_repeat(state);
    let verdict = tablebase.probe(&position).unwrap();
    let distance = if metric == Metric::Dtm { verdict.dtm } else { verdict.dtz };
    assert_eq!((verdict.value, distance), (value, outcome.plies().filter(|_| has_distance)), "{position:?}");
}

/// Compares all the positions with a ban that follow one.
fn compare_under_bans(solver: &plain::Solver, tablebase: &Tablebase, metric: Metric, position: Position) {
    for next in successors(&position).filter(|next| state_of(next).has_ban()) {
        let next = next.with_clock(0).unwrap();
        compare(solver, tablebase, metric, next);
        compare_under_bans(solver, tablebase, metric, next);
    }
}

/// Requires an option to change the value of some positions of a table.
fn assert_matters(option: &str, flags: &str, table: &str) {
    let count = |flags: String| {
        let report = json(&mut command(
            &solved(&flags),
            &format!("stats --table {table} --json {}", without_scope(&flags)),
        ));
        ["wins", "draws", "losses"].map(|value| report["tables"][0][value].as_u64().unwrap())
    };
    assert_ne!(count(format!("{option} {flags}")), count(flags.to_owned()), "{option}");
}

fn without_scope(flags: &str) -> String {
    flags.split("--pieces").next().unwrap().replace("--depth dtm", "")
}

/// The classes of 3v3 alone, and with 4v3 and 3v4.
const SIX_PIECES: usize = 169_626;
const SEVEN_PIECES: usize = SIX_PIECES + 2 * 760_398;

#[test]
fn three_men_agree_with_the_plain_solver_under_each_option_that_bears_on_them() {
    for flags in [
        "",
        "--diagonals",
        "--no-flying",
        "--limit 1",
        "--limit none --endgame-limit 4",
        "--no-flying --blocked draw",
        "--place-or-move",
        "--place-or-move --empty-hand-flying --limit none --depth dtm",
    ] {
        assert!(agree_with_the_plain_solver(&format!("--men 3 {flags}")) > SIX_PIECES);
    }
}

#[test]
fn odds_agree_with_the_plain_solver() {
    // White slides once before Black's last placement, which a limit of 1 makes a draw.
    for flags in ["--men 3,4 --limit 1", "--men 3,4 --no-flying --limit none --depth dtm"] {
        assert!(agree_with_the_plain_solver(flags) > SEVEN_PIECES);
    }
}

#[test]
fn options_that_need_a_fourth_man_agree_with_the_plain_solver() {
    for flags in ["--men 4,3 --unprotected-mills", "--men 4,3 --fly-at 4"] {
        assert!(agree_with_the_plain_solver(flags) > SEVEN_PIECES);
    }
}

#[test]
fn safe_mills_agree_with_the_plain_solver_where_they_matter() {
    assert_matters("--safe-mills", "--men 4,3 --no-flying --limit none --depth dtm", "4v3");
    assert!(agree_with_the_plain_solver("--men 3 --safe-mills") > SIX_PIECES);
    assert!(
        agree_with_the_plain_solver("--men 4,3 --safe-mills --no-flying --limit none --depth dtm")
            > SEVEN_PIECES
    );
}

#[test]
#[ignore = "takes minutes"]
fn five_men_agree_with_the_plain_solver_under_the_federations_ban() {
    let flags = "--men 5 --diagonals --limit none --endgame-limit 10 --pieces 9";
    assert_matters("--return-ban federation", flags, "5v4");
    assert!(agree_with_the_plain_solver(&format!("--return-ban federation {flags}")) > 30_000_000);
}

#[test]
#[ignore = "takes minutes"]
fn five_men_agree_with_the_plain_solver_under_sanmills_ban() {
    let flags = "--men 5 --diagonals --unprotected-mills --limit none --depth dtm --pieces 9";
    assert_matters("--return-ban sanmill", flags, "5v4");
    assert!(agree_with_the_plain_solver(&format!("--return-ban sanmill {flags}")) > 30_000_000);
}

#[test]
#[ignore = "takes minutes"]
fn five_men_agree_with_the_plain_solver_under_multiple_removals() {
    let flags = "--men 5,4 --diagonals --limit 12";
    assert_matters("--multiple-removals", flags, "5v4");
    assert_matters("--multiple-removals", flags, "4+1v4+0");
    assert!(agree_with_the_plain_solver(&format!("--multiple-removals {flags}")) > 30_000_000);
}

/// Each game with a seeded choice of further options.
fn combinations_agree(seed: u64, games: &[&str]) {
    let mut random = Rng::with_seed(seed);
    for game in games {
        let flags = format!("{game} {}", some_options(&mut random));
        eprintln!("{flags}");
        assert!(agree_with_the_plain_solver(&flags) > SIX_PIECES);
    }
}

#[test]
fn seeded_combinations_agree_with_the_plain_solver() {
    let games =
        ["--men 3 --limit 2", "--men 3 --limit 9 --endgame-limit 5", "--men 3 --limit none --depth dtm"];
    combinations_agree(3, &games);
}

#[test]
#[ignore = "takes minutes"]
fn seeded_combinations_at_odds_agree_with_the_plain_solver() {
    combinations_agree(3, &["--men 4,3 --limit 7", "--men 3,4 --limit none --depth dtm"]);
}

/// Only with four men a side do the two limits meet, and can a side be blocked while flying is on.
#[test]
fn four_men_agree_with_the_plain_solver_on_dtz() {
    assert!(agree_with_the_plain_solver("--men 4 --limit 9 --endgame-limit 4 --blocked draw") > 6_000_000);
}

#[test]
fn four_men_agree_with_the_plain_solver_on_dtm() {
    assert!(agree_with_the_plain_solver("--men 4 --limit none --depth dtm") > 6_000_000);
}
