//! The flags that every command accepts.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Context;

use crate::{Error, FullBoard, Rules, Tablebase};

#[derive(clap::Args)]
#[command(next_help_heading = "Rules and tables")]
pub struct Options {
    /// Where tables live [default: $TRILHA_TABLES, or else trilha in your data directory]
    #[arg(long, global = true, value_name = "DIR")]
    tables: Option<PathBuf>,

    /// A preset: trilha, classic, twelve or morabaraba [default: trilha]
    #[arg(long, global = true, value_name = "NAME", value_parser = Rules::preset)]
    pub rules: Option<Rules>,

    /// Pieces a side, from 3 to 12
    #[arg(long, global = true, value_name = "N")]
    pub men: Option<u8>,

    /// A side with three pieces still slides
    #[arg(long, global = true)]
    no_flying: bool,

    /// Add the four diagonals, as paths and as mills
    #[arg(long, global = true)]
    pub diagonals: bool,

    /// Plies without a mill that draw the game, or "none"
    #[arg(long, global = true, value_name = "PLIES", value_parser = parse_limit)]
    limit: Option<Limit>,

    /// What a full board means for the player to move: draw or loss [default: draw]
    #[arg(long, global = true, value_name = "RESULT", value_parser = parse_full_board)]
    full_board: Option<FullBoard>,

    /// Print JSON instead of text
    #[arg(long, global = true, help_heading = "Output and threads")]
    pub json: bool,

    /// Print no progress and no remarks
    #[arg(long, short, global = true, help_heading = "Output and threads")]
    pub quiet: bool,

    /// Threads to use [default: one a core]
    #[arg(long, global = true, value_name = "N", help_heading = "Output and threads")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Clone, Copy)]
struct Limit(Option<u16>);

fn parse_limit(text: &str) -> Result<Limit, String> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(Limit(None));
    }
    let plies = text.parse().map_err(|_| "expected a number of plies from 1 to 65535, or \"none\"")?;
    Ok(Limit(Some(plies)))
}

fn parse_full_board(text: &str) -> Result<FullBoard, String> {
    match text {
        "draw" => Ok(FullBoard::Draw),
        "loss" => Ok(FullBoard::Loss),
        _ => Err("expected \"draw\" or \"loss\"".to_owned()),
    }
}

impl Options {
    /// The preset, as the other flags change it.
    pub fn rules(&self) -> crate::Result<Rules> {
        let preset = self.rules.unwrap_or_default();
        preset
            .with_flying(preset.flying() && !self.no_flying)
            .with_diagonals(preset.diagonals() || self.diagonals)
            .with_full_board(self.full_board.unwrap_or(preset.full_board()))
            .with_men(self.men.unwrap_or(preset.men()))?
            .with_limit(self.limit.map_or(preset.limit(), |limit| limit.0))
    }

    pub fn directory(&self) -> crate::Result<PathBuf> {
        let default = || dirs::data_local_dir().map(|data| data.join("trilha"));
        let from_environment =
            || std::env::var_os("TRILHA_TABLES").filter(|path| !path.is_empty()).map(PathBuf::from);
        self.tables.clone().or_else(from_environment).or_else(default).ok_or_else(|| {
            Error::Invalid("this system has no data directory; give --tables DIR or TRILHA_TABLES".to_owned())
        })
    }

    pub fn tablebase(&self) -> crate::Result<Tablebase> {
        Tablebase::open(self.directory()?, self.rules()?)
    }

    /// Whether stdout may carry colours.
    pub fn colours(&self) -> bool {
        io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
    }

    /// Tells the user something on stderr, unless asked to be quiet.
    pub fn remark(&self, message: impl std::fmt::Display) {
        if !self.quiet {
            // Nobody is left to tell if stderr is closed.
            let _ = writeln!(io::stderr(), "{message}");
        }
    }

    pub fn start_threads(&self) -> anyhow::Result<()> {
        let Some(threads) = self.threads else { return Ok(()) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(usize::from(threads));
        pool.build_global().with_context(|| format!("cannot start {threads} threads"))
    }
}
