//! How many more games a perfect player wins by ranking its draws by traps.
//!
//! `TRILHA_TABLES=DIR cargo bench --features bench --bench traps -- [GAMES [DEPTH...]]` needs the whole default game.

mod evaluation;
mod node;
mod opponent;

use std::collections::HashSet;
use std::error::Error;
use std::io::{self, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use rayon::prelude::*;
use trilha::bench::{Fixtures, Offence, board, masks, seat};
use trilha::{Game, Move, Rules, Tablebase};

use opponent::Opponent;

const SEED: u64 = 1;

/// Games are told apart by the position after this many moves of the perfect player.
const OPENING_MOVES: usize = 6;

fn main() -> Result<(), Box<dyn Error>> {
    let numbers = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let numbers = numbers.map(|number| number.parse()).collect::<Result<Vec<u32>, _>>()?;
    let games = numbers.first().copied().unwrap_or(1000);
    let depths = numbers.get(1..).filter(|depths| !depths.is_empty()).unwrap_or(&[6, 4]);
    let directory = std::env::var_os("TRILHA_TABLES").ok_or("set TRILHA_TABLES to the solved game")?;
    let tablebase = &Tablebase::open(directory, Rules::TRILHA)?;
    let mut out = io::stdout();

    for &depth in depths {
        let depth = u8::try_from(depth).ok().filter(|&depth| depth > 0).ok_or("a depth is 1 to 255")?;
        let opponent = |seed| {
            let mut player = Opponent::new(depth, seed);
            move |game: &Game| player.choose(game)
        };
        let draws_at_random = |seed| {
            let mut random = fastrand::Rng::with_seed(seed);
            move |game: &Game| {
                let ranking = tablebase.rank(game)?;
                let equals = ranking.moves.iter().filter(|ranked| ranked.verdict == ranking.moves[0].verdict);
                Ok(random.choice(equals.collect::<Vec<_>>()).map(|ranked| ranked.played))
            }
        };
        // Plain counters: nothing else is ordered by them.
        let rankings = &AtomicU64::new(0);
        let microseconds = &AtomicU64::new(0);
        let openings = &Mutex::new(HashSet::new());
        let draws_by_traps = |_| {
            |game: &Game| {
                if game.moves().len() / 2 == OPENING_MOVES {
                    let image =
                        |symmetry| masks(&game.position()).map(|mask| board::transform(symmetry, mask));
                    openings.lock().unwrap().insert((0..16).map(image).min());
                }
                let began = Instant::now();
                let ranking = tablebase.rank(game)?;
                microseconds.fetch_add(began.elapsed().as_micros() as u64, Relaxed);
                rankings.fetch_add(1, Relaxed);
                Ok(ranking.moves.first().map(|ranked| ranked.played))
            }
        };

        writeln!(out, "{games} games against alpha-beta of depth {depth}")?;
        let random = wins(tablebase, games, draws_at_random, opponent)?;
        writeln!(out, "  draws at random: {random} won")?;
        let traps = wins(tablebase, games, draws_by_traps, opponent)?;
        let ratio = traps as f64 / random as f64;
        writeln!(out, "  draws by traps:  {traps} won ({ratio:.1} times the wins)")?;
        writeln!(out, "  different openings by traps: {}", openings.lock().unwrap().len())?;
        writeln!(out, "  mean ranking: {} µs", microseconds.load(Relaxed) / rankings.load(Relaxed).max(1))?;
    }
    Ok(())
}

/// The games that a perfect player wins. The others are drawn. Each player is made from a seed.
fn wins<A, B>(
    tablebase: &Tablebase,
    games: u32,
    perfect: impl Fn(u64) -> A + Sync,
    opponent: impl Fn(u64) -> B + Sync,
) -> trilha::Result<usize>
where
    A: FnMut(&Game) -> trilha::Result<Option<Move>>,
    B: FnMut(&Game) -> trilha::Result<Option<Move>>,
{
    let fixtures = Fixtures::new(tablebase, 0, SEED).take(games as usize).par_bridge();
    let won = fixtures.map(|fixture| {
        let fixture = fixture?;
        let mut perfect = perfect(fixture.seeds[0]);
        let mut opponent = opponent(fixture.seeds[1]);
        let played = fixture.play(|seat, game| {
            let chosen = if seat == 0 { perfect(game) } else { opponent(game) }?;
            Ok(chosen.ok_or(Offence::NoMove { remark: None }))
        })?;
        let winner = played.winner().map(|colour| seat(played.number, colour));
        assert_ne!(winner, Some(1), "a perfect player lost a game");
        Ok(usize::from(winner.is_some()))
    });
    won.sum()
}
