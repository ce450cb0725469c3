//! The return ban, a removal for each mill, and safe mills: examples, and tables too large for the plain solver.

use fastrand::Rng;
use trilha::{Colour, Ending, Game, Move, Position, Rules, Tablebase, Value};

use crate::counts::{Table, random_position};
use crate::exactness::{plain_game, state_of};
use crate::plain::{self, End, State};
use crate::support::{failure, solved, stdout, trilha};
use crate::tables::{contents, freshly_solved, rules_of};
use crate::teaching::small_game;

fn game_after(flags: &str, position: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::parse(position, rules_of(flags)).unwrap());
    moves.split_whitespace().for_each(|played| game.play(played.parse().unwrap()).unwrap());
    game
}

/// The legal moves that begin with a step.
fn moves_of(game: &Game, step: &str) -> Vec<String> {
    let moves = game.position().legal_moves().into_iter().map(|played| played.to_string());
    moves.filter(|played| played.split('x').next() == Some(step)).collect()
}

fn objection(game: &Game, played: &str) -> String {
    game.position().play(played.parse().unwrap()).unwrap_err().to_string()
}

const SHUTTLE: &str = "W: a7 d7 g7 b6 f6 B: a1 d1 b2 c3 e3 f2 g4 w";

#[test]
fn a_piece_may_not_go_straight_back_into_a_mill() {
    let spare = "W: a7 d7 g7 b6 f6 c4 B: a1 d1 f2 d3 g4 b2 w";
    let all_in_mills = "W: a7 d7 g7 b6 f6 c5 e5 B: a1 d1 f2 d3 g4 b2 w";
    for (position, moves, allowed_by) in [
        (SHUTTLE, "d7-d6xg4 e3-e4", &["none"][..]),
        (SHUTTLE, "d7-d6xg4 e3-e4 g7-g4 e4-e3 g4-g7 e3-e4", &["none", "federation", "sanmill"]),
        (spare, "d7-d6xb2 g4-g1xc4", &["none"]),
        (spare, "d7-d6xb2 g4-g1xa7", &["none", "federation", "sanmill"]),
        (all_in_mills, "d7-d6xb2 g4-g1xb6", &["none", "sanmill"]),
    ] {
        for reading in ["none", "federation", "sanmill"] {
            let game = game_after(&format!("--rules twelve --return-ban {reading}"), position, moves);
            assert_eq!(
                !moves_of(&game, "d6-d7").is_empty(),
                allowed_by.contains(&reading),
                "{moves}, {reading}"
            );
        }
    }
    let game = game_after("--rules morabaraba", SHUTTLE, "d7-d6xg4 e3-e4");
    assert_eq!(moves_of(&game, "a7-d7"), ["a7-d7"]);
    assert_eq!(game.position().to_string(), "W.WWWW......B..B..B.BBB. w 0 0 1 ban:d6-d7");
    assert!(objection(&game, "d6-d7xe4").contains("may not go straight back"));

    let flying =
        game_after("--fly-at 4 --return-ban sanmill", "W: a7 d7 g7 a4 B: b2 d2 e3 c3 f4 w", "g7-a1xf4 e3-e4");
    assert_eq!(flying.position().banned_step(Colour::White), "a1-g7".parse().ok());
    assert!(moves_of(&flying, "a1-g7").is_empty());
}

#[test]
fn a_position_with_a_ban_counts_towards_repetition() {
    let moves = "d7-d6xg4 e3-e4 g7-g4 e4-e3 g4-g7 e3-e4 g7-g4 e4-e3 g4-g7";
    assert_eq!(
        game_after("--rules morabaraba", SHUTTLE, moves).ending(),
        Some(Ending::Repetition([1, 5, 9]))
    );
}

