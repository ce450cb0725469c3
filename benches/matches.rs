//! Plays each bot level against the one below it, on the tables in `$TRILHA_TABLES`.
//!
//! `cargo bench --features bench --bench matches -- [GAMES]`

use std::error::Error;
use std::io::{self, Write};

use trilha::bench::{Bot, play_match};
use trilha::{Game, Position, Rules, Tablebase};

const SEED: u64 = 1;

fn main() -> Result<(), Box<dyn Error>> {
    let games = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let games = games.map_or(Ok(1000), |games| games.parse())?;
    let tables = std::env::var_os("TRILHA_TABLES").ok_or("set TRILHA_TABLES to the solved tables")?;
    let tablebase = &Tablebase::open(tables, Rules::TRILHA)?;
    let bot = |level| {
        move |seed| {
            let mut bot = Bot::new(level, seed).expect("the level exists");
            move |game: &Game| bot.choose(tablebase, game)
        }
    };
    for level in 2..=Bot::LEVELS {
        let score = play_match(Position::start(Rules::TRILHA), games, SEED, bot(level), bot(level - 1))?;
        writeln!(io::stdout(), "level {level} against {}: {score}", level - 1)?;
        if score.wins <= score.losses {
            return Err(format!("level {level} does not beat the one below").into());
        }
    }
    Ok(())
}
