//! A program written against the whole of the released API.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::{Neg, Not};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use trilha::{
    Colour, Depth, Ending, Error, FullBoard, Game, Move, Point, Position, RankedMove, Ranking, Result, Rules,
    Solver, Tablebase, Value, Verdict,
};

/// Each function has exactly this signature.
const _: () = {
    let _: [Rules; 4] = [Rules::TRILHA, Rules::CLASSIC, Rules::TWELVE, Rules::MORABARABA];
    let _: fn(&str) -> Result<Rules> = Rules::preset;
    let _: fn(Rules, u8) -> Result<Rules> = Rules::with_men;
    let _: fn(Rules, Option<u16>) -> Result<Rules> = Rules::with_limit;
    let _: fn(Rules, bool) -> Rules = Rules::with_diagonals;
    let _: fn(Rules, bool) -> Rules = Rules::with_flying;
    let _: fn(Rules, FullBoard) -> Rules = Rules::with_full_board;
    let _: fn(Rules) -> u8 = Rules::men;
    let _: fn(Rules) -> bool = Rules::diagonals;
    let _: fn(Rules) -> bool = Rules::flying;
    let _: fn(Rules) -> Option<u16> = Rules::limit;
    let _: fn(Rules) -> FullBoard = Rules::full_board;

    let _: fn(Point) -> usize = Point::index;
    let _: fn(Ending) -> Value = Ending::value;

    type Board = [Option<Colour>; 24];
    let _: fn(Rules) -> Position = Position::start;
    let _: fn(Rules, Board, Colour, [u8; 2]) -> Result<Position> = Position::new;
    let _: fn(&str, Rules) -> Result<Position> = Position::parse;
    let _: fn(Position, u16) -> Result<Position> = Position::with_clock;
    let _: fn(Position, Rules) -> Result<Position> = Position::with_rules;
    let _: fn(&Position) -> Rules = Position::rules;
    let _: fn(&Position) -> Colour = Position::turn;
    let _: fn(&Position, Point) -> Option<Colour> = Position::at;
    let _: fn(&Position, Colour) -> u8 = Position::in_hand;
    let _: fn(&Position) -> u16 = Position::clock;
    let _: fn(&Position) -> Option<Ending> = Position::ending;
    let _: fn(&Position) -> Vec<Move> = Position::legal_moves;
    let _: fn(&Position, Move) -> Result<Position> = Position::play;

    let _: fn(Position) -> Game = Game::new;
    let _: fn(&Game) -> Position = Game::position;
    let _: fn(&Game) -> &[Position] = Game::positions;
    let _: fn(&Game) -> &[Move] = Game::moves;
    let _: fn(&mut Game, Move) -> Result<()> = Game::play;
    let _: fn(&mut Game) -> Option<Move> = Game::undo;
    let _: fn(&Game) -> Option<Ending> = Game::ending;

    let _: fn(PathBuf, Rules) -> Solver = Solver::new;
    let _: fn(&'static str, Rules) -> Solver = Solver::new;
    let _: fn(Solver, Depth) -> Solver = Solver::depth;
    let _: fn(Solver, u8) -> Solver = Solver::pieces;
    let _: fn(Solver, u64) -> Solver = Solver::memory;
    let _: fn(&Solver) -> Result<()> = Solver::run;

    let _: fn(&'static Path, Rules) -> Result<Tablebase> = Tablebase::open;
    let _: fn(String, Rules) -> Result<Tablebase> = Tablebase::open;
    let _: fn(&Tablebase) -> Rules = Tablebase::rules;
    let _: fn(&Tablebase, &Position) -> Result<Value> = Tablebase::value;
    let _: fn(&Tablebase, &Position) -> Result<Verdict> = Tablebase::probe;
    let _: fn(&Tablebase, &Game) -> Result<Ranking> = Tablebase::rank;

    let _: fn(Result<u8>) -> std::result::Result<u8, Error> = |result| result;
    let _: fn(Result<u8, ()>) -> std::result::Result<u8, ()> = |result| result;
};

/// Compiles only if each of the types has all the traits.
macro_rules! implement {
    ([$($kind:ty),+]: $($traits:tt)+) => {
        const _: () = {
            const fn check<T: $($traits)+>() {}
            $(check::<$kind>();)+
        };
    };
}

implement!([Colour, Depth, Ending, FullBoard, Move, Point, Position, Rules, Value, Verdict]: Copy + Eq + Hash);
implement!([Game, RankedMove, Ranking]: Clone + Eq);
implement!([RankedMove]: Copy);
implement!([Solver]: Clone);
implement!([Depth, Move, Point, Value]: Ord);
implement!([Depth, Rules]: Default);
implement!([Colour, Ending, Error, Move, Point, Position, Rules, Value]: Display);
implement!([Move, Point]: FromStr<Err = Error>);
implement!([Value]: Neg<Output = Value>);
implement!([Colour]: Not<Output = Colour>);
implement!([Error]: std::error::Error + Send + Sync + Unpin + 'static);
implement!(
    [
        Colour, Depth, Ending, FullBoard, Game, Move, Point, Position, RankedMove, Ranking, Rules, Solver,
        Tablebase, Value, Verdict
    ]: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static
);

/// Each field has exactly this type, and the types that could be matched in full still can be.
const _: () = {
    let _: fn(Move) -> [Option<Point>; 3] = |Move { from, to, removes }| [from, Some(to), removes];
    let _: fn(Verdict) -> (Value, bool) = |verdict| (verdict.value, verdict.clock_ignored);
    let _: fn(Verdict) -> [Option<u16>; 2] = |verdict| [verdict.dtz, verdict.dtm];
    let _: fn(RankedMove) -> (Move, Verdict) = |ranked| (ranked.played, ranked.verdict);
    let _: fn(Ranking) -> (Verdict, bool) = |ranking| (ranking.verdict, ranking.repetition_ignored);
    let _: fn(Ranking) -> Vec<RankedMove> = |ranking| ranking.moves;
    let _: fn(Colour) = |(Colour::White | Colour::Black)| ();
    let _: fn(Value) = |(Value::Loss | Value::Draw | Value::Win)| ();
    let _: [Depth; 3] = [Depth::None, Depth::Dtz, Depth::Dtm];
    let _: [FullBoard; 2] = [FullBoard::Draw, FullBoard::Loss];
    let _: [Ending; 3] = [Ending::TwoPieces, Ending::Blocked, Ending::MoveLimit];
    let _: fn(FullBoard) -> Ending = Ending::FullBoard;
    let _: fn([usize; 3]) -> Ending = Ending::Repetition;
    let _: [fn(String) -> Error; 2] = [Error::Invalid, Error::NoRoom];
};

/// The variant's name, by a match that takes every field at its type.
fn kind_of(error: Error) -> &'static str {
    match error {
        Error::Invalid(_) => "invalid",
        Error::Missing { table, command, .. } => {
            let _: [String; 2] = [table, command];
            "missing"
        }
        Error::Damaged { path, reason, remedy, .. } => {
            let _: (PathBuf, String, String) = (path, reason, remedy);
            "damaged"
        }
        Error::NoRoom(_) => "no room",
        Error::Interrupted => "interrupted",
        Error::Io { path, cause, .. } => {
            let _: (PathBuf, io::Error) = (path, cause);
            "io"
        }
        _ => "new",
    }
}

const WON: &str = "......B..W...B..B..W..W. w 0 0";

#[test]
fn rules_keep_their_meaning() -> Result<()> {
    let rules = Rules::preset("classic")?.with_men(12)?.with_diagonals(true);
    assert_eq!(rules, Rules::MORABARABA);
    assert_eq!(rules.with_limit(Some(50))?, Rules::TWELVE);
    assert_eq!(Rules::default(), Rules::TRILHA);
    assert_eq!(Rules::TRILHA.to_string(), "9 men, flying, limit 50 plies");

    let changed = rules.with_flying(false).with_full_board(FullBoard::Loss);
    assert_eq!((changed.men(), changed.diagonals(), changed.flying()), (12, true, false));
    assert_eq!((changed.limit(), changed.full_board()), (None, FullBoard::Loss));
    for refused in [rules.with_men(13), rules.with_limit(Some(0)), Rules::preset("chess")] {
        assert_eq!(kind_of(refused.unwrap_err()), "invalid");
    }
    Ok(())
}

#[test]
fn small_values_keep_their_order_and_their_text() -> Result<()> {
    assert!(Value::Loss < Value::Draw && Value::Draw < Value::Win);
    assert!(Depth::None < Depth::Dtz && Depth::Dtz < Depth::Dtm);
    assert_eq!([Value::Loss as u8, Value::Draw as u8, Value::Win as u8], [0, 1, 2]);
    assert_eq!([Colour::White as u8, Colour::Black as u8], [0, 1]);
    assert_eq!((-Value::Win, !Colour::White, Depth::default()), (Value::Loss, Colour::Black, Depth::Dtz));
    assert_eq!(format!("{} {}", Colour::White, Value::Draw), "White draw");

    let points = Point::all();
    assert!(points.clone().map(Point::index).eq(0..24));
    assert_eq!(points.take(4).map(|point| point.to_string()).collect::<Vec<_>>(), ["a7", "d7", "g7", "b6"]);
    let played = Move { from: Some("d6".parse()?), to: "d5".parse()?, removes: Some("a1".parse()?) };
    assert_eq!("d6-d5xa1".parse::<Move>()?, played);
    assert_eq!(played.to_string(), "d6-d5xa1");
    Ok(())
}

#[test]
fn positions_and_games_keep_their_meaning() -> Result<()> {
    let start = Position::start(Rules::TRILHA);
    assert_eq!(Position::new(Rules::TRILHA, [None; 24], Colour::White, [9, 9])?, start);
    let next = start.play(start.legal_moves()[0])?;
    assert_eq!(next.to_string(), "W....................... b 8 9");
    assert_eq!((next.turn(), next.in_hand(Colour::White)), (Colour::Black, 8));
    assert_eq!(next.at("a7".parse()?), Some(Colour::White));
    assert_eq!(next.with_rules(Rules::CLASSIC)?.rules(), Rules::CLASSIC);

    let sliding = Position::parse(WON, Rules::TRILHA)?;
    assert_eq!(sliding.with_clock(7)?.clock(), 7);
    assert_eq!(sliding.with_clock(50)?.ending(), Some(Ending::MoveLimit));
    let mut game = Game::new(sliding);
    for played in ["a4-a7", "c5-d5", "a7-a4", "d5-c5"].repeat(2) {
        game.play(played.parse()?)?;
    }
    assert_eq!(game.ending(), Some(Ending::Repetition([0, 4, 8])));
    assert_eq!(game.ending().map(Ending::value), Some(Value::Draw));
    assert_eq!(game.undo(), Some("d5-c5".parse()?));
    assert_eq!((game.moves().len(), game.positions().len(), game.position().clock()), (7, 8, 7));
    Ok(())
}

#[test]
fn a_program_solves_probes_and_tells_failures_apart() -> Result<()> {
    let directory = tempfile::tempdir().unwrap();
    let solver = Solver::new(&directory, Rules::CLASSIC).pieces(6).depth(Depth::Dtm);
    assert_eq!(kind_of(solver.clone().memory(1).run().unwrap_err()), "no room");
    solver.memory(1 << 30).run()?;

    let tables = Tablebase::open(&directory, Rules::CLASSIC)?;
    let position = Position::parse(WON, tables.rules())?;
    let verdict = tables.probe(&position)?;
    assert_eq!((verdict.value, verdict.dtz, verdict.dtm), (Value::Win, Some(3), Some(3)));
    let ranking = tables.rank(&Game::new(position))?;
    assert_eq!((ranking.verdict, ranking.moves.len()), (verdict, 54));
    assert_eq!(ranking.moves[0].played.to_string(), "d2-a1");

    assert_eq!(kind_of(tables.value(&Position::start(Rules::CLASSIC)).unwrap_err()), "missing");
    assert_eq!(kind_of(tables.value(&Position::start(Rules::TWELVE)).unwrap_err()), "invalid");
    drop(tables);
    std::fs::write(directory.path().join("plain-flying-no-limit/3v3.wdl"), "not a table").unwrap();
    let damaged = Tablebase::open(&directory, Rules::CLASSIC)?.value(&position);
    assert_eq!(kind_of(damaged.unwrap_err()), "damaged");
    Ok(())
}
