//! `trilha tables`, with `remove` and `copy`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::json;

use super::Options;
use super::progress::Bar;
use crate::game::{Depth, Rules, Table};
use crate::notation::defused;
use crate::present::flags::{game_with_flags, rule_flags};
use crate::present::phrases::{counted, human_bytes, named_or_counted};
use crate::storage::{Removal, Store, Stream};

/// List the games on disk, remove one, or copy one
#[derive(clap::Args)]
#[command(
    after_help = "Games share files, so use these commands and not their folders. A whole game includes those with fewer men.

Examples:
  trilha tables
  trilha tables remove --rules lasker
  trilha tables copy backup --rules classic"
)]
pub struct TablesArguments {
    #[command(subcommand)]
    action: Option<TablesAction>,
}

#[derive(clap::Subcommand)]
enum TablesAction {
    /// Delete those files of the flags' game that no other game there needs
    Remove {
        /// Do not ask. Without this and without a terminal, nothing is deleted
        #[arg(long, short)]
        yes: bool,
    },
    /// Copy all that is solved of the flags' game, and check it; run it again to resume
    Copy {
        /// The other table directory
        #[arg(value_name = "DIR")]
        target: PathBuf,
    },
}

pub fn run(arguments: &TablesArguments, options: &Options) -> anyhow::Result<()> {
    let store = || options.directory().map(|directory| Store::new(&directory, options.rules()));
    match &arguments.action {
        None => list(&options.named_directory()?, options),
        Some(TablesAction::Remove { yes }) => remove(&store()?, *yes, options),
        Some(TablesAction::Copy { target }) => copy(&store()?, target, options),
    }
}

#[derive(Serialize)]
struct ListedGame {
    rules: Rules,
    flags: String,
    tables: usize,
    of: usize,
    bytes: u64,
    /// As `--depth` takes it.
    depth: &'static str,
    /// `None` if a header cannot be read, or no table is solved.
    digest: Option<String>,
}

impl ListedGame {
    fn of(store: &Store, options: &Options) -> ListedGame {
        let rules = store.rules();
        ListedGame {
            rules,
            flags: rule_flags(rules),
            tables: store.solved().len(),
            of: Table::all(rules).len(),
            bytes: store.total_bytes(),
            depth: store.common_depth().unwrap_or(Depth::None).name(),
            // One damaged file must not hide the list from somebody who wants to clear up.
            digest: store.digest().inspect_err(|error| options.remark(error)).ok().flatten(),
        }
    }
}

fn list(directory: &Path, options: &Options) -> anyhow::Result<()> {
    let stores: Vec<Store> =
        Store::rule_sets(directory)?.into_iter().map(|rules| Store::new(directory, rules)).collect();
    let games: Vec<ListedGame> = stores.iter().map(|store| ListedGame::of(store, options)).collect();
    let bytes = bytes_in_all(&stores);
    let mut out = io::stdout().lock();
    if options.json {
        return Ok(writeln!(out, "{}", json!({"games": games, "bytes": bytes}))?);
    }
    options.remark(format_args!("In {}:", directory.display()));
    if games.is_empty() {
        return Ok(writeln!(out, "There are no tables; `trilha solve` makes them.")?);
    }
    writeln!(out, "{:>12} {:>9}  {:<5}  {:<16}  game", "tables", "size", "depth", "digest")?;
    for ListedGame { rules, tables, of, bytes, depth, digest, .. } in &games {
        let solved = format!("{tables} of {of}");
        let size = human_bytes(*bytes);
        let digest = digest.as_deref().unwrap_or("unknown");
        writeln!(out, "{solved:>12} {size:>9}  {depth:<5}  {digest:<16}  {}", game_with_flags(*rules))?;
    }
    Ok(writeln!(out, "{}, {} in all.", counted(games.len(), "game", "games"), human_bytes(bytes))?)
}

/// A table that several games share counts once.
fn bytes_in_all(stores: &[Store]) -> u64 {
    let mut seen = HashSet::new();
    let mut bytes = 0;
    for store in stores {
        for table in Table::all(store.rules()) {
            if seen.insert(store.path(table, Stream::Values)) {
                bytes += store.bytes(table);
            }
        }
    }
    bytes
}

fn files_in_words(files: usize, bytes: u64) -> String {
    format!("{}, {}", counted(files, "file", "files"), human_bytes(bytes))
}

fn remove(store: &Store, yes: bool, options: &Options) -> anyhow::Result<()> {
    let mut removal = store.removal()?;
    let question = || {
        let files = files_in_words(removal.files.len(), removal.bytes);
        options.confirms(format_args!("Remove {files}, of {}?", game_with_flags(store.rules())))
    };
    let is_agreed = !removal.is_empty() && (yes || question()?);
    if is_agreed {
        let Some(done) = store.remove(&removal)? else {
            anyhow::bail!(
                "a solve or a copy is using these tables, so nothing was removed; try again when it ends"
            );
        };
        removal = done;
    }

    let mut out = io::stdout().lock();
    if !options.json {
        return Ok(write_removal(&mut out, store.rules(), &removal, is_agreed)?);
    }
    let reply = json!({
        "rules": store.rules(),
        "removed": is_agreed,
        "files": removal.files.len(),
        "bytes": removal.bytes,
        "kept_bytes": removal.kept_bytes,
        "kept_for": removal.kept_for.iter().copied().map(rule_flags).collect::<Vec<_>>(),
        "foreign": removal.foreign.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>(),
    });
    Ok(writeln!(out, "{reply}")?)
}

fn write_removal(out: &mut dyn Write, rules: Rules, removal: &Removal, is_done: bool) -> io::Result<()> {
    let game = game_with_flags(rules);
    let files = files_in_words(removal.files.len(), removal.bytes);
    if removal.is_empty() {
        writeln!(out, "Nothing to remove of {game}; `trilha tables` lists the games.")?;
    } else if is_done {
        writeln!(out, "Removed {files}, of {game}.")?;
    } else {
        writeln!(out, "With --yes, this removes {files}, of {game}.")?;
    }
    if !removal.kept_for.is_empty() {
        let others: Vec<String> = removal.kept_for.iter().copied().map(game_with_flags).collect();
        let size = human_bytes(removal.kept_bytes);
        writeln!(out, "Keeping {size} for {}.", named_or_counted(&others, "other games"))?;
    }
    for path in &removal.foreign {
        writeln!(out, "Leaving {}, which is not the table of that name.", defused(&path.to_string_lossy()))?;
    }
    Ok(())
}

fn copy(store: &Store, directory: &Path, options: &Options) -> anyhow::Result<()> {
    let rules = store.rules();
    let target = Store::new(directory, rules);
    let bar = Bar::new(options, store.total_bytes(), "Copying");
    let copied = store.copy_to(&target, &|table| bar.advance(store.bytes(table)))?;
    bar.finish();

    let there = ListedGame::of(&target, options);
    let mut out = io::stdout().lock();
    if options.json {
        let reply = json!({
            "files": copied.files,
            "bytes": copied.bytes,
            "already_there": copied.already_there,
            "game": there,
        });
        return Ok(writeln!(out, "{reply}")?);
    }
    let files = files_in_words(copied.files, copied.bytes);
    writeln!(
        out,
        "Copied and checked {files}; {} already there.",
        counted(copied.already_there, "was", "were")
    )?;
    let place = target.root().to_string_lossy();
    writeln!(
        out,
        "{} has {} of the {} tables of {}.",
        defused(&place),
        there.tables,
        there.of,
        game_with_flags(rules)
    )?;
    Ok(())
}
