//! What the tests of solved tables share: rules from flags, positions from masks, and files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use trilha::internal::Table;
use trilha::{Colour, FullBoard, Position, Rules};

use crate::support::{stdout, trilha};

/// The folder of the default rules within a table directory.
pub const DEFAULT_RULES: &str = "plain-flying-limit-50";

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
    flags.split("--").fold(Rules::TRILHA, |rules, flag| match flag.split_whitespace().collect::<Vec<_>>()[..]
    {
        ["rules", name] => Rules::preset(name).unwrap(),
        ["men", men] => rules.with_men(men.parse().unwrap()).unwrap(),
        ["limit", plies] => rules.with_limit(plies.parse().ok()).unwrap(),
        ["diagonals"] => rules.with_diagonals(true),
        ["no-flying"] => rules.with_flying(false),
        ["full-board", "loss"] => rules.with_full_board(FullBoard::Loss),
        [] | ["pieces" | "depth", _] => rules,
        _ => panic!("unknown flag --{flag}"),
    })
}

/// A position from the mover's and the opponent's points, as bits in reading order.
pub fn position(rules: Rules, table: Table, [own, other]: [u32; 2], turn: Colour) -> Position {
    let at =
        |point: usize| (own >> point & 1 == 1).then_some(turn).or((other >> point & 1 == 1).then_some(!turn));
    let [mover, opponent] = [table.mover_hand, table.opponent_hand];
    let hands = if turn == Colour::White { [mover, opponent] } else { [opponent, mover] };
    Position::new(rules, std::array::from_fn(at), turn, hands).unwrap()
}

pub fn random_pieces(table: Table, random: &mut fastrand::Rng) -> [u32; 2] {
    let mut points: [u32; 24] = std::array::from_fn(|point| 1 << point);
    random.shuffle(&mut points);
    let (own, other) = points[..usize::from(table.on_board())].split_at(usize::from(table.mover));
    [own.iter().sum(), other.iter().sum()]
}

pub fn random_position(rules: Rules, table: Table, random: &mut fastrand::Rng) -> Position {
    position(rules, table, random_pieces(table, random), Colour::White)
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
    for file in files(tables) {
        fs::create_dir_all(copy.path().join(file.parent().unwrap())).unwrap();
        fs::copy(tables.join(&file), copy.path().join(&file)).unwrap();
    }
    copy
}

/// The directory that the `whole_game` tests read.
pub fn whole_game_tables() -> PathBuf {
    std::env::var_os("TRILHA_TABLES").expect("TRILHA_TABLES names the solved tables").into()
}
