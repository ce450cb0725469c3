//! The files of one game: where they lie, and opening and writing them.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::file::TableFile;
use super::folder::{self, Lock};
use super::identity::Identity;
use super::packed::Packed;
use super::stream::Stream;
use super::{games, root};
use crate::error::{Damage, Error, Fault, MissingTable, Remedy, Result, Shortage};
use crate::game::{Depth, Rules, Table};

/// Placing tables are two thirds of the game, and a search of two plies costs microseconds. So of the
/// large ones only every third ply is kept.
pub const PLIES_TO_NEXT_KEPT: u8 = 3;

/// Deriving a table with fewer arrangements than this would save too little disk.
const FEWEST_DERIVED: u64 = 200_000_000;

#[derive(Clone)]
pub struct Store {
    root: PathBuf,
    rules: Rules,
}

impl Store {
    /// `directory` holds the folders of tables. If it is such a folder itself, its parent is taken.
    pub fn new(directory: &Path, rules: Rules) -> Store {
        Store { root: root::resolve(directory), rules }
    }

    /// Whether a solve writes a table's positions, or only its header. A cyclic table is at ply 0, so it is kept.
    pub fn keeps(rules: Rules, table: Table) -> bool {
        table.plies_until_cyclic(rules).is_multiple_of(PLIES_TO_NEXT_KEPT)
            || table.arrangements() < FEWEST_DERIVED
    }

    /// The games that have tables in a directory: see [`games`].
    pub fn rule_sets(directory: &Path) -> Result<Vec<Rules>> {
        games::rule_sets(&root::resolve(directory))
    }

    /// The directory that holds every folder of tables.
    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The folder of the game's start. Other tables may lie in [others](Self::folders).
    pub fn start_folder(&self) -> PathBuf {
        self.folder_of(Table::start(self.rules()))
    }

    /// Every folder that the game has a table in, by name.
    pub fn folders(&self) -> Vec<PathBuf> {
        let tables = Table::all(self.rules()).into_iter();
        let folders: BTreeSet<PathBuf> = tables.map(|table| self.folder_of(table)).collect();
        folders.into_iter().collect()
    }

    /// Those of the game's folders that have some of its tables, or if none has, that of its start.
    pub fn folders_in_use(&self) -> Vec<PathBuf> {
        let folders: BTreeSet<PathBuf> =
            self.solved().into_iter().map(|table| self.folder_of(table)).collect();
        if folders.is_empty() { vec![self.start_folder()] } else { folders.into_iter().collect() }
    }

    pub fn identity(&self, table: Table, stream: Stream) -> Identity {
        Identity::new(self.rules(), table, stream)
    }

    pub fn path(&self, table: Table, stream: Stream) -> PathBuf {
        self.identity(table, stream).path_under(self.root())
    }

    pub fn has(&self, table: Table, stream: Stream) -> bool {
        self.path(table, stream).exists()
    }

    /// The streams that a table has when it is solved to `depth`.
    pub fn streams(&self, table: Table, depth: Depth) -> impl Iterator<Item = Stream> + use<> {
        Stream::of(self.rules(), table, depth)
    }

    /// The most that is solved of a table. One that is not cyclic has no DTZ, so `None` or `Dtm`.
    pub fn depth(&self, table: Table) -> Option<Depth> {
        let present = self.streams(table, Depth::Dtm).take_while(|&stream| self.has(table, stream));
        present.last().map(Stream::depth)
    }

    /// The tables that have their values.
    pub fn solved(&self) -> Vec<Table> {
        Table::all(self.rules()).into_iter().filter(|&table| self.has(table, Stream::Values)).collect()
    }

    /// The greatest depth that all the solved tables have. `None` if there are none.
    pub fn common_depth(&self) -> Option<Depth> {
        let depth_of = |table| {
            let lacking = self.streams(table, Depth::Dtm).find(|&stream| !self.has(table, stream));
            match lacking {
                None => Depth::Dtm,
                Some(Stream::Dtm) => Depth::Dtz,
                Some(Stream::Dtz | Stream::Values) => Depth::None,
            }
        };
        self.solved().into_iter().map(depth_of).min()
    }

    /// The size of all the files that a table has.
    pub fn bytes(&self, table: Table) -> u64 {
        let paths = self.streams(table, Depth::Dtm).map(|stream| self.path(table, stream));
        paths.filter_map(|path| path.metadata().ok()).map(|file| file.len()).sum()
    }

    /// The size of all the game's files.
    pub fn total_bytes(&self) -> u64 {
        Table::all(self.rules()).into_iter().map(|table| self.bytes(table)).sum()
    }

    /// The `named` tables, or if none is named, all that are solved. Fails if that leaves none.
    pub fn select(&self, named: &[Table]) -> Result<Vec<Table>> {
        for &table in named {
            if !self.has(table.check(self.rules())?, Stream::Values) {
                return Err(self.missing(table, Stream::Values));
            }
        }
        let mut tables = Table::all(self.rules());
        if named.is_empty() {
            tables.retain(|&table| self.has(table, Stream::Values));
        } else {
            tables.retain(|table| named.contains(table));
        }
        if tables.is_empty() {
            return Err(self.missing(Table::start(self.rules()), Stream::Values));
        }
        Ok(tables)
    }

