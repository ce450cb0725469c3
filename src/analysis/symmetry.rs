//! Positions that are the same but for the way in which the board is turned.

use crate::game::board::SYMMETRIES;
use crate::game::{Colour, Position};

/// The one position, without its clock, that stands for this one and all its images.
pub(super) fn class_of(position: Position) -> Position {
    let images = (0..SYMMETRIES).map(|symmetry| position.without_clock().transformed(symmetry));
    // Images with the same pieces can differ in their bans.
    let bans = |image: &Position| Colour::BOTH.map(|colour| image.banned_step(colour));
    let order = |a: &Position, b: &Position| a.pieces().cmp(&b.pieces()).then_with(|| bans(a).cmp(&bans(b)));
    images.min_by(order).unwrap_or(position)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    #[test]
    fn the_images_of_a_symmetric_board_with_a_ban_are_one_class() {
        // Exchanging the outer and the inner ring leaves the pieces as they are.
        let board = "W: a7 g7 c5 e5 b6 d6 f6 B: b2 d2 f4 w";
        let [free, banned] = ["", "ban:d6-d7"]
            .map(|ban| Position::parse(&format!("{board} {ban}"), Rules::MORABARABA).unwrap());
        assert!((0..SYMMETRIES).all(|symmetry| class_of(banned.transformed(symmetry)) == class_of(banned)));
        assert_ne!(class_of(banned), class_of(free));
    }
}
