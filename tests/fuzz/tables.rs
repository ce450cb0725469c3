//! Table files with changed bytes under checksums that fit, so that the decoders meet the changes.
//!
//! The first byte of the input picks a file. Each five bytes after it are a change: where, and to what.

#![no_main]

mod common;
#[path = "../product/file_parts.rs"]
mod file_parts;

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use file_parts::Parts;
use trilha::fuzz::{Store, Table, WholeTable, check_files};
use trilha::{Colour, Depth, Error, Position, Rules, Solver, Statistics, Tablebase};

/// Larger tables are only probed: under the sanitizer, reading one whole takes seconds.
const MOST_PIECES_TO_READ_WHOLE: u8 = 3;

struct Original {
    rules: Rules,
    depth: Depth,
    table: Table,
    path: PathBuf,
    bytes: Vec<u8>,
}

static ORIGINALS: LazyLock<Vec<Original>> = LazyLock::new(|| {
    let first_format = Rules::CLASSIC.with_men(3).unwrap();
    let second_format = Rules::TRILHA.with_men(3).unwrap().with_option("place-or-move", "true").unwrap();
    let mut originals = solved(first_format, Depth::Dtm);
    originals.extend(solved(second_format.with_limit(Some(12)).unwrap(), Depth::Dtz));
    originals
});

fn solved(rules: Rules, depth: Depth) -> Vec<Original> {
    Solver::new(common::scratch(), rules).depth(depth).run().unwrap();
    let store = Store::new(&common::scratch(), rules);
    let mut originals = Vec::new();
    for table in Table::all(rules) {
        for stream in store.streams(table, depth) {
            let path = store.path(table, stream);
            if let Ok(bytes) = fs::read(&path) {
                originals.push(Original { rules, depth, table, path, bytes });
            }
        }
    }
    originals
}

libfuzzer_sys::fuzz_target!(init: { LazyLock::force(&ORIGINALS); }, |bytes: &[u8]| {
    let Some((&choice, changes)) = bytes.split_first() else { return };
    let original = &ORIGINALS[usize::from(choice) % ORIGINALS.len()];
    fs::write(&original.path, changed(&original.bytes, changes)).unwrap();
    probe(original);
    if original.table.mover + original.table.opponent <= MOST_PIECES_TO_READ_WHOLE {
        read_whole(original);
    }
    fs::write(&original.path, &original.bytes).unwrap();
});

fn changed(file: &[u8], changes: &[u8]) -> Vec<u8> {
    let mut parts = Parts::of(file);
    for &[part, low, middle, high, value] in changes.as_chunks().0 {
        let bytes = if part % 4 == 0 { &mut parts.fields } else { &mut parts.body };
        let offset = u32::from_le_bytes([low, middle, high, 0]) as usize;
        if let Some(offset) = offset.checked_rem(bytes.len()) {
            bytes[offset] = value;
        }
    }
    parts.sealed()
}

fn probe(original: &Original) {
    let Original { rules, table, .. } = *original;
    let tablebase = Tablebase::open(common::scratch(), rules).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let mut points: Vec<u32> = (0..24).collect();
    for _ in 0..32 {
        random.shuffle(&mut points);
        let mut shuffled = points.iter().map(|point| 1 << point);
        let [mover, opponent]: [u32; 2] =
            [table.mover, table.opponent].map(|count| shuffled.by_ref().take(count.into()).sum());
        let hands = [table.mover_hand, table.opponent_hand];
        let as_white = Position::from_masks(rules, [mover, opponent], Colour::White, hands);
        let as_black = || Position::from_masks(rules, [opponent, mover], Colour::Black, [hands[1], hands[0]]);
        if let Ok(position) = as_white.or_else(|_| as_black()) {
            allow_damage(tablebase.probe(&position));
        }
    }
    allow_damage(Statistics::of_table(common::scratch(), rules, &table.to_string()));
}

fn read_whole(original: &Original) {
    let store = Store::new(&common::scratch(), original.rules);
    allow_damage(check_files(&store, &[original.table], &|_| {}));
    allow_damage(WholeTable::load(&store, original.table, original.depth));
}

/// A reader may answer, or report damage. It may not fail in any other way.
fn allow_damage<T>(outcome: trilha::Result<T>) {
    if let Err(error) = outcome {
        assert!(matches!(error, Error::Damaged(_)), "{error}");
    }
}