    /// The file with its header checked, or `None` if it is not there.
    pub fn open(&self, table: Table, stream: Stream) -> Result<Option<TableFile>> {
        let identity = self.identity(table, stream);
        let path = identity.path_under(self.root());
        // Asked first, since Windows cannot open a directory, and opening a pipe would wait for ever.
        if fs::metadata(&path).is_ok_and(|entry| !entry.is_file()) {
            return Err(self.refusal(&path, Fault::NotAFile));
        }
        match File::open(&path) {
            Ok(file) => TableFile::open(&file, &path, identity, self).map(Some),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(Error::at(&path)(cause)),
        }
    }

    /// As [`open`](Self::open), but a file that is not there is an error.
    pub fn require(&self, table: Table, stream: Stream) -> Result<TableFile> {
        self.open(table, stream)?.ok_or_else(|| self.missing(table, stream))
    }

    /// All the files that a table has, its values first, with their headers checked against each other.
    pub fn files(&self, table: Table) -> Result<Vec<(Stream, TableFile)>> {
        let mut files = vec![(Stream::Values, self.require(table, Stream::Values)?)];
        for stream in self.streams(table, Depth::Dtm).filter(|&stream| stream != Stream::Values) {
            let Some(file) = self.open(table, stream)? else { continue };
            file.check_goes_with(&files[0].1)?;
            files.push((stream, file));
        }
        Ok(files)
    }

    /// The error for a file that is not there.
    pub fn missing(&self, table: Table, stream: Stream) -> Error {
        let directory = self.root.clone();
        Error::Missing(MissingTable { directory, rules: self.rules, table, depth: stream.depth() })
    }

    /// The error for a faulty file.
    pub fn refusal(&self, path: &Path, fault: Fault) -> Error {
        self.refusal_with(path, fault.remedy(), fault)
    }

    pub(super) fn refusal_with(&self, path: &Path, remedy: Remedy, fault: Fault) -> Error {
        let directory = self.root.clone();
        Error::Damaged(Box::new(Damage {
            path: path.to_owned(),
            fault,
            remedy,
            directory,
            rules: self.rules,
        }))
    }

    /// Writes a file, which appears whole or not at all.
    pub fn write(&self, table: Table, stream: Stream, packed: &Packed) -> Result<()> {
        let identity = self.identity(table, stream);
        let written = folder::write_whole(&self.folder_of(table), &identity.file_name(), |file| {
            packed.write(identity, file)
        });
        written.map_err(Error::at(&self.path(table, stream)))
    }

    /// Writes to a file with no name, which goes away with the process or with what it returns.
    pub fn spill(&self, table: Table, stream: Stream, packed: &Packed) -> Result<Spilled> {
        let directory = self.folder_of(table);
        let identity = self.identity(table, stream);
        let mut file = tempfile::tempfile_in(&directory).map_err(Error::at(&directory))?;
        packed.write(identity, &mut file).map_err(Error::at(&directory))?;
        Ok(Spilled { file, directory, identity, store: self.clone() })
    }

    /// Fails if the disk cannot take so many bytes more. One that cannot tell is given the benefit of the doubt.
    pub fn check_room(&self, needed_bytes: u64) -> Result<()> {
        let folder = std::path::absolute(self.start_folder()).map_err(Error::at(self.root()))?;
        match folder.ancestors().find_map(|existing| fs4::available_space(existing).ok()) {
            Some(free_bytes) if free_bytes < needed_bytes => {
                Err(Shortage::DiskTooSmall { needed_bytes, free_bytes }.into())
            }
            _ => Ok(()),
        }
    }

    /// Makes the game's folders, and removes the partial files of writers that have died.
    pub fn prepare(&self) -> Result<()> {
        for directory in self.folders() {
            folder::prepare(&directory).map_err(Error::at(&directory))?;
        }
        Ok(())
    }

    /// Locks the game's folders, unless another solve has one of them.
    pub fn try_lock(&self) -> Option<Lock> {
        Lock::try_all(&self.folders())
    }

    /// Keeps every removal out of the directory, for work that lacks the [lock](Self::try_lock) of its
    /// folders. `None` if the directory is not there or cannot be locked, or a removal has begun.
    pub fn hold_off_removals(&self) -> Option<File> {
        folder::lock_folder(self.root(), File::try_lock_shared).ok()
    }

    pub(super) fn folder_of(&self, table: Table) -> PathBuf {
        self.root().join(self.identity(table, Stream::Values).folder_name())
    }
}

/// A table that did not fit in memory, and that no file holds.
pub struct Spilled {
    file: File,
    directory: PathBuf,
    identity: Identity,
    store: Store,
}

impl Spilled {
    pub fn open(&self) -> Result<TableFile> {
        TableFile::open(&self.file, &self.directory, self.identity, &self.store)
    }
}
