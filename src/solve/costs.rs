//! What a job costs in time, memory and disk. The constants are fitted to whole solves.

use super::jobs::Job;
use crate::game::{Rules, Table};
use crate::kernels::Kernel;
use crate::storage::{Store, Stream};
use crate::tiles::{self, Layout, Pool, View, score};

/// The program, its look-up tables and layouts, and the files waiting to be written.
pub const BASE_MEMORY: u64 = 48 << 20;

/// What a solve is expected to take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forecast {
    /// The tables that get a new file.
    pub tables: usize,
    /// Their arrangements.
    pub positions: u64,
    pub seconds: f64,
    pub memory: u64,
    pub disk: u64,
}

/// Memory that a job needs besides whole planes.
#[derive(Clone, Copy, Default)]
pub struct Overheads {
    pub views: u64,
    /// Lists of positions, coded streams and mapped files.
    pub heap: u64,
}

/// The bytes of one plane of a table.
fn plane_bytes(table: Table) -> f64 {
    64.0 * Layout::of(table).strips() as f64
}

/// From 0 for a table that one side wins nearly throughout, which is quick and packs well, to 1.
fn contested(table: Table) -> f64 {
    let lead = (table.mover + table.mover_hand).abs_diff(table.opponent + table.opponent_hand);
    [1.0, 1.0, 0.6, 0.3, 0.15].get(usize::from(lead)).copied().unwrap_or(0.1)
}

/// The memory of a table's values, or of its scores if `stream` is DTM.
pub fn in_memory(table: Table, stream: Stream) -> u64 {
    let strips = Layout::of(table).strips();
    (if stream == Stream::Dtm { Pool::footprint(strips * score::BITS) } else { 2 * Pool::footprint(strips) })
        as u64
}

/// The size of a file.
pub fn on_disk(table: Table, stream: Stream) -> u64 {
    if Store::keeps(table) { packed(table, stream) + 160 } else { 160 }
}

fn packed(table: Table, stream: Stream) -> u64 {
    let share = match stream {
        Stream::Values => 0.05 + 0.5 * contested(table).powi(2),
        Stream::Dtz => 0.02 + 0.25 * contested(table).powi(2),
        Stream::Dtm => 2.0,
    };
    (share * plane_bytes(table)) as u64
}

impl Job {
    /// Seconds on one core. `stream` is the most that the job writes.
    pub fn seconds(self, stream: Stream, kernel: Kernel) -> f64 {
        let nanoseconds_a_byte = |table: Table| match (table.is_sliding(), stream) {
            (true, Stream::Dtm) => 15.0 + 40.0 * contested(table),
            (true, _) => 3.0 + 12.0 * contested(table),
            (false, Stream::Dtm) => 12.0,
            (false, _) => 2.5,
        };
        let slowdown = match kernel.name() {
            "avx512" => 1.0,
            "avx2" => 1.5,
            "neon" => 2.0,
            _ => 6.0,
        };
        self.tables()
            .into_iter()
            .map(|table| 0.002 + nanoseconds_a_byte(table) * plane_bytes(table) * slowdown / 1e9)
            .sum()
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
        let view = |table: Table| Pool::footprint(View::strips(Layout::of(table).twin(), width)) as u64;
        let per_crew = |table: Table| match (table.is_sliding(), rules.flies_with(table.mover)) {
            (true, true) => 6 * view(table.after_quiet()),
            (true, false) => view(table.after_quiet()),
            (false, _) => 2 * view(table.after_quiet()),
        };
        let lists = |table: Table| match (table.is_sliding(), stream) {
            (true, Stream::Dtz) => 0.3 + 1.5 * contested(table),
            (true, _) => 0.5,
            (false, _) => 0.0,
        };
        let coded = |table: Table| packed(table, stream) + packed(table, Stream::Values);
        let heap = self
            .tables()
            .into_iter()
            .map(|table| coded(table) + (lists(table) * plane_bytes(table)) as u64)
            .sum::<u64>();
        Overheads {
            views: tiles::crews() as u64 * self.tables().into_iter().map(per_crew).max().unwrap_or(0),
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
