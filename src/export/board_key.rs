//! Boards as numbers that sort like their text, which makes the least of 16 images cheap to find.

use std::array;
use std::sync::LazyLock;

use crate::game::{Point, board};

/// Two bits a point, the first point of the text highest: 0 for `.`, 1 for `B`, 2 for `W`.
/// White is the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoardKey(u64);

/// For each ring and each set of its points, the keys of the 16 images with `B` on those points.
static RING_IMAGES: LazyLock<Vec<[u64; 16]>> = LazyLock::new(|| {
    let images = |points| array::from_fn(|symmetry| spread(board::transform(symmetry, points)));
    (0..3).flat_map(|ring| (0..256).map(move |points| images(points << (8 * ring)))).collect()
});

/// The text of each byte of a key.
const LETTERS: [[u8; 4]; 256] = {
    let mut letters = [[0; 4]; 256];
    let mut place = 0;
    while place < 4 * 256 {
        let (byte, point) = (place / 4, place % 4);
        letters[byte][point] = b".BW?"[byte >> (6 - 2 * point) & 3];
        place += 1;
    }
    letters
};

fn spread(points: u32) -> u64 {
    Point::each_in(points).map(|point| 1 << (46 - 2 * point.index())).sum()
}

impl BoardKey {
    /// The 16 images of an arrangement, starting with itself.
    pub fn images([mover, opponent]: [u32; 2]) -> [BoardKey; 16] {
        let table = &RING_IMAGES[..3 * 256];
        let rings =
            |points: u32| [0, 1, 2].map(|ring| &table[256 * ring + (points >> (8 * ring) & 255) as usize]);
        let join = |[outer, middle, inner]: [&[u64; 16]; 3], i: usize| outer[i] | middle[i] | inner[i];
        let (white, black) = (rings(mover), rings(opponent));
        array::from_fn(|symmetry| BoardKey(join(white, symmetry) << 1 | join(black, symmetry)))
    }

    /// The image whose text sorts first, which stands for its class.
    pub fn least(pieces: [u32; 2]) -> BoardKey {
        BoardKey::images(pieces).into_iter().fold(BoardKey(u64::MAX), Ord::min)
    }

    /// The mover's points, then the opponent's.
    pub fn pieces(self) -> [u32; 2] {
        let mut pieces = [0; 2];
        for point in Point::all() {
            let code = (self.0 >> (46 - 2 * point.index())) as u32;
            pieces[0] |= (code >> 1 & 1) * point.mask();
            pieces[1] |= (code & 1) * point.mask();
        }
        pieces
    }

    /// The 24 letters.
    pub fn text(self) -> [u8; 24] {
        bytemuck::cast::<[[u8; 4]; 6], _>(array::from_fn(|i| {
            LETTERS[(self.0 >> (40 - 8 * i) & 255) as usize]
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Position, Rules, Table};

    #[test]
    fn keys_agree_with_the_text_of_positions() {
        let mut random = fastrand::Rng::with_seed(1);
        for table in Table::all(Rules::TWELVE) {
            let position = Position::random(Rules::TWELVE, table, &mut random);
            let texts: [_; 16] = array::from_fn(|i| position.transformed(i).to_string()[..24].to_owned());
            for (symmetry, key) in BoardKey::images(position.pieces()).into_iter().enumerate() {
                assert_eq!(key.text(), texts[symmetry].as_bytes());
                assert_eq!(key.pieces(), position.transformed(symmetry).pieces());
            }
            assert_eq!(BoardKey::least(position.pieces()).text(), texts.iter().min().unwrap().as_bytes());
        }
    }
}
