//! Times look-ups on the whole default game, which must be solved in `TRILHA_TABLES`:
//! `cargo bench --bench lookup`. With the binary built, it also times `trilha query`.
//!
//! It uses only the API of the first release, so that the same file measures any version.

use std::error::Error;
use std::hint::black_box;
use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use fastrand::Rng;
use trilha::{Colour, Game, Position, Rules, Tablebase};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const MEN: u8 = 9;
const SLIDING_POSITIONS: usize = 1_000_000;
/// For each number of pieces in hand.
const PLACING_POSITIONS: usize = 30_000;

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let directory = std::env::var("TRILHA_TABLES").map_err(|_| "set TRILHA_TABLES")?;
    let tables = Tablebase::open(directory, Rules::TRILHA)?;
    let mut random = Rng::with_seed(1);
    let mut out = io::stdout().lock();

    let large =
        Counts::all(0).into_iter().filter(|counts| counts.white + counts.black >= 13).collect::<Vec<_>>();
    let sliding = arrangements(&large, SLIDING_POSITIONS, &mut random)?;
    // The first round maps each page and checks its checksum.
    writeln!(out, "value of a sliding position, freshly opened: {:.2} µs", one_round(&tables, &sliding)?)?;
    writeln!(out, "value of a sliding position, again: {:.2} µs", microseconds(&tables, &sliding)?)?;

    writeln!(out, "value in µs, by the pieces in both hands:")?;
    writeln!(out, "in hand  any table  no mill yet  from games")?;
    let games = random_openings(&mut random)?;
    for in_hand in 1..2 * MEN {
        let all = Counts::all(in_hand);
        let of_any_table = arrangements(&all, PLACING_POSITIONS, &mut random)?;
        let of_the_largest = arrangements(&all[all.len() - 1..], PLACING_POSITIONS, &mut random)?;
        let plies = usize::from(2 * MEN - in_hand);
        let from_games: Vec<Position> = games.iter().filter_map(|game| game.get(plies).copied()).collect();
        write!(out, "{in_hand:7}")?;
        for positions in [of_any_table, of_the_largest, from_games] {
            write!(out, "{:12.2}", microseconds(&tables, &positions)?)?;
        }
        writeln!(out)?;
    }

    if let Some(binary) = option_env!("CARGO_BIN_EXE_trilha").filter(|_| cfg!(feature = "cli")) {
        time_batch(binary, &sliding, &mut out)?;
        time_queries(binary, &tables, &mut random, &mut out)?;
    }
    Ok(())
}

/// The time for one value: the least of three rounds, so that every page has been read before.
fn microseconds(tables: &Tablebase, positions: &[Position]) -> Result<f64> {
    (0..3).try_fold(f64::MAX, |least, _| Ok(least.min(one_round(tables, positions)?)))
}

fn one_round(tables: &Tablebase, positions: &[Position]) -> Result<f64> {
    let start = Instant::now();
    for position in positions {
        black_box(tables.value(position)?);
    }
    Ok(start.elapsed().as_secs_f64() * 1e6 / positions.len() as f64)
}

/// A table, with White to move.
#[derive(Clone, Copy)]
struct Counts {
    white: u8,
    black: u8,
    hands: [u8; 2],
}

impl Counts {
    /// The tables with so many pieces in both hands. The last has the most on the board.
    fn all(in_hand: u8) -> Vec<Counts> {
        let hands = [in_hand.div_ceil(2), in_hand / 2];
        let on_board = |hand: u8| 3u8.saturating_sub(hand)..=MEN - hand;
        let with_white = |white| on_board(hands[1]).map(move |black| Counts { white, black, hands });
        on_board(hands[0]).flat_map(with_white).collect()
    }

    fn arrange(self, random: &mut Rng) -> Result<Position> {
        let mut board = [None; 24];
        board[..usize::from(self.white + self.black)].fill(Some(Colour::Black));
        board[..usize::from(self.white)].fill(Some(Colour::White));
        random.shuffle(&mut board);
        let mask =
            |colour| (0..24).filter(|&index| board[index] == Some(colour)).map(|index| 1 << index).sum();
        let masks = [Colour::White, Colour::Black].map(mask);
        Ok(Position::from_masks(Rules::TRILHA, masks, Colour::White, self.hands)?)
    }
}

fn arrangements(tables: &[Counts], count: usize, random: &mut Rng) -> Result<Vec<Position>> {
    tables.iter().cycle().take(count).map(|table| table.arrange(random)).collect()
}

/// The positions of the placing phase in games of random moves.
fn random_openings(random: &mut Rng) -> Result<Vec<Vec<Position>>> {
    let opening = |_| {
        let mut positions = vec![Position::start(Rules::TRILHA)];
        for ply in 0..usize::from(2 * MEN - 1) {
            let Some(played) = random.choice(positions[ply].legal_moves()) else { break };
            positions.push(positions[ply].play(played)?);
        }
        Ok(positions)
    };
    (0..PLACING_POSITIONS).map(opening).collect()
}

fn time_batch(binary: &str, positions: &[Position], out: &mut impl Write) -> Result<()> {
    let mut file = tempfile::NamedTempFile::new()?;
    file.write_all(positions.iter().map(|position| format!("{position}\n")).collect::<String>().as_bytes())?;
    let start = Instant::now();
    query(binary, &["--batch", &file.path().to_string_lossy(), "--value-only", "--threads", "1"])?;
    let each = start.elapsed().as_secs_f64() * 1e6 / positions.len() as f64;
    Ok(writeln!(out, "value and DTZ through query --batch, one thread: {each:.2} µs")?)
}

/// One process for a position of each table, and for each position of some drawn games.
fn time_queries(binary: &str, tables: &Tablebase, random: &mut Rng, out: &mut impl Write) -> Result<()> {
    let all: Vec<Counts> = (0..=2 * MEN).flat_map(Counts::all).collect();
    let mut sample = arrangements(&all, all.len(), random)?;
    for _ in 0..12 {
        sample.extend(drawn_game(tables, random)?.positions());
    }
    let mut times = Vec::new();
    for position in sample {
        let start = Instant::now();
        query(binary, &[&position.to_string()])?;
        times.push((start.elapsed(), position));
    }
    times.sort_by_key(|&(time, _)| time);
    let count = times.len();
    let (median, _) = times[count / 2];
    let (worst, position) = times[count - 1];
    write!(out, "query with all moves ranked, {count} processes: ")?;
    Ok(writeln!(out, "median {median:.1?}, worst {worst:.1?} for {position}")?)
}

/// Drawn positions cost the most, as their moves are also ranked by their traps.
fn drawn_game(tables: &Tablebase, random: &mut Rng) -> Result<Game> {
    let mut game = Game::new(Position::start(Rules::TRILHA));
    while game.moves().len() < 40 {
        let mut ranking = tables.rank(&game)?;
        ranking.moves.retain(|ranked| ranked.verdict.value == ranking.verdict.value);
        let Some(ranked) = random.choice(ranking.moves) else { break };
        game.play(ranked.played)?;
    }
    Ok(game)
}

fn query(binary: &str, arguments: &[&str]) -> Result<()> {
    let mut command = Command::new(binary);
    let status = command.args(["query", "--no-solve"]).args(arguments).stdout(Stdio::null()).status()?;
    if status.success() { Ok(()) } else { Err(format!("query {arguments:?} gave {status}").into()) }
}
