//! Table files with changed bytes under checksums that fit, so that the decoders meet the changes.
//!
//! The first byte of the input picks a file, and the second a position. Each four bytes after them
//! change the header, or the run that holds the position. Only that run's block is then read, since
//! a whole table would take far longer.

#![no_main]

mod common;
#[path = "../product/file_parts.rs"]
mod file_parts;

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::LazyLock;

use file_parts::Parts;
use trilha::fuzz::{Store, Stream, Table, decode_block, random_position};
use trilha::{Depth, Error, Position, Rules, Solver, Tablebase};

/// A body starts with the offset of each run, and of the last one's end.
const OFFSET_BYTES: usize = 4;

struct Original {
    store: Store,
    table: Table,
    stream: Stream,
    path: PathBuf,
    bytes: Vec<u8>,
}

static ORIGINALS: LazyLock<Vec<Original>> = LazyLock::new(|| {
    let unlimited = Rules::CLASSIC.with_men(3).unwrap();
    let moving_early = Rules::TRILHA.with_men(3).unwrap().with_option("place-or-move", "true").unwrap();
    let mut originals = solved(unlimited, Depth::Dtm);
    originals.extend(solved(moving_early.with_limit(Some(12)).unwrap(), Depth::Dtz));
    originals
});

fn solved(rules: Rules, depth: Depth) -> Vec<Original> {
    Solver::new(common::scratch(), rules).depth(depth).run().unwrap();
    let store = Store::new(&common::scratch(), rules);
    let mut originals = Vec::new();
    for table in Table::all(rules) {
        for stream in store.streams(table, depth) {
            let path = store.path(table, stream);
            let bytes = fs::read(&path).unwrap();
            originals.push(Original { store: store.clone(), table, stream, path, bytes });
        }
    }
    originals
}

libfuzzer_sys::fuzz_target!(init: { LazyLock::force(&ORIGINALS); }, |bytes: &[u8]| {
    let [file, seed, changes @ ..] = bytes else { return };
    let original = &ORIGINALS[usize::from(*file) % ORIGINALS.len()];
    let mut random = fastrand::Rng::with_seed((*seed).into());
    let (position, run) = random_position(original.store.rules(), original.table, &mut random);

    original.overwrite(&changed(&original.bytes, run, changes));
    original.read(&position);
    original.overwrite(&original.bytes);
});

impl Original {
    /// The length stays, and cutting the file first would cost more than all the rest.
    fn overwrite(&self, bytes: &[u8]) {
        File::options().write(true).open(&self.path).unwrap().write_all(bytes).unwrap();
    }

    fn read(&self, position: &Position) {
        let tablebase = Tablebase::open(self.store.root(), self.store.rules()).unwrap();
        allow_damage(tablebase.probe(position));
        allow_damage(decode_block(&self.store, position, self.stream));
    }
}

fn changed(file: &[u8], run: usize, changes: &[u8]) -> Vec<u8> {
    let mut parts = Parts::of(file);
    let offsets = OFFSET_BYTES * run..OFFSET_BYTES * (run + 2);
    let [start, end] = [run, run + 1]
        .map(|number| u32::from_le_bytes(parts.body.as_chunks::<OFFSET_BYTES>().0[number]) as usize);
    for &[part, low, high, value] in changes.as_chunks().0 {
        let bytes = match part % 8 {
            0 => &mut parts.fields,
            1 => &mut parts.body[offsets.clone()],
            _ => &mut parts.body[start..end],
        };
        if let Some(offset) = usize::from(u16::from_le_bytes([low, high])).checked_rem(bytes.len()) {
            bytes[offset] = value;
        }
    }
    parts.sealed()
}

/// A reader may answer, or report damage. It may not fail in any other way.
fn allow_damage<T>(outcome: trilha::Result<T>) {
    if let Err(error) = outcome {
        assert!(matches!(error, Error::Damaged(_)), "{error}");
    }
}
