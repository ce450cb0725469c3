//! The directory of one set of rules: the names of its files, and how they appear safely.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::header::Identity;
use super::{Packed, Stream, TableFile};
use crate::error::{Error, Result};
use crate::game::{Depth, FullBoard, Rules, Table};
use crate::notation::rule_flags;

const PARTIAL: &str = ".partial";

#[derive(Clone)]
pub struct Store {
    root: PathBuf,
    rules: Rules,
}

impl Store {
    pub fn new(root: &Path, rules: Rules) -> Store {
        Store { root: root.to_owned(), rules }
    }

    /// Whether a solve writes a table's positions, or only its header. Placing tables are two
    /// thirds of the game, and a search of two plies costs microseconds, so of the large ones only
    /// every third ply is kept.
    pub fn keeps(table: Table) -> bool {
        table.in_hand().is_multiple_of(3) || table.arrangements() < 200_000_000
    }

    /// The directory that holds every set of rules.
    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn directory(&self) -> PathBuf {
        self.root.join(self.identity(Table::sliding(3, 3), Stream::Values).directory_name())
    }

    pub fn path(&self, table: Table, stream: Stream) -> PathBuf {
        self.directory().join(self.identity(table, stream).file_name())
    }

    pub fn has(&self, table: Table, stream: Stream) -> bool {
        self.path(table, stream).exists()
    }

    /// The most that is solved of a table. A placing table has no DTZ, so `Depth::None` or `Dtm`.
    pub fn depth(&self, table: Table) -> Option<Depth> {
        Stream::of(table, Depth::Dtm).take_while(|&stream| self.has(table, stream)).last().map(Stream::depth)
    }

    /// The `named` tables, or if none is named, all that are solved. Fails if that leaves none.
    pub fn select(&self, named: &[Table]) -> Result<Vec<Table>> {
        for &table in named {
            if !self.has(table.check(self.rules)?, Stream::Values) {
                return Err(self.missing(table, Stream::Values));
            }
        }
        let mut tables = Table::all(self.rules);
        tables.retain(|table| {
            if named.is_empty() { self.has(*table, Stream::Values) } else { named.contains(table) }
        });
        if tables.is_empty() {
            Err(self.missing(Table::start(self.rules), Stream::Values))
        } else {
            Ok(tables)
        }
    }

    /// The file with its header checked, or `None` if it is not there.
    pub fn open(&self, table: Table, stream: Stream) -> Result<Option<TableFile>> {
        let path = self.path(table, stream);
        match File::open(&path) {
            Ok(_) if path.is_dir() => Err(Error::at(&path)(ErrorKind::IsADirectory.into())),
            Ok(file) => self.read(&file, &path, table, stream).map(Some),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(Error::at(&path)(cause)),
        }
    }

    /// As [`open`](Self::open), but a file that is not there is an error.
    pub fn require(&self, table: Table, stream: Stream) -> Result<TableFile> {
        self.open(table, stream)?.ok_or_else(|| self.missing(table, stream))
    }

    /// The error that tells how to make a file.
    pub fn missing(&self, table: Table, stream: Stream) -> Error {
        let name = match stream {
            Stream::Values => table.to_string(),
            _ => format!("{table} with {}", stream.extension().to_uppercase()),
        };
        Error::Missing {
            table: name,
            command: self.solve_command(table, stream.depth()),
            needs: (self.rules, table, stream.depth()),
        }
    }

    /// Writes a file under a temporary name, and renames it once it is on the disk. Whoever else
    /// writes the same file writes the same bytes, so it does not matter who comes last.
    pub fn write(&self, table: Table, stream: Stream, packed: &Packed) -> Result<()> {
        let path = self.path(table, stream);
        let write = || {
            let mut partial = self.partial_file(&self.identity(table, stream).file_name())?;
            packed.write(self.identity(table, stream), partial.as_file_mut())?;
            partial.as_file().sync_all()?;
            partial.persist(&path).map(drop).map_err(|failure| failure.error)
        };
        write().map_err(Error::at(&path))
    }

    /// Writes to a file with no name, which goes away with the process or with what it returns.
    pub fn spill(&self, table: Table, stream: Stream, packed: &Packed) -> Result<Spilled> {
        let directory = self.directory();
        let mut file = tempfile::tempfile_in(&directory).map_err(Error::at(&directory))?;
        packed.write(self.identity(table, stream), &mut file).map_err(Error::at(&directory))?;
        Ok(Spilled { file, store: self.clone(), table, stream })
    }

