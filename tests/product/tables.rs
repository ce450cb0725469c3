//! What the tests of solved tables share: rules from flags, and files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use trilha::Rules;

use crate::support::{stdout, trilha};

/// The folder of the default rules within a table directory.
pub const DEFAULT_RULES: &str = "plain-flying-limit-50";

/// Where a directory has this file of the default rules.
pub fn file(directory: &Path, name: &str) -> PathBuf {
    directory.join(DEFAULT_RULES).join(name)
}

/// `trilha` with arguments that contain no spaces.
pub fn command(tables: &Path, line: &str) -> Command {
    trilha(tables, &line.split_whitespace().collect::<Vec<_>>())
}

/// A new directory with what `trilha solve FLAGS` makes.
pub fn freshly_solved(flags: &str) -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    stdout(&mut command(directory.path(), &format!("solve {flags}")));
    directory
}

/// The rules that flags select; a preset must come first.
pub fn rules_of(flags: &str) -> Rules {
    let apply = |rules: Rules, flag: &str| match flag.split_whitespace().collect::<Vec<_>>()[..] {
        [] | ["pieces" | "depth", _] => Ok(rules),
        ["rules", name] => Rules::preset(name),
        ["no-flying"] => rules.with_option("flying", "false"),
        [switch] => rules.with_option(switch, "true"),
        [name, value] => rules.with_option(name, value),
        _ => panic!("unknown flag --{flag}"),
    };
    flags.split("--").try_fold(Rules::TRILHA, apply).unwrap()
}

/// The files in each folder of a table directory, hidden ones too, by their paths within it.
pub fn files(tables: &Path) -> Vec<PathBuf> {
    let entries = |folder: &Path| folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let inside = entries(tables).flat_map(|folder| entries(&folder)).filter(|path| path.is_file());
    let mut files: Vec<PathBuf> = inside.map(|path| path.strip_prefix(tables).unwrap().to_owned()).collect();
    files.sort();
    files
}

/// A hash of each file's bytes.
pub fn contents(tables: &Path) -> BTreeMap<PathBuf, u128> {
    let hash = |file: &Path| xxhash_rust::xxh3::xxh3_128(&fs::read(tables.join(file)).unwrap());
    files(tables).into_iter().map(|file| (file.clone(), hash(&file))).collect()
}

/// When each file was written.
pub fn ages(tables: &Path) -> BTreeMap<PathBuf, std::time::SystemTime> {
    let age = |file: &Path| tables.join(file).metadata().unwrap().modified().unwrap();
    files(tables).into_iter().map(|file| (file.clone(), age(&file))).collect()
}

/// A copy of a table directory, for a test to change.
pub fn copied(tables: &Path) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    copy_into(tables, copy.path());
    copy
}

/// Adds the files of one table directory to another.
pub fn copy_into(tables: &Path, target: &Path) {
    for file in files(tables) {
        fs::create_dir_all(target.join(file.parent().unwrap())).unwrap();
        fs::copy(tables.join(&file), target.join(&file)).unwrap();
    }
}

/// Where a repair puts the strays of a folder.
pub fn set_aside(tables: &Path, folder: &str) -> PathBuf {
    tables.join("set-aside").join(folder)
}

/// The directory that the `whole_game` tests read.
pub fn whole_game_tables() -> PathBuf {
    std::env::var_os("TRILHA_TABLES").expect("TRILHA_TABLES names the solved tables").into()
}
