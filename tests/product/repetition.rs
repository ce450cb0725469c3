//! What repetition does to a value, against a plain solver, and what is said where it is unknown.

use std::collections::{HashMap, HashSet};
use std::io::Write;

use rayon::prelude::*;
use trilha::{Colour, Game, Move, Position, Rules, Tablebase, Value, read_games};

use crate::query::query;
use crate::support::{json, solved, stdout, trilha};
use crate::tables::whole_game_tables;

/// The plain solver leaves out the games that could go through more positions than these.
const MOST_POSITIONS: usize = 1500;

fn winner_of(position: Position, value: Value) -> Option<Colour> {
    (value != Value::Draw).then(|| if value == Value::Win { position.turn() } else { !position.turn() })
}

fn without_clock(position: Position) -> Position {
    position.with_clock(0).unwrap()
}

/// Where a move leads, for the plain solver.
#[derive(Clone, Copy)]
enum Arrival {
    /// A removal that keeps the win, or the end of a won game.
    Goal,
    /// A third occurrence, or a position that is not won even with no history.
    NoWin,
    /// The position with this number.
    Position(usize),
}

/// Every position that quiet moves can reach while the tables see a win, the game's own first.
struct PlainSolver {
    winner: Colour,
    positions: Vec<Position>,
    moves: Vec<Vec<Arrival>>,
}

impl PlainSolver {
    /// It leaves out the positions whose win would come after `horizon` plies even with no history.
    fn new(tablebase: &Tablebase, game: &Game, winner: Colour, horizon: u16) -> Option<PlainSolver> {
        let occurrences = |next| game.positions().iter().filter(|&&past| without_clock(past) == next).count();
        let mut positions = vec![without_clock(game.position())];
        let mut depths = vec![0];
        let mut numbers = HashMap::new();
        let mut moves = Vec::new();
        while let Some(&position) = positions.get(moves.len()) {
            let depth = depths[moves.len()] + 1;
            let mut arrivals = Vec::new();
            for played in position.legal_moves() {
                let next = without_clock(position.play(played).unwrap());
                let verdict = tablebase.probe(&next).unwrap();
                arrivals.push(if winner_of(next, verdict.value) != Some(winner) || occurrences(next) == 2 {
                    Arrival::NoWin
                } else if played.removes() || next.ending().is_some() {
                    Arrival::Goal
                } else if let Some(&number) = numbers.get(&next) {
                    Arrival::Position(number)
                } else if depth + verdict.dtz.unwrap() > horizon {
                    Arrival::NoWin
                } else {
                    numbers.insert(next, positions.len());
                    positions.push(next);
                    depths.push(depth);
                    Arrival::Position(positions.len() - 1)
                });
            }
            moves.push(arrivals);
            if positions.len() > MOST_POSITIONS {
                return None;
            }
        }
        Some(PlainSolver { winner, positions, moves })
    }

    /// The DTZ of the first position. Each round finds the wins that take one ply more.
    fn dtz(&self) -> Option<u16> {
        let mut won = vec![false; self.positions.len()];
        for plies in 1.. {
            let wins = |arrival: &Arrival| match *arrival {
                Arrival::Position(number) => won[number],
                other => matches!(other, Arrival::Goal),
            };
            let is_won = |(position, moves): (&Position, &Vec<Arrival>)| {
                if position.turn() == self.winner { moves.iter().any(wins) } else { moves.iter().all(wins) }
            };
            let won_now: Vec<bool> = self.positions.iter().zip(&self.moves).map(is_won).collect();
            if won_now[0] {
                return Some(plies);
            }
            if won_now == won {
                break;
            }
            won = won_now;
        }
        None
    }
}

fn random_position(rules: Rules, pieces: [usize; 2], random: &mut fastrand::Rng) -> Position {
    let mut points: Vec<u32> = (0..24).map(|index| 1 << index).collect();
    random.shuffle(&mut points);
    let masks = [points[..pieces[0]].iter().sum(), points[24 - pieces[1]..].iter().sum()];
    Position::from_masks(rules, masks, Colour::White, [0, 0]).unwrap()
}