#[test]
fn a_ban_that_could_forbid_nothing_is_refused() {
    let refusal = |text: &str, rules| Position::parse(text, rules).unwrap_err().to_string();
    let board = "W.WWWW......B..B..B.BBB. w 0 0";
    assert!(refusal(&format!("{board} ban:d6-d7"), Rules::TWELVE).contains("no return ban"));
    for void in ["d6-d5", "a7-d7", "d5-d7", "f6-d7", "e4-e3"] {
        assert!(
            refusal(&format!("{board} ban:{void}"), Rules::MORABARABA).contains("cannot be banned"),
            "{void}"
        );
    }
    assert!(refusal(&format!("{board} ban:d6"), Rules::MORABARABA).contains("is not a ban"));
}

#[test]
fn each_mill_removes_a_piece_with_protection_worked_out_afresh() {
    let flags = "--multiple-removals";
    let one_loose = game_after(flags, "W: d7 g7 a4 a1 B: b6 d6 f6 e3 w 5 5", "");
    assert_eq!(moves_of(&one_loose, "a7"), ["a7xe3xb6", "a7xe3xd6", "a7xe3xf6"]);
    assert!(objection(&one_loose, "a7xd6xe3").contains("d6 is in a mill"));
    assert!(objection(&one_loose, "a7xe3").contains("must remove 2 pieces, as in a7xe3xb6"));
    assert!(objection(&one_loose, "a7xe3xb6xd6").contains("removes 2 pieces, and no more"));

    let none_loose = game_after(flags, "W: d7 g7 a4 a1 B: b6 d6 f6 f4 f2 w 4 4", "");
    let expected = ["a7xb6xd6", "a7xf6xb6", "a7xf6xd6", "a7xf6xf4", "a7xf6xf2", "a7xf4xf2"];
    assert_eq!(moves_of(&none_loose, "a7"), expected);
    assert_eq!("a7xd6xb6".parse::<Move>(), "a7xb6xd6".parse());
    let ending = game_after("--multiple-removals --diagonals", "W: d7 g7 a4 a1 b6 B: b2 e3 g1 w", "b6-a7xb2");
    assert_eq!(ending.ending(), Some(Ending::TwoPieces));
}

#[test]
fn a_mill_against_safe_mills_is_a_quiet_move() {
    let start = "W: a7 d7 g4 b2 B: a1 d1 g1 w";
    assert!(objection(&game_after("--safe-mills", start, ""), "g4-g7xa1").contains("safe"));
    let game = game_after("--safe-mills", start, "g4-g7");
    assert_eq!((game.position().clock(), game.ending()), (1, None));
}

#[test]
fn options_that_cannot_go_together_are_refused_by_name() {
    for (flags, named) in [
        ("--safe-mills --unprotected-mills", "unprotected mills"),
        ("--rules morabaraba --safe-mills", "return ban"),
        ("--rules lasker --return-ban sanmill", "place or move"),
    ] {
        let mut command = trilha("no tables".as_ref(), &["perft", "1"]);
        assert!(failure(command.args(flags.split(' ')), 2).contains(named), "{flags}");
    }
}

/// The plain generator's search, down to the positions that tables hold.
struct Referee {
    game: plain::Game,
    tablebase: Tablebase,
}

impl Referee {
    fn value(&self, state: State, clock: u16) -> Value {
        match self.game.end(state) {
            Some(End::Lost) => Value::Loss,
            Some(End::Drawn) => Value::Draw,
            None if self.game.limit(state).is_some_and(|limit| clock >= limit) => Value::Draw,
            None if state.has_ban() => self.best(state, clock, false),
            None => {
                let State { mover, opponent } = state;
                let table = Table {
                    mover: mover.points.count_ones() as u8,
                    opponent: opponent.points.count_ones() as u8,
                    mover_hand: mover.hand,
                    opponent_hand: opponent.hand,
                };
                let position =
                    table.position(self.tablebase.rules(), [mover.points, opponent.points], Colour::White);
                self.tablebase.value(&position.unwrap().with_clock(clock).unwrap()).unwrap()
            }
        }
    }

