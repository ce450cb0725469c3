//! Boards with some points left open.

use std::fmt;
use std::str::FromStr;

use super::board_key::BoardKey;
use crate::error::ExportProblem;

/// The two bits that a [`BoardKey`] has for a point, as an index. A `?` fixes neither.
const LETTERS: [char; 4] = ['.', 'B', 'W', '?'];
const OPEN: u64 = 0b11;
const POINTS: usize = 24;

/// 24 of `W`, `B`, `.` and `?`, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// The bits of a key that it fixes.
    fixed: u64,
    /// What they must be.
    wanted: u64,
}

impl Pattern {
    #[inline(always)]
    pub(super) fn fits(self, board: BoardKey) -> bool {
        board.bits() & self.fixed == self.wanted
    }

    /// Whether some board with so many white and black pieces fits.
    pub(super) fn has_room_for(self, [white, black]: [u8; 2]) -> bool {
        let needed = |letter: char| self.letters().filter(|&other| other == letter).count();
        let [white, black] = [white, black].map(usize::from);
        needed('W') <= white && needed('B') <= black && needed('.') <= POINTS - white - black
    }

    fn letters(self) -> impl Iterator<Item = char> {
        let codes = self.wanted | !self.fixed;
        (0..POINTS).rev().map(move |from_last| LETTERS[(codes >> (2 * from_last) & OPEN) as usize])
    }
}

impl FromStr for Pattern {
    type Err = ExportProblem;

    fn from_str(text: &str) -> Result<Pattern, ExportProblem> {
        if text.chars().count() != POINTS {
            return Err(ExportProblem::NotAPattern);
        }
        let mut pattern = Pattern { fixed: 0, wanted: 0 };
        for letter in text.chars() {
            let code = LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter));
            let code = code.ok_or(ExportProblem::NotAPattern)? as u64;
            let fixed = if code == OPEN { 0 } else { OPEN };
            pattern =
                Pattern { fixed: pattern.fixed << 2 | fixed, wanted: pattern.wanted << 2 | code & fixed };
        }
        Ok(pattern)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_iter(self.letters()))
    }
}
