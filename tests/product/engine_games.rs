//! Seeded games against `trilha engine`, through its protocol, with the library as the referee.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Stdio};

use fastrand::Rng;
use trilha::{Colour, Game, Move, Position, Rules, Tablebase, Value};

use crate::support::{solved, trilha};

struct Client {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Client {
    /// The engine's whole turn, which takes two requests if it closes a mill.
    fn turn(&mut self, game: &Game) -> Move {
        let start = game.positions()[0];
        let mut command = if start == Position::start(start.rules()) {
            "position startpos moves".to_owned()
        } else {
            format!("position fen {start} moves")
        };
        command.extend(game.moves().iter().map(|played| format!(" {played}").replace('x', " x")));
        let step = self.best(&command);
        let is_whole = game.position().legal_moves().contains(&step.parse().unwrap());
        let removal = if is_whole { String::new() } else { self.best(&format!("{command} {step}")) };
        format!("{step}{removal}").parse().unwrap()
    }

    fn best(&mut self, position: &str) -> String {
        writeln!(self.input, "{position}\ngo movetime 100").unwrap();
        let mut lines = (&mut self.output).lines().map(Result::unwrap);
        lines.find_map(|line| Some(line.split_once("bestmove ")?.1.to_owned())).unwrap()
    }
}

/// A sliding position that one side wins, with a clock that leaves no ply to spare.
fn narrow_win(tablebase: &Tablebase, random: &mut Rng) -> Position {
    let rules = tablebase.rules();
    loop {
        let mut board = [None; 24];
        let [white, black] = [(); 2].map(|()| usize::from(random.u8(3..=rules.men_of(Colour::White))));
        board[..white].fill(Some(Colour::White));
        board[white..white + black].fill(Some(Colour::Black));
        random.shuffle(&mut board);
        let mask =
            |colour| (0..24).filter(|&index| board[index] == Some(colour)).map(|index| 1 << index).sum();
        let masks = [Colour::White, Colour::Black].map(mask);
        let position = Position::from_masks(rules, masks, Colour::White, [0, 0]).unwrap();
        if let Some(dtz @ 3..) = tablebase.probe(&position).unwrap().dtz {
            return position.with_clock(rules.limit().unwrap() - dtz).unwrap();
        }
    }
}

/// The empty board, a careless opening or a narrow win.
fn random_start(tablebase: &Tablebase, round: usize, random: &mut Rng) -> Game {
    if round % 5 >= 3 {
        return Game::new(narrow_win(tablebase, random));
    }
    let rules = tablebase.rules();
    let mut game = Game::new(Position::start(rules));
    for _ in 0..if round.is_multiple_of(5) { 0 } else { random.u8(1..2 * rules.men_of(Colour::White)) } {
        if let Some(played) = random.choice(game.position().legal_moves()) {
            game.play(played).unwrap();
        }
    }
    game
}

/// Plays `games` games, none from a lost start, and returns how many were won from the start.
fn referee(tables: &Path, rules: Rules, games: usize) -> usize {
    let tablebase = Tablebase::open(tables, rules).unwrap();
    let mut command =
        trilha(tables, &["engine", "--seed", "1", "--men", &rules.men_of(Colour::White).to_string()]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut process = command.spawn().unwrap();
    let mut engine = Client {
        input: process.stdin.take().unwrap(),
        output: BufReader::new(process.stdout.take().unwrap()),
    };
    writeln!(engine.input, "setoption name StrictRefereeProfile value mif-stable-moving-v1").unwrap();
    let value_for = |colour: Colour, game: &Game| {
        let value = tablebase.rank(game).unwrap().verdict.value;
        if game.position().turn() == colour { value } else { -value }
    };

    let mut random = Rng::with_seed(9);
    let mut won_starts = 0;
    let mut wins = 0;
    for round in 0..games {
        let mut game = random_start(&tablebase, round, &mut random);
        let side = if random.bool() { Colour::White } else { Colour::Black };
        let side = if value_for(side, &game) == Value::Loss { !side } else { side };
        let mut owed = value_for(side, &game);
        won_starts += usize::from(owed == Value::Win);

        writeln!(engine.input, "ucinewgame").unwrap();
        while game.ending().is_none() {
            let played = if game.position().turn() == side {
                owed = owed.max(value_for(side, &game));
                engine.turn(&game)
            } else if round % 2 == 0 || random.u8(..4) > 0 {
                tablebase.rank(&game).unwrap().moves[0].played
            } else {
                random.choice(game.position().legal_moves()).unwrap()
            };
            game.play(played).unwrap();
        }
        let ending = game.ending().unwrap().value();
        let result = if game.position().turn() == side { ending } else { -ending };
        assert!(result >= owed, "a {owed} became a {result} for {side}: {game:?}");
        wins += usize::from(result == Value::Win);
    }
    drop(engine);
    assert!(process.wait().unwrap().success());
    eprintln!("{games} games: {won_starts} won starts, {wins} wins, no loss");
    won_starts
}

#[test]
fn the_engine_loses_no_game_and_wins_every_won_one() {
    assert!(referee(&solved("--men 4"), Rules::TRILHA.with_men(4).unwrap(), 60) >= 24);
}

#[test]
#[ignore = "needs the whole game in $TRILHA_TABLES"]
fn whole_game_the_engine_loses_none_of_1000_games_and_wins_every_won_one() {
    let tables = std::env::var_os("TRILHA_TABLES").expect("TRILHA_TABLES names the solved tables");
    assert!(referee(Path::new(&tables), Rules::TRILHA, 1000) >= 400);
}
