//! A review as annotated PGN.

use crate::analysis::{MoveFault, Review, ReviewedMove};
use crate::notation::{ANNOTATOR, write_record};

impl Review {
    /// The game as PGN, with its own comments and variations and ours: the summary first, then a
    /// glyph, the best move and a comment for each fault. Annotating the result again changes nothing.
    pub fn annotated_pgn(&self) -> String {
        write_record(&self.record, |plies| {
            let own = self.record.notes.get(&plies).map_or("", String::as_str);
            match plies.checked_sub(1) {
                None => format!("{{{ANNOTATOR} {}}} {own}", self.summary_for_file()),
                Some(index) => self.notes(&self.plies[index], own),
            }
        })
    }

    /// What follows a move, where `own` is what followed it in the record.
    fn notes(&self, ply: &ReviewedMove, own: &str) -> String {
        let glyph = ply.fault.map(MoveFault::glyph);
        let variation = ply.better.first().map(|best| format!("({})", self.numbered(ply, best.played)));
        let comment = self.comment(ply).map(|comment| format!("{{{ANNOTATOR} {comment}}}"));
        let notes = [
            glyph.filter(|&glyph| !own.split(' ').any(|word| word == glyph)),
            Some(own).filter(|own| !own.is_empty()),
            variation.as_deref().filter(|&variation| !own.contains(variation)),
            comment.as_deref(),
        ];
        notes.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}