    fn best(&self, state: State, clock: u16, only_exits: bool) -> Value {
        let turns = self.game.successors(state).into_iter().filter(|turn| turn.resets_clock || !only_exits);
        turns.fold(Value::Loss, |best, turn| match best {
            Value::Win => best,
            _ => best.max(-self.value(turn.leads_to, if turn.resets_clock { 0 } else { clock + 1 })),
        })
    }
}

/// Checks random positions of some tables that have a move of interest against their plain moves.
fn follow_from_their_plain_moves(
    flags: &str,
    tables: &[&str],
    is_of_interest: impl Fn(&Position, Move) -> bool,
) {
    let rules = rules_of(flags);
    let referee = Referee { game: plain_game(rules), tablebase: small_game(flags) };
    let mut random = Rng::with_seed(1);
    for table in tables.iter().map(|name| Table::named(name)) {
        let positions = std::iter::repeat_with(|| random_position(rules, table, &mut random));
        let has_one =
            |position: &Position| position.legal_moves_iter().any(|played| is_of_interest(position, played));
        for position in positions.filter(has_one).take(200) {
            let verdict = referee.tablebase.probe(&position).unwrap();
            assert_eq!(verdict.value, referee.best(state_of(&position), 0, false), "{position:?}");
            if referee.best(state_of(&position), 0, true) == Value::Win {
                assert!(verdict.dtz.is_none_or(|dtz| dtz == 1), "{position:?}");
            } else if verdict.value == Value::Win && table.on_board() < 10 {
                assert_ne!(verdict.dtz, Some(1), "{position:?}");
            }
        }
    }
}

pub fn starts_ban(position: &Position, played: Move) -> bool {
    position.play(played).unwrap().banned_step(position.turn()).is_some()
}

#[test]
fn exits_under_a_ban_follow_from_their_plain_moves() {
    // The limits are short enough to matter, and the last is too short for the solver's bounds.
    for (flags, tables) in [
        ("--rules morabaraba --pieces 11", &["5v4", "6v4", "5v5", "5v6", "6v5"][..]),
        ("--return-ban sanmill --unprotected-mills --no-flying --limit 8 --pieces 10", &["5v4", "5v5"]),
        ("--return-ban federation --men 5,6 --no-flying --blocked draw --limit 6", &["5+0v4+1", "5+0v3+1"]),
        ("--return-ban federation --fly-at 4 --unprotected-mills --limit none --pieces 8", &["4v4"]),
        ("--return-ban sanmill --limit 3 --pieces 9", &["5v4"]),
    ] {
        follow_from_their_plain_moves(flags, tables, starts_ban);
    }
}

#[test]
fn several_removals_follow_from_their_plain_moves() {
    let board = plain::Board::new(true);
    let closes_two = |position: &Position, played: Move| {
        let left = played.from().map_or(0, |from| 1 << from.index());
        let after = position.mask(position.turn()) ^ left | 1 << played.to().index();
        played.removes() && board.mills(after, played.to().index()) > 1
    };
    for option in ["", "--safe-mills"] {
        let flags = format!("--men 5 --diagonals --no-flying --limit 12 --multiple-removals {option}");
        follow_from_their_plain_moves(&flags, &["5v4", "5v5", "4+1v5+0", "4+1v4+1", "4+1v3+1"], closes_two);
    }
}

#[test]
fn a_solve_under_a_ban_stores_dtz_and_goes_on_from_its_files() {
    let whole = contents(&solved("--rules morabaraba --pieces 10"));
    let directory = freshly_solved("--rules morabaraba --pieces 9 --depth none");
    let mut rest =
        trilha(directory.path(), &["solve", "--rules", "morabaraba", "--pieces", "10", "--threads", "1"]);
    stdout(&mut rest);
    assert_eq!(contents(directory.path()), whole);
}
