//! Malom's format, read by a plain reader that shares nothing with the writer.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use trilha::{Position, Rules, Tablebase, Value};

use super::export_from;
use super::files::names;
use crate::support::{failure, json, reference_folder, solved, stdout};
use crate::tables::{rules_of, whole_game_tables};

/// Malom's bit for each point, in reading order.
const BITS: [u32; 24] =
    [1, 2, 3, 9, 10, 11, 17, 18, 19, 0, 8, 16, 20, 12, 4, 23, 22, 21, 15, 14, 13, 7, 6, 5];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Slot {
    Redirect(usize),
    Decided(Value, u16),
    Draw,
}

/// The slots of one `.sec2` file, such as `std_3_3_0_0`.
fn read_sector(directory: &Path, name: &str) -> Vec<Slot> {
    let (prefix, counts) = name.split_once('_').unwrap();
    let list = fs::read_to_string(directory.join(format!("{prefix}.secval"))).unwrap();
    let lines: Vec<_> = list.lines().collect();
    let after =
        |label: &str| lines.iter().find_map(|line| line.strip_prefix(label)).unwrap().parse::<i32>().unwrap();
    let (win, sector_value) = (after("virt_win_val: "), after(&format!("{}  ", counts.replace('_', " "))));
    assert_eq!((after("virt_loss_val: "), lines[2].parse()), (-win, Ok(lines.len() - 3)));

    let bytes = fs::read(directory.join(format!("{name}.sec2"))).unwrap();
    let width = if prefix == "std" { 12 } else { 14 };
    assert_eq!(bytes[..64], [&[2, 0, 0, 0, 3, 0, 0, 0, width][..], &[0; 55]].concat());
    let slots = bytes[64..].strip_suffix(&[0; 4]).expect("no overflow records");
    let read = |slot: &[u8]| {
        let word = i32::from_le_bytes([0, slot[0], slot[1], slot[2]]);
        let (key1, key2) = (word << (24 - width) >> (32 - width), word >> (8 + width));
        match key1 + sector_value {
            _ if key1 == 0 && key2 < 0 => Slot::Redirect((-key2 - 1) as usize),
            grade if grade == win => Slot::Decided(Value::Win, key2 as u16),
            grade if grade == -win => Slot::Decided(Value::Loss, key2 as u16),
            _ => Slot::Draw,
        }
    };
    slots.chunks(3).map(read).collect()
}

/// The mover's and the opponent's pieces on the board, and then in hand.
fn counts_of(name: &str) -> [usize; 4] {
    let counts: Vec<usize> = name.split('_').skip(1).map(|count| count.parse().unwrap()).collect();
    counts.try_into().unwrap()
}

fn operate(operation: usize, mask: u32) -> u32 {
    let moved = |bit: u32| {
        let (ring, k) = (bit / 8, bit % 8);
        let turned = [k, k + 2, k + 4, k + 6, 12 - k, 8 - k, 10 - k, 14 - k][(operation + 1) % 8] % 8;
        1 << (8 * if (7..15).contains(&operation) { 2 - ring } else { ring } + turned)
    };
    (0..24).filter(|bit| mask >> bit & 1 == 1).map(moved).sum()
}

fn choose(n: usize, k: usize) -> usize {
    if k > n { 0 } else { (0..k).fold(1, |ways, i| ways * (n - i) / (i + 1)) }
}

/// Looks random positions up as a player would, choosing freely among the operations.
fn assert_sector_matches_probes(directory: &Path, name: &str, tablebase: &Tablebase) {
    let slots = read_sector(directory, name);
    let [own, other, own_hand, other_hand] = counts_of(name);
    let is_representative =
        |&mask: &u32| mask.count_ones() as usize == own && (0..16).all(|op| operate(op, mask) >= mask);
    let classes: HashMap<u32, usize> = (0..1 << 24).filter(is_representative).zip(0..).collect();
    assert_eq!(slots.len(), classes.len() * choose(24 - own, other));
    let slot_of = |[mover, opponent]: [u32; 2]| {
        let free = (0..24).filter(|bit| mover >> bit & 1 == 0).enumerate();
        let taken = free.filter(|(_, bit)| opponent >> bit & 1 == 1);
        let rank: usize = taken.zip(1..).map(|((number, _), i)| choose(number, i)).sum();
        slots[classes[&mover] * choose(24 - own, other) + rank]
    };

    let (mut random, mut redirects) = (fastrand::Rng::with_seed(3), 0);
    let mut board: Vec<char> =
        ("W".repeat(own) + &"B".repeat(other) + &".".repeat(24 - own - other)).chars().collect();
    for _ in 0..5000 {
        random.shuffle(&mut board);
        let masks: [u32; 2] =
            ['W', 'B'].map(|piece| (0..24).filter(|&i| board[i] == piece).map(|i| 1 << BITS[i]).sum());
        let mut images = (0..16).map(|op| masks.map(|mask| operate(op, mask)));
        let masks = images.find(|[mover, _]| classes.contains_key(mover)).unwrap();
        let mut slot = slot_of(masks);
        if let Slot::Redirect(op) = slot {
            (slot, redirects) = (slot_of(masks.map(|mask| operate(op, mask))), redirects + 1);
        }
        let text = format!("{} w {own_hand} {other_hand}", String::from_iter(&board));
        let verdict = tablebase.probe(&Position::parse(&text, tablebase.rules()).unwrap()).unwrap();
        assert_eq!(
            slot,
            verdict.dtm.map_or(Slot::Draw, |plies| Slot::Decided(verdict.value, plies)),
            "{text}"
        );
    }
    assert!(redirects > 0);
}