/// A game that plays the two best plies from `position` backwards and forwards, so that the best
/// line runs into positions that have occurred twice. It is given at each such ply.
fn shuffling_games(tablebase: &Tablebase, position: Position) -> Option<Vec<Game>> {
    let best = |position| tablebase.rank(&Game::new(position)).unwrap().moves.first().map(|best| best.played);
    let back = |played: Move| Some(Move::step(Some(played.to()), played.from()?));
    let first = best(position).filter(|played| !played.removes())?;
    let second = best(position.play(first).ok()?).filter(|played| !played.removes())?;
    let mut game = Game::new(without_clock(position.play(first).ok()?.play(second).ok()?));
    let mut games = Vec::new();
    for played in [back(first)?, back(second)?, first, second, back(first)?, back(second)?, first] {
        game.play(played).ok()?;
        games.extend((game.moves().len() >= 4 && game.ending().is_none()).then(|| game.clone()));
    }
    Some(games)
}

/// Who wins when both sides play the first move of each ranking. A draw is followed for 12 plies.
fn winner_of_best_line(tablebase: &Tablebase, mut game: Game) -> Option<Colour> {
    for ply in 0.. {
        let ranking = tablebase.rank(&game).unwrap();
        match ranking.moves.first() {
            Some(best) if ply < 12 || best.verdict.value != Value::Draw => game.play(best.played).unwrap(),
            _ => break,
        }
    }
    winner_of(game.position(), game.ending()?.value())
}

#[test]
fn values_distances_and_best_lines_are_those_of_a_plain_solver() {
    for limit in [None, Some(16)] {
        let rules = Rules::CLASSIC.with_flying(false).with_limit(limit).unwrap();
        let limit_flag = limit.map_or("none".to_owned(), |plies| plies.to_string());
        let directory = solved(&format!("--no-flying --pieces 8 --limit {limit_flag}"));
        let tablebase = Tablebase::open(directory, rules).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let (mut draws, mut detours) = (0, 0);
        for _ in 0..3000 {
            if draws >= 2 && detours >= 2 {
                break;
            }
            let position =
                random_position(rules, random.choice([[4, 3], [4, 4], [5, 3]]).unwrap(), &mut random);
            if !tablebase.probe(&position).unwrap().dtz.is_some_and(|dtz| (5..=13).contains(&dtz)) {
                continue;
            }
            for game in shuffling_games(&tablebase, position).unwrap_or_default() {
                let now = game.position();
                let plain = tablebase.probe(&now).unwrap();
                let Some(winner) = winner_of(now, plain.value) else { continue };
                // Most wins take little longer than without the history. Only the others need all the plies.
                let plies_left = limit.map_or(u16::MAX, |limit| limit - now.clock());
                let within = |horizon| {
                    let solver = PlainSolver::new(&tablebase, &game, winner, horizon)?;
                    Some(solver.dtz().filter(|&dtz| dtz <= horizon))
                };
                let soon = within(plies_left.min(plain.dtz.unwrap() + 4));
                let Some(dtz) = soon.and_then(|dtz| if dtz.is_some() { soon } else { within(plies_left) })
                else {
                    continue;
                };
                let verdict = tablebase.rank(&game).unwrap().verdict;
                let value = dtz.map_or(Value::Draw, |_| plain.value);
                assert_eq!((verdict.value, verdict.dtz), (value, dtz), "{game:?}");
                assert_eq!(winner_of_best_line(&tablebase, game.clone()), dtz.and(Some(winner)), "{game:?}");
                draws += usize::from(dtz.is_none());
                detours += usize::from(dtz > plain.dtz);
            }
        }
        assert!(draws > 0 && detours > 0, "{draws} draws and {detours} detours under {rules}");
    }
}

