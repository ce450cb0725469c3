//! Malom's format, read by a plain reader that shares nothing with the writer.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use trilha::{Position, Rules, Tablebase, Value};

use super::export_from;
use super::files::names;
use crate::support::{failure, json, reference_folder, solved, stdout};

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
fn assert_sector_matches_probes(
    directory: &Path,
    prefix: &str,
    tablebase: &Tablebase,
    own: usize,
    other: usize,
) {
    let slots = read_sector(directory, &format!("{prefix}_{own}_{other}_0_0"));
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
        let text = format!("{} w 0 0", String::from_iter(&board));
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
    for (name, prefix) in [("classic", "std"), ("morabaraba", "mora")] {
        let (tables, scratch) =
            (solved(&format!("--rules {name} --pieces 7 --depth dtm")), tempfile::tempdir().unwrap());
        let (out, flags) = (scratch.path().join("strong"), format!("--rules {name} --format malom --json"));
        let forecast = json(export_from(&tables, &flags).args(["--dry-run", "--out"]).arg(&out));
        assert_eq!(json(export_from(&tables, &flags).arg("--out").arg(&out)), forecast);
        assert_eq!((names(scratch.path()).len(), names(&out).len()), (1, 4));
        let tablebase = Tablebase::open(&tables, Rules::preset(name).unwrap()).unwrap();
        for (own, other) in [(3, 3), (3, 4), (4, 3)] {
            assert_sector_matches_probes(&out, prefix, &tablebase, own, other);
        }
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
fn force_replaces_our_database_and_nothing_else() {
    let (tables, out) = (classic_tables(), tempfile::tempdir().unwrap());
    let export = |flags: &str| {
        let mut command = export_from(&tables, &format!("--rules classic --format malom {flags} --out"));
        command.arg(out.path());
        command
    };
    stdout(&mut export("--table 4v3"));
    fs::write(out.path().join("notes.txt"), "mine").unwrap();
    assert!(failure(&mut export("--table 3v3"), 2).contains("--force"));
    stdout(&mut export("--table 3v3 --force"));
    let expected = ["notes.txt", "std.secval", "std_3_3_0_0.sec2"];
    assert_eq!(names(out.path()), expected);

    fs::write(out.path().join("std.secval"), "virt_loss_val: -299\nvirt_win_val: 299\n1\n3 3 0 0  0\n")
        .unwrap();
    assert!(failure(&mut export("--table 4v3 --force"), 2).contains("did not write"));
    assert_eq!(names(out.path()), expected);
}

/// Exports the nine-men sectors of the reference folder that `wanted` picks, and compares every slot.
fn compare_with_originals(tables: &Path, wanted: fn(&str) -> bool) -> usize {
    let (originals, out) = (reference_folder().join("malom"), tempfile::tempdir().unwrap());
    let files = names(&originals);
    let sectors = files.iter().filter_map(|file| file.strip_suffix(".sec2"));
    let sectors: Vec<_> = sectors.filter(|name| name.starts_with("std_") && wanted(name)).collect();
    let mut export = export_from(tables, "--rules classic --format malom --out");
    export.arg(out.path());
    for name in &sectors {
        let counts: Vec<_> = name.split('_').collect();
        export.arg(format!("--table={}+{}v{}+{}", counts[1], counts[3], counts[2], counts[4]));
    }
    stdout(&mut export);
    for name in &sectors {
        assert!(read_sector(out.path(), name) == read_sector(&originals, name), "{name}");
    }
    let listed = |directory: &Path| {
        let list = fs::read_to_string(directory.join("std.secval")).unwrap();
        let mut sectors: Vec<_> =
            list.lines().filter_map(|line| Some(line.split_once("  ")?.0.to_owned())).collect();
        sectors.sort();
        sectors
    };
    assert_eq!(listed(out.path()), listed(&originals));
    sectors.len()
}

#[test]
#[ignore = "needs the reference folder"]
fn sliding_sectors_equal_the_reference() {
    assert_eq!(compare_with_originals(&classic_tables(), |name| name.ends_with("_0_0")), 3);
}

#[test]
#[ignore = "needs the reference folder, and the classic game with DTM in $TRILHA_TABLES"]
fn whole_game_sectors_equal_the_reference() {
    let tables = PathBuf::from(std::env::var_os("TRILHA_TABLES").expect("TRILHA_TABLES"));
    assert_eq!(compare_with_originals(&tables, |_| true), 18);
}
