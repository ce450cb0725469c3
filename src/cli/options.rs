//! The flags that every command accepts.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Context;

use super::rule_flags::RuleFlags;
use crate::error::RequestProblem;
use crate::game::RuleOption;
use crate::notation::steers;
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

    /// The directory that holds the folders of tables.
    pub fn directory(&self) -> crate::Result<PathBuf> {
        Ok(Store::new(&self.named_directory()?, self.rules()).root().to_owned())
    }

    /// Tells a user who has named one folder of tables what is used instead.
    pub fn explain_directory(&self) {
        let Ok(named) = self.named_directory() else { return };
        let rules = self.rules();
        let Some(folder) = TableFolder::at(&named) else { return };
        self.remark(format_args!(
            "{} is one folder of tables; using {}.",
            named.display(),
            folder.root.display()
        ));
        if !Store::new(&folder.root, rules).directories().contains(&folder.path()) {
            self.remark(format_args!(
                "Its tables are for other rules ({}) than the flags choose ({rules}).",
                rules_but_men(folder.rules)
            ));
        }
    }

    fn named_directory(&self) -> crate::Result<PathBuf> {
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

    /// Whether stdout may carry colours.
    pub fn colours(&self) -> bool {
        io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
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
    let is_unsafe = |character: char| character != '\n' && steers(character);
    let shown = message.to_string().replace(is_unsafe, "\u{fffd}");
    // Nobody is left to tell if stderr is closed.
    let _ = writeln!(io::stderr(), "{shown}");
}

/// Games with any number of men share a folder.
fn rules_but_men(rules: Rules) -> String {
    let options = RuleOption::ALL.into_iter().filter(|&option| option != RuleOption::Men);
    options.filter_map(|option| option.words(rules)).collect::<Vec<_>>().join(", ")
}