fn classic_tables() -> PathBuf {
    solved("--rules classic --pieces 7 --depth dtm")
}

#[test]
fn both_variants_read_back() {
    for (name, prefix) in [("classic", "std"), ("twelve --limit none", "mora")] {
        let (tables, scratch) =
            (solved(&format!("--rules {name} --pieces 7 --depth dtm")), tempfile::tempdir().unwrap());
        let (out, flags) = (scratch.path().join("strong"), format!("--rules {name} --format malom --json"));
        let forecast = json(export_from(&tables, &flags).args(["--dry-run", "--out"]).arg(&out));
        assert_eq!(json(export_from(&tables, &flags).arg("--out").arg(&out)), forecast);
        assert_eq!((names(scratch.path()).len(), names(&out).len()), (1, 4));
        let tablebase = Tablebase::open(&tables, rules_of(&format!("--rules {name}"))).unwrap();
        for counts in ["3_3_0_0", "3_4_0_0", "4_3_0_0"] {
            assert_sector_matches_probes(&out, &format!("{prefix}_{counts}"), &tablebase);
        }
    }
}

/// Lasker Morris shares these tables, in which each side has three men.
fn small_lasker_tables() -> PathBuf {
    solved("--rules lasker --men 3 --depth dtm")
}

#[test]
fn lasker_morris_reads_back() {
    let tables = small_lasker_tables();
    let out = tempfile::tempdir().unwrap();
    stdout(export_from(&tables, "--rules lasker --format malom --out").arg(out.path()));
    assert_eq!(fs::read_to_string(out.path().join("lask.secval")).unwrap().lines().count(), 3 + 3070);
    let tablebase = Tablebase::open(&tables, Rules::LASKER).unwrap();
    for name in ["lask_3_3_0_0", "lask_1_3_2_0", "lask_3_2_0_1"] {
        assert_sector_matches_probes(out.path(), name, &tablebase);
    }
}

#[test]
fn what_the_format_cannot_express_is_refused() {
    let scratch = tempfile::tempdir().unwrap();
    for (flags, code, reason) in [
        ("", 2, "there is no move limit"),
        ("--rules classic --no-flying", 2, "always flies"),
        ("--rules classic --men 6", 2, "nine men without diagonals"),
        ("--rules classic --diagonals", 2, "nine men without diagonals"),
        ("--rules lasker --men 9", 2, "Lasker's ten"),
        ("--rules lasker --fly-at 4", 2, "no such rule as fly-at"),
        ("--rules classic --endgame-limit 10", 2, "there is no move limit"),
        ("--rules classic --optimal", 2, "whole tables"),
        ("--rules classic --table 0+9v0+8", 2, "no file for 0+9v0+8"),
        ("--rules classic --value win", 2, "whole tables"),
        ("--rules classic --best", 2, "whole tables"),
        ("--rules classic --table 4v4", 3, "--depth dtm"),
    ] {
        let mut command = export_from(&classic_tables(), &format!("{flags} --format malom --out"));
        assert!(failure(command.arg(scratch.path().join("strong")), code).contains(reason), "{flags}");
    }
    assert!(names(scratch.path()).is_empty());
}

