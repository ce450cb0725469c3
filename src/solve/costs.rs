//! What a job costs in time, memory and disk. The constants are fitted to whole solves.

use super::jobs::Job;
use super::sizes;
use crate::game::{Rules, Table};
use crate::kernels::Kernel;
use crate::storage::{Store, Stream};
use crate::tiles::{self, Layout, Pool, Sheet, score};

/// The program, its look-up tables and layouts, and the files waiting to be written.
pub const BASE_MEMORY: u64 = 48 << 20;

const HEADER_BYTES: u64 = 90;

/// What a solve is expected to take: see [`Solver::forecast`](crate::Solver::forecast).
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Forecast {
    /// The tables that get a new file.
    pub tables: usize,
    /// Their arrangements.
    pub positions: u64,
    /// The time, on the threads of the current pool.
    pub seconds: f64,
    /// The most memory at one time, in bytes.
    pub memory: u64,
    /// The bytes of the new files.
    pub disk: u64,
}

/// Memory that a job needs besides whole planes.
#[derive(Clone, Copy, Default)]
pub struct Overheads {
    pub sheets: u64,
    /// Lists of positions, coded streams and mapped files.
    pub heap: u64,
}

/// The bytes of one plane of a table.
fn plane_bytes(table: Table) -> f64 {
    64.0 * Layout::of(table).strips() as f64
}

/// The memory of a table's values, or of its scores if `stream` is DTM.
pub fn in_memory(table: Table, stream: Stream) -> u64 {
    let strips = Layout::of(table).strips();
    (if stream == Stream::Dtm { Pool::footprint(strips * score::BITS) } else { 2 * Pool::footprint(strips) })
        as u64
}

/// The size of a file.
pub fn on_disk(rules: Rules, table: Table, stream: Stream) -> u64 {
    if Store::keeps(rules, table) { sizes::expected(rules, table, stream) } else { HEADER_BYTES }
}

/// The most that a derived table takes in a temporary file, or on its way there.
pub fn spilled(table: Table, stream: Stream) -> u64 {
    (plane_bytes(table) * if stream == Stream::Dtm { 4.5 } else { 0.8 }) as u64
}

impl Job {
    /// Seconds on one core. `stream` is the most that the job writes.
    pub fn seconds(self, rules: Rules, stream: Stream, kernel: Kernel) -> f64 {
        let nanoseconds = |table: Table| {
            // The deep wins, which make up a DTZ file, are what the plies of a table are spent on.
            let (plane, deep) = (plane_bytes(table), sizes::expected(rules, table, Stream::Dtz) as f64);
            let moves = if rules.flies(table.mover, 0) { 4.0 } else { 1.0 };
            match (table.is_sliding(), stream) {
                (true, Stream::Dtm) => 70.0 * moves * plane + 220.0 * deep,
                (true, _) => 12.0 * moves * plane + 60.0 * deep,
                (false, Stream::Dtm) => 30.0 * plane,
                (false, _) => 5.5 * plane,
            }
        };
        let slowdown = match kernel.name() {
            "avx512" => 1.0,
            "avx2" => 1.1,
            // Not measured: taken to be like AVX2 at half the width.
            "neon" => 1.5,
            _ => 3.2,
        };
        self.tables().into_iter().map(|table| 0.001 + nanoseconds(table) * slowdown / 1e9).sum()
    }

    /// The most that the job has in planes at one time, where `held` inputs are in memory from
    /// before it, and `kept` ones stay there after it.
    pub fn planes(self, stream: Stream, held: &dyn Fn(Table) -> bool, kept: &dyn Fn(Table) -> bool) -> u64 {
        let size = |table: Table| in_memory(table, stream);
        let (inputs, own) = (self.inputs(), size(self.0));
        if self.0.is_sliding() {
            let bit = in_memory(self.0, Stream::Values) / 2;
            // A side has four planes of state besides any scores, and the last side is the peak.
            let (side, last_side) =
                if stream == Stream::Dtm { (own + 4 * bit, 2 * own) } else { (4 * bit, 5 * bit) };
            let resident: u64 =
                inputs.into_iter().filter(|&input| held(input) || kept(input)).map(size).sum();
            return resident
                + side * (self.tables().len() as u64 - 1)
                + last_side.max(side + 2 * bit * u64::from(stream == Stream::Dtm));
        }
        let (quiet, taken) = (self.0.after_quiet(), self.0.after_removal());
        let removal = if taken.is_some() { size(quiet) } else { 0 };
        let removing = taken.map_or(0, size) + removal + if held(quiet) { size(quiet) } else { 0 };
        // Values are placed a plane at a time, and the first removal plane goes before the second.
        let placing =
            if stream == Stream::Dtm { removal + own } else { (removal + own / 2).max(removal / 2 + own) };
        removing.max(taken.filter(|&taken| kept(taken)).map_or(0, size) + size(quiet) + placing)
    }

    pub fn overheads(self, rules: Rules, stream: Stream) -> Overheads {
        let width = if stream == Stream::Dtm { score::BITS } else { 1 };
        let sheet = |table: Table| Pool::footprint(Sheet::strips(Layout::of(table).twin(), width)) as u64;
        let per_crew = |table: Table| match (table.is_sliding(), rules.flies(table.mover, 0)) {
            (true, true) => 10 * sheet(table),
            (true, false) => sheet(table),
            (false, _) => 0,
        };
        let heap = |table: Table| {
            let file = |stream: Stream| sizes::expected(rules, table, stream);
            let coded = match stream {
                _ if !Store::keeps(rules, table) => spilled(table, stream),
                Stream::Dtm => file(Stream::Dtm) + file(Stream::Values),
                // A deep win takes a byte in the file, and four in the lists that it is made from.
                Stream::Dtz => 6 * file(Stream::Dtz) + file(Stream::Values),
                Stream::Values => file(Stream::Values),
            };
            let fronts = if stream == Stream::Dtm { 0.8 } else { 0.2 };
            coded + if table.is_sliding() { (fronts * plane_bytes(table)) as u64 } else { 0 }
        };
        let heap = self.tables().into_iter().map(heap).sum();
        Overheads {
            sheets: tiles::crews() as u64 * self.tables().into_iter().map(per_crew).max().unwrap_or(0),
            heap,
        }
    }
}

/// A size in decimal units, such as `1.5 GB`.
pub fn human_bytes(bytes: u64) -> String {
    match bytes {
        0..1_000 => format!("{bytes} bytes"),
        1_000..1_000_000 => format!("{:.0} kB", bytes as f64 / 1e3),
        1_000_000..1_000_000_000 => format!("{:.1} MB", bytes as f64 / 1e6),
        _ => format!("{:.2} GB", bytes as f64 / 1e9),
    }
}
