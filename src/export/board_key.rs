//! Boards as numbers that sort like their text, which makes the least of 16 images cheap to find.

use std::array;
use std::sync::LazyLock;

use crate::game::{Point, board};

/// Two bits a point, the first point of the text highest: 0 for `.`, 1 for `B`, 2 for `W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoardKey(u64);

/// For one set of points, the 16 images' keys with `B` on those points.
type Images = [u64; 16];

/// By ring, and then by the set of its points. A side's images are the union of its three rings'.
static RING_IMAGES: LazyLock<Vec<[Images; 256]>> = LazyLock::new(|| {
    let images = |points: u32| array::from_fn(|symmetry| black_on(board::transform(symmetry, points)));
    (0..3).map(|ring| array::from_fn(|points| images((points as u32) << (8 * ring)))).collect()
});

/// The text of each byte of a key, which holds four points.
const LETTERS: [[u8; 4]; 256] = {
    let mut letters = [[0; 4]; 256];
    let mut byte = 0;
    while byte < 256 {
        let code = b".BW?";
        letters[byte] = [code[byte >> 6], code[byte >> 4 & 3], code[byte >> 2 & 3], code[byte & 3]];
        byte += 1;
    }
    letters
};

/// The lower of a point's two bits.
fn shift_of(point: Point) -> usize {
    46 - 2 * point.index()
}

fn black_on(points: u32) -> u64 {
    Point::each_in(points).map(|point| 1 << shift_of(point)).sum()
}

/// This runs for every row. It has plain loops, since `array::from_fn` may be left as a call for each image.
#[inline(always)]
fn images_of_side(points: u32) -> Images {
    let mut images = [0; 16];
    for (by_points, on_ring) in RING_IMAGES[..3].iter().zip(points.to_le_bytes()) {
        for (image, of_ring) in images.iter_mut().zip(&by_points[usize::from(on_ring)]) {
            *image |= of_ring;
        }
    }
    images
}

impl BoardKey {
    /// The 16 images of White's and Black's points, starting with the board itself.
    #[inline(always)]
    pub fn images([white, black]: [u32; 2]) -> [BoardKey; 16] {
        let white = images_of_side(white);
        let black = images_of_side(black);
        let mut keys = [BoardKey(0); 16];
        for symmetry in 0..16 {
            keys[symmetry] = BoardKey(white[symmetry] << 1 | black[symmetry]);
        }
        keys
    }

    /// The image whose text sorts first, which stands for its class.
    #[inline(always)]
    pub fn least(pieces: [u32; 2]) -> BoardKey {
        BoardKey::least_of(&BoardKey::images(pieces))
    }

    #[inline(always)]
    pub fn least_of(images: &[BoardKey; 16]) -> BoardKey {
        BoardKey(images.iter().fold(u64::MAX, |least, image| least.min(image.0)))
    }

    /// How many of the images differ: 16, divided by the symmetries that leave the board as it is.
    #[inline(always)]
    pub fn class_size(images: &[BoardKey; 16]) -> u8 {
        let symmetries = images.iter().filter(|&&image| image == images[0]).count();
        16 >> symmetries.trailing_zeros()
    }

    /// White's points, then Black's.
    pub fn pieces(self) -> [u32; 2] {
        let mut white = 0;
        let mut black = 0;
        for point in Point::all() {
            let code = (self.0 >> shift_of(point)) as u32;
            white |= (code >> 1 & 1) * point.mask();
            black |= (code & 1) * point.mask();
        }
        [white, black]
    }

    /// The key as a number of 48 bits.
    pub fn bits(self) -> u64 {
        self.0
    }

    /// The 24 letters.
    pub fn text(self) -> [u8; 24] {
        let [_, _, bytes @ ..] = self.0.to_be_bytes();
        bytemuck::must_cast(bytes.map(|byte| LETTERS[usize::from(byte)]))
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