#[test]
fn force_replaces_only_the_files_that_are_written() {
    let (tables, out) = (classic_tables(), tempfile::tempdir().unwrap());
    let export = |flags: &str| {
        let mut command = export_from(&tables, &format!("--rules classic --format malom {flags} --out"));
        command.arg(out.path());
        command
    };
    let read = |name: &str| fs::read(out.path().join(name)).unwrap();
    stdout(&mut export("--table 3v3,4v3"));
    let sectors = ["std_3_3_0_0.sec2", "std_4_3_0_0.sec2"];
    let written = sectors.map(read);
    for name in ["notes.txt", sectors[0]] {
        fs::write(out.path().join(name), "mine").unwrap();
    }
    assert!(failure(&mut export("--table 3v3"), 2).contains("--force"));
    assert_eq!(read(sectors[0]), b"mine");

    stdout(&mut export("--table 3v3 --force"));
    assert_eq!(names(out.path()), ["notes.txt", "std.secval", sectors[0], sectors[1]]);
    assert!(sectors.map(read) == written && read("notes.txt") == b"mine");

    let another_list = "virt_loss_val: -299\nvirt_win_val: 299\n1\n3 3 0 0  0\n";
    fs::write(out.path().join("std.secval"), another_list).unwrap();
    assert!(failure(&mut export("--table 4v3 --force"), 2).contains("did not write"));
    assert_eq!(read("std.secval"), another_list.as_bytes());
}

/// Exports those sectors of the reference folder that `wanted` picks, and compares every slot.
fn compare_with_originals(tables: &Path, rules: &str, wanted: fn(&str) -> bool) -> usize {
    let originals = reference_folder().join("malom");
    let out = tempfile::tempdir().unwrap();
    let files = names(&originals);
    let sectors = files.iter().filter_map(|file| file.strip_suffix(".sec2"));
    let sectors: Vec<_> = sectors.filter(|name| wanted(name)).collect();
    let mut export = export_from(tables, &format!("--rules {rules} --format malom --out"));
    export.arg(out.path());
    for name in &sectors {
        let [own, other, own_hand, other_hand] = counts_of(name);
        export.arg(format!("--table={own}+{own_hand}v{other}+{other_hand}"));
    }
    stdout(&mut export);
    for name in &sectors {
        assert!(read_sector(out.path(), name) == read_sector(&originals, name), "{name}");
    }
    let list = names(out.path()).into_iter().find(|name| name.ends_with(".secval")).unwrap();
    assert_eq!(listed_sectors(&out.path().join(&list)), listed_sectors(&originals.join(&list)));
    sectors.len()
}

fn listed_sectors(list: &Path) -> BTreeSet<String> {
    let text = fs::read_to_string(list).unwrap();
    text.lines().filter_map(|line| Some(line.split_once("  ")?.0.to_owned())).collect()
}

#[test]
#[ignore = "needs the reference folder"]
fn sliding_sectors_equal_the_reference() {
    let is_sliding = |name: &str| name.starts_with("std_") && name.ends_with("_0_0");
    assert_eq!(compare_with_originals(&classic_tables(), "classic", is_sliding), 3);
}

/// The reference has Lasker's sector files only for the opening, but Malom's totals for small sectors.
#[test]
#[ignore = "needs the reference folder"]
fn small_lasker_sectors_agree_with_the_reference() {
    let out = tempfile::tempdir().unwrap();
    stdout(export_from(&small_lasker_tables(), "--rules lasker --format malom --out").arg(out.path()));
    let original_list = reference_folder().join("malom/lask.secval");
    assert_eq!(listed_sectors(&out.path().join("lask.secval")), listed_sectors(&original_list));

    let mut compared = 0;
    let totals = fs::read_to_string(reference_folder().join("malom_lasker_tables.csv")).unwrap();
    for line in totals.lines() {
        let fields: Vec<&str> = line.split(',').collect();
        let name = format!("lask_{}", fields[..4].join("_"));
        if out.path().join(format!("{name}.sec2")).exists() {
            let slots = read_sector(out.path(), &name);
            let longest = |wanted: Value| {
                let plies = |slot: &Slot| match *slot {
                    Slot::Decided(value, plies) if value == wanted => Some(plies),
                    _ => None,
                };
                slots.iter().filter_map(plies).max()
            };
            let expected = [fields[7].parse().ok(), fields[8].parse().ok()];
            assert_eq!([Value::Win, Value::Loss].map(longest), expected, "{name}");
            compared += 1;
        }
    }
    assert!(compared >= 10, "{compared}");
}

#[test]
#[ignore = "needs the reference folder, and the classic game with DTM in $TRILHA_TABLES"]
fn whole_game_sectors_equal_the_reference() {
    assert_eq!(compare_with_originals(&whole_game_tables(), "classic", |name| name.starts_with("std_")), 18);
}

#[test]
#[ignore = "needs the reference folder, and Lasker Morris with DTM in $TRILHA_TABLES"]
fn whole_game_lasker_sectors_equal_the_reference() {
    assert_eq!(compare_with_originals(&whole_game_tables(), "lasker", |name| name.starts_with("lask_")), 4);
}