    /// Makes the directory, and removes the partial files of writers that have died.
    pub fn prepare(&self) -> Result<()> {
        let directory = self.directory();
        fs::create_dir_all(&directory).map_err(Error::at(&directory))?;
        for entry in fs::read_dir(&directory).map_err(Error::at(&directory))?.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            // A writer holds its file's lock for as long as it lives.
            if name.starts_with('.')
                && name.ends_with(PARTIAL)
                && let Ok(file) = File::open(entry.path())
                && file.try_lock().is_ok()
            {
                // Another solve may be removing it too, and a file left over does no harm.
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(())
    }

    /// Takes the directory's lock, unless another solve has it. The lock only saves doing the
    /// work twice, so where directories cannot be locked, every solve gets an empty one.
    pub fn try_lock(&self) -> Option<Lock> {
        let directory = File::open(self.directory()).ok();
        let taken = directory
            .as_ref()
            .is_some_and(|directory| matches!(directory.try_lock(), Err(fs::TryLockError::WouldBlock)));
        (!taken).then_some(Lock(directory))
    }

    /// The rules that have tables under `root`, each with the most men whose start is solved, or
    /// failing that with at least the usual number for its board.
    pub fn rule_sets(root: &Path) -> Result<Vec<Rules>> {
        let entries = match fs::read_dir(root) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(Error::at(root))?,
        };
        let mut names: Vec<String> =
            entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort();
        let mut found = Vec::new();
        for usual in names.iter().filter_map(|name| rules_named(name)) {
            let is_whole = |&rules: &Rules| Store::new(root, rules).has(Table::start(rules), Stream::Values);
            let most_men = (3..=12).rev().filter_map(|men| usual.with_men(men).ok()).find(is_whole);
            let full_board_loses =
                usual.with_men(12).ok().map(|rules| rules.with_full_board(FullBoard::Loss)).filter(is_whole);
            let partial = Store::new(root, usual).has(Table::sliding(3, 3), Stream::Values).then_some(usual);
            found.extend(
                most_men
                    .or(partial.filter(|_| full_board_loses.is_none()))
                    .into_iter()
                    .chain(full_board_loses),
            );
        }
        Ok(found)
    }

    fn identity(&self, table: Table, stream: Stream) -> Identity {
        Identity::new(self.rules, table, stream)
    }

    fn read(&self, file: &File, path: &Path, table: Table, stream: Stream) -> Result<TableFile> {
        TableFile::open(file, path, self.identity(table, stream), self.repair_command())
    }

    /// The shortest command line that solves a table.
    fn solve_command(&self, table: Table, depth: Depth) -> String {
        let mut flags = vec![rule_flags(self.rules)];
        if table.is_sliding() {
            flags.push(format!("--pieces {}", table.on_board()));
        }
        if depth == Depth::Dtm {
            flags.push("--depth dtm".to_owned());
        }
        self.command(flags)
    }

    pub(super) fn repair_command(&self) -> String {
        self.command(vec!["--repair".to_owned(), rule_flags(self.rules)])
    }

    fn command(&self, mut flags: Vec<String>) -> String {
        flags.push(format!("--tables {}", shell_word(&self.root.to_string_lossy())));
        flags.retain(|flag| !flag.is_empty());
        format!("trilha solve {}", flags.join(" "))
    }

    fn partial_file(&self, name: &str) -> io::Result<tempfile::NamedTempFile> {
        // Unlike the default, this gives the file the permissions of any other that the user makes.
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        loop {
            let partial = tempfile::Builder::new()
                .prefix(&format!(".{name}."))
                .suffix(PARTIAL)
                .make_in(self.directory(), create)?;
            // On a file system without locks, nobody takes the file for a dead writer's either.
            let _ = partial.as_file().lock();
            // Another solve may have cleaned up before we had the lock.
            if partial.path().try_exists()? {
                return Ok(partial);
            }
        }
    }
}

fn shell_word(text: &str) -> String {
    let is_plain = |letter: char| {
        letter.is_alphanumeric() || "/._-+:".contains(letter) || letter == std::path::MAIN_SEPARATOR
    };
    if text.chars().all(is_plain) { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// The rules of a directory's name, with the usual number of men for their board.
fn rules_named(name: &str) -> Option<Rules> {
    let usual = if name.starts_with("diagonals") { Rules::TWELVE } else { Rules::TRILHA };
    let limit = name.rsplit('-').next()?.parse().ok();
    let rules = usual.with_flying(!name.contains("no-flying")).with_limit(limit).ok()?;
    (Identity::new(rules, Table::sliding(3, 3), Stream::Values).directory_name() == name).then_some(rules)
}

/// Held by the solve that has a directory to itself.
pub struct Lock(Option<File>);

impl Drop for Lock {
    /// Puts the new names on the disk. Losing one in a power cut would only mean solving it again.
    fn drop(&mut self) {
        if let Some(directory) = &self.0 {
            let _ = directory.sync_all();
        }
    }
}

/// A table that did not fit in memory, and that no file holds.
pub struct Spilled {
    file: File,
    store: Store,
    table: Table,
    stream: Stream,
}

impl Spilled {
    pub fn open(&self) -> Result<TableFile> {
        self.store.read(&self.file, &self.store.directory(), self.table, self.stream)
    }
}