#[test]
fn past_the_bound_of_memory_the_value_is_unknown() {
    // Values alone have the lower bound, which a long win soon reaches.
    let flags = "--no-flying --pieces 8 --limit none --depth none";
    let rules = Rules::CLASSIC.with_flying(false);
    let exact = Tablebase::open(solved("--no-flying --pieces 8 --limit none"), rules).unwrap();
    let values_only = Tablebase::open(solved(flags), rules).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let positions = (0..10_000).map(|_| random_position(rules, [5, 3], &mut random));
    let long_wins = positions.filter(|position| exact.probe(position).unwrap().dtz > Some(15));
    let mut games = long_wins.filter_map(|position| shuffling_games(&exact, position)).flatten();
    let game = games.find(|game| values_only.rank(game).is_err()).unwrap();

    let error = values_only.rank(&game).unwrap_err();
    assert!(error.is_unknown_value() && error.code() == "repetition-too-deep", "{error}");
    let review = values_only.review(game.clone()).unwrap();
    assert_eq!(review.plies.last().unwrap().after, None);
    assert!(review.warnings()[0].contains("the value is unknown"), "{:?}", review.warnings());

    let start = game.positions()[0].to_string();
    let moves = game.moves().iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
    let ask = || query(flags, &[&start, "--moves", &moves]);
    assert!(stdout(&mut ask()).contains("The value is unknown."));
    for detail in ["--line", "--value-only"] {
        let answer = json(ask().args(["--json", detail]));
        assert_eq!(answer["value"], "unknown");
        assert_eq!(answer["notes"][0]["kind"], "repetition_unknown");
        assert!(answer["best"].is_null() && answer["line"].is_null());
    }
    let mut batch = tempfile::NamedTempFile::new().unwrap();
    writeln!(batch, "{}", serde_json::json!({"position": start, "moves": moves})).unwrap();
    let fields = stdout(query(flags, &["--batch"]).arg(batch.path()));
    assert_eq!(fields, format!("{}\tunknown\t-\t-\t-\trepetition_unknown\n", game.position()));
}

/// It prints how many of the positions repetition has changed.
#[test]
#[ignore = "needs `classic` in TRILHA_TABLES"]
fn whole_game_no_value_is_unknown_in_1600_games_between_bots() {
    let directory = whole_game_tables();
    let tablebase = Tablebase::open(&directory, Rules::CLASSIC).unwrap();
    let scratch = tempfile::tempdir().unwrap();
    let file = scratch.path().join("games.pgn");
    for (seed, pairing) in ["1 1", "2 2", "3 3", "2 3", "3 4", "4 4", "4 5", "5 5"].into_iter().enumerate() {
        let flags = format!("match {pairing} --rules classic --games 200 --seed {seed} --quiet --pgn");
        stdout(trilha(&directory, &flags.split(' ').collect::<Vec<_>>()).arg(&file));
    }
    let records = read_games(std::fs::File::open(file).unwrap(), Rules::CLASSIC).unwrap();
    assert_eq!(records.len(), 1600);

    let changed_in = |record: trilha::Record| {
        let played = record.game();
        let mut game = Game::new(played.positions()[0]);
        let mut changed = 0;
        let mut seen = HashSet::new();
        let mut has_repeated = false;
        for &next in played.moves() {
            let now = game.position();
            has_repeated = !seen.insert(without_clock(now)) || has_repeated && now.clock() > 0;
            if has_repeated {
                let ranking = tablebase.rank(&game).unwrap_or_else(|error| panic!("{error}: {game:?}"));
                assert_eq!(ranking.unknown, [], "{game:?}");
                assert_eq!(ranking.moves[0].verdict.value, ranking.verdict.value, "{game:?}");
                changed += usize::from(ranking.verdict.value != tablebase.value(&now).unwrap());
            }
            game.play(next).unwrap();
        }
        assert!(tablebase.review(game).unwrap().plies.iter().all(|ply| ply.after.is_some()));
        changed
    };
    let changed: usize = records.into_par_iter().map(Result::unwrap).map(changed_in).sum();
    println!("repetition changed the value of {changed} positions");
    assert!(changed > 0);
}
