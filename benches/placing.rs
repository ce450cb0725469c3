//! How far the first move of a ranking is from the quickest win and the longest defence, while placing.
//!
//! `TRILHA_TABLES=DIR TRILHA_REFERENCE=DIR cargo bench --bench placing` needs the whole default game,
//! and `placing_depths.csv` in the second folder. Each of its rows is a position, its value, and the
//! DTM of every winning move or of every move in a loss, as `MOVE:PLIES`.

use std::collections::HashMap;
use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use trilha::{Game, Move, Position, Rules, Tablebase};

/// The plies that first moves have given away.
#[derive(Default)]
struct Tally {
    positions: u32,
    by_ranking: u32,
    by_reading_order: u32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let tables = std::env::var_os("TRILHA_TABLES").ok_or("set TRILHA_TABLES to the solved game")?;
    let reference =
        std::env::var_os("TRILHA_REFERENCE").ok_or("set TRILHA_REFERENCE to the folder of the depths")?;
    let tablebase = Tablebase::open(tables, Rules::TRILHA)?;
    let rows = std::fs::read_to_string(Path::new(&reference).join("placing_depths.csv"))?;

    let mut tallies: HashMap<&str, Tally> = HashMap::new();
    let mut times: Vec<Duration> = Vec::new();
    for row in rows.lines().skip(1) {
        let [position, value, depths] = row.split(',').collect::<Vec<_>>()[..] else {
            return Err(format!("{row:?} does not have three fields").into());
        };
        let depths = read_depths(depths).ok_or_else(|| format!("{row:?} has a bad move"))?;
        let game = Game::new(Position::parse(position, Rules::TRILHA)?);
        let began = Instant::now();
        let ranking = tablebase.rank(&game)?;
        times.push(began.elapsed());

        // The depths are of the game with no limit, which decides a few more positions.
        let first = ranking.moves.first().and_then(|first| depths.get(&first.played));
        let Some(first) = first.filter(|_| ranking.verdict.value.to_string() == value) else { continue };
        let best = if value == "win" { depths.values().min() } else { depths.values().max() };
        let best = best.ok_or("a row has no moves")?;
        let tally = tallies.entry(value).or_default();
        tally.positions += 1;
        tally.by_ranking += first.abs_diff(*best);
        tally.by_reading_order += depths.iter().min().map_or(0, |(_, plies)| plies.abs_diff(*best));
    }

    let mut out = io::stdout();
    for (value, goal) in [("win", "the quickest win"), ("loss", "the longest defence")] {
        let tally = tallies.remove(value).unwrap_or_default();
        let mean = |plies| f64::from(plies) / f64::from(tally.positions);
        let ranked = mean(tally.by_ranking);
        let read = mean(tally.by_reading_order);
        writeln!(
            out,
            "{} positions: {ranked:.2} plies from {goal} ({read:.2} in reading order)",
            tally.positions
        )?;
    }
    times.sort();
    let slowest = times.last().ok_or("there are no positions")?;
    writeln!(out, "a ranking takes {:.1?} at the median, and {slowest:.1?} at most", times[times.len() / 2])?;
    Ok(())
}

fn read_depths(text: &str) -> Option<HashMap<Move, u32>> {
    let read = |entry: &str| {
        let (played, plies) = entry.split_once(':')?;
        Some((played.parse().ok()?, plies.parse().ok()?))
    };
    text.split(' ').map(read).collect()
}
