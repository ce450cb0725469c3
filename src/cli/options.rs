//! The flags that every command accepts.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Context;

use super::rule_flags::RuleFlags;
use crate::error::RequestProblem;
use crate::notation::defused;
use crate::storage::{Store, TableFolder};
use crate::{Rules, Tablebase};

#[derive(clap::Args)]
#[command(next_help_heading = "Tables")]
pub struct Options {
    /// Where tables live [default: $TRILHA_TABLES, or else trilha in your data directory]
    #[arg(long, global = true, value_name = "DIR")]
    tables: Option<PathBuf>,

    #[command(flatten)]
    pub rule_flags: RuleFlags,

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

impl Options {
    /// The preset, as the other flags change it.
    pub fn rules(&self) -> Rules {
        self.rule_flags.rules()
    }

    /// The directory that holds the folders of tables. One such folder may stand for it, but only for
    /// a game that uses that folder.
    pub fn directory(&self) -> crate::Result<PathBuf> {
        let named = self.named_directory()?;
        let Some(folder) = TableFolder::at(&named) else { return Ok(named) };
        let uses_it = |rules| Store::new(&folder.root, rules).folders().contains(&folder.path());
        if uses_it(self.rules()) {
            return Ok(folder.root);
        }
        // The folder's name does not give the men, but a game that is solved there does.
        let is_at_home = |&rules: &Rules| Store::new(&folder.root, rules).start_folder() == folder.path();
        let rules = Store::rule_sets(&folder.root)?.into_iter().find(is_at_home).unwrap_or(folder.rules);
        let path = named.display().to_string();
        Err(RequestProblem::FolderOfOtherRules { path, rules, asked: self.rules() }.into())
    }

    /// The directory as the user gave it, whatever the game.
    pub fn named_directory(&self) -> crate::Result<PathBuf> {
        let default = || dirs::data_local_dir().map(|data| data.join("trilha"));
        let from_environment =
            || std::env::var_os("TRILHA_TABLES").filter(|path| !path.is_empty()).map(PathBuf::from);
        self.tables
            .clone()
            .or_else(from_environment)
            .or_else(default)
            .ok_or_else(|| RequestProblem::NoDataDirectory.into())
    }

    pub fn tablebase(&self) -> crate::Result<Tablebase> {
        Tablebase::open(self.directory()?, self.rules())
    }

    /// Whether there is a person to answer a question.
    pub fn can_ask(&self) -> bool {
        !self.quiet && io::stdin().is_terminal() && io::stderr().is_terminal()
    }

    /// Whether there is such a person, who answers yes.
    pub fn confirms(&self, question: impl std::fmt::Display) -> io::Result<bool> {
        if !self.can_ask() {
            return Ok(false);
        }
        tell(format_args!("{question} [y/N]"));
        let mut answer = String::new();
        io::stdin().read_line(&mut answer)?;
        Ok(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
    }

    /// Tells the user something on stderr, unless asked to be quiet.
    pub fn remark(&self, message: impl std::fmt::Display) {
        if !self.quiet {
            tell(message);
        }
    }

    pub fn start_threads(&self) -> anyhow::Result<()> {
        let Some(threads) = self.threads else { return Ok(()) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(usize::from(threads));
        pool.build_global().with_context(|| format!("cannot start {threads} threads"))
    }
}

/// Writes a message on stderr. A name that it quotes cannot steer the terminal.
pub fn tell(message: impl std::fmt::Display) {
    // Nobody is left to tell if stderr is closed.
    let _ = writeln!(io::stderr(), "{}", defused(&message.to_string()));
}
