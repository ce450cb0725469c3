//! One short name for all that a game's tables say.

use twox_hash::XxHash3_64;

use super::store::Store;
use crate::error::Result;

impl Store {
    /// Sixteen hexadecimal digits, as `docs/format.md` specifies them. `None` if nothing is solved.
    ///
    /// It reads only the headers; [`check_files`](super::check_files) holds each body to its header.
    /// Distances count only if every solved table has them, since another game may have solved the
    /// tables that it shares more deeply.
    pub fn digest(&self) -> Result<Option<String>> {
        let Some(depth) = self.common_depth() else { return Ok(None) };
        let mut lines = Vec::new();
        for table in self.solved() {
            for stream in self.streams(table, depth) {
                let fingerprint = self.require(table, stream)?.fingerprint();
                lines.push(format!("{} {fingerprint:016x}\n", self.identity(table, stream)));
            }
        }
        lines.sort();
        Ok(Some(format!("{:016x}", XxHash3_64::oneshot(lines.concat().as_bytes()))))
    }
}
