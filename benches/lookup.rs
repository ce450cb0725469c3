//! Times look-ups on the whole default game, which must be solved in `TRILHA_TABLES`:
//! `cargo bench --bench lookup`.

use std::hint::black_box;
use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, ensure};
use trilha::internal::Table;
use trilha::{Colour, Game, Position, Rules, Tablebase};

const POSITIONS: usize = 1_000_000;

fn main() -> anyhow::Result<()> {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let tables =
        Tablebase::open(std::env::var("TRILHA_TABLES").context("set TRILHA_TABLES")?, Rules::TRILHA)?;
    let (mut out, mut random) = (io::stdout().lock(), fastrand::Rng::with_seed(1));
    let all = Table::all(Rules::TRILHA);
    let large: Vec<Table> =
        all.iter().copied().filter(|table| table.is_sliding() && table.on_board() >= 13).collect();
    let positions = (0..POSITIONS)
        .map(|index| arrange(large[index % large.len()], &mut random))
        .collect::<Result<Vec<_>, _>>()?;
    let each = |start: Instant| start.elapsed().as_secs_f64() * 1e6 / POSITIONS as f64;

    // The first round maps each page and checks its checksum.
    for round in ["freshly opened", "again"] {
        let start = Instant::now();
        positions.iter().try_for_each(|position| tables.value(position).map(|value| _ = black_box(value)))?;
        writeln!(out, "value, one thread, {round}: {:.2} µs", each(start))?;
    }

    let mut file = tempfile::NamedTempFile::new()?;
    file.write_all(positions.iter().map(|position| format!("{position}\n")).collect::<String>().as_bytes())?;
    let start = Instant::now();
    run(&["--batch", &file.path().to_string_lossy(), "--value-only", "--threads", "1"])?;
    writeln!(out, "value and DTZ through query --batch, one thread: {:.2} µs", each(start))?;

    let mut sample = all.iter().map(|&table| arrange(table, &mut random)).collect::<Result<Vec<_>, _>>()?;
    for _ in 0..12 {
        sample.extend(drawn_game(&tables, &mut random)?.positions());
    }
    let mut times = Vec::new();
    for position in sample {
        let start = Instant::now();
        run(&[&position.to_string()])?;
        times.push((start.elapsed(), position));
    }
    times.sort_by_key(|&(time, _)| time);
    let ((median, _), (worst, position)) = (times[times.len() / 2], times[times.len() - 1]);
    Ok(writeln!(
        out,
        "query with all moves ranked, {} processes: median {median:.1?}, worst {worst:.1?} for {position}",
        times.len()
    )?)
}

fn arrange(table: Table, random: &mut fastrand::Rng) -> trilha::Result<Position> {
    let colour = |point: u8| if point < table.mover { Colour::White } else { Colour::Black };
    let mut board =
        std::array::from_fn(|point| (point < table.on_board().into()).then(|| colour(point as u8)));
    random.shuffle(&mut board);
    Position::new(Rules::TRILHA, board, Colour::White, [table.mover_hand, table.opponent_hand])
}

/// Drawn positions cost the most, as their moves are also ranked by their traps.
fn drawn_game(tables: &Tablebase, random: &mut fastrand::Rng) -> trilha::Result<Game> {
    let mut game = Game::new(Position::start(Rules::TRILHA));
    while game.moves().len() < 40 {
        let mut ranking = tables.rank(&game)?;
        ranking.moves.retain(|ranked| ranked.verdict.value == ranking.verdict.value);
        let Some(ranked) = random.choice(ranking.moves) else { break };
        game.play(ranked.played)?;
    }
    Ok(game)
}

fn run(arguments: &[&str]) -> anyhow::Result<()> {
    let mut query = Command::new(env!("CARGO_BIN_EXE_trilha"));
    let status = query.args(["query", "--no-solve"]).args(arguments).stdout(Stdio::null()).status()?;
    ensure!(status.success(), "query {arguments:?} gave {status}");
    Ok(())
}
