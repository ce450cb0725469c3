//! The board, from the names of its points and lines. A set of points is a mask.

/// The points in reading order, which is also the order of a mask's bits.
const POINTS: [&str; 24] = [
    "a7", "d7", "g7", "b6", "d6", "f6", "c5", "d5", "e5", "a4", "b4", "c4", "e4", "f4", "g4", "c3", "d3",
    "e3", "b2", "d2", "f2", "a1", "d1", "g1",
];
const LINES: &str = "a7d7g7 b6d6f6 c5d5e5 a4b4c4 e4f4g4 c3d3e3 b2d2f2 a1d1g1 \
                     a7a4a1 b6b4b2 c5c4c3 d7d6d5 d3d2d1 e5e4e3 f6f4f2 g7g4g1";
const DIAGONALS: &str = "a7b6c5 g7f6e5 a1b2c3 g1f2e3";
pub const BOARD: u32 = (1 << 24) - 1;

/// The points of a set, lowest first.
pub fn points(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// Where one of the 16 symmetries takes a point. Its bits say whether to mirror left and right, top
/// and bottom, and in the diagonal, and whether to exchange the outer and inner squares.
fn image_of_point(symmetry: usize, point: usize) -> usize {
    let from_centre = |name: &str| {
        let [file, rank] = name.as_bytes().try_into().unwrap();
        [i32::from(file) - i32::from(b'd'), i32::from(rank) - i32::from(b'4')]
    };
    let is_on = |bit: usize| symmetry >> bit & 1 == 1;
    let [x, y] = from_centre(POINTS[point]);
    let [x, y] = [if is_on(0) { -x } else { x }, if is_on(1) { -y } else { y }];
    let turned = if is_on(2) { [y, x] } else { [x, y] };
    let square = x.abs().max(y.abs());
    let image = if is_on(3) { turned.map(|along| along / square * (4 - square)) } else { turned };
    POINTS.iter().position(|name| from_centre(name) == image).unwrap()
}

pub struct Board {
    pub neighbours: [u32; 24],
    mills_through: [Vec<u32>; 24],
    /// Where each symmetry takes each point.
    pub symmetries: [[usize; 24]; 16],
}

impl Board {
    pub fn new(diagonals: bool) -> Board {
        let mut neighbours = [0; 24];
        let mut mills_through = [const { Vec::new() }; 24];
        for line in LINES.split(' ').chain(DIAGONALS.split(' ').filter(|_| diagonals)) {
            let point_at = |at: usize| POINTS.iter().position(|&name| name == &line[at..at + 2]).unwrap();
            let [a, b, c] = [0, 2, 4].map(point_at);
            neighbours[a] |= 1 << b;
            neighbours[b] |= 1 << a | 1 << c;
            neighbours[c] |= 1 << b;
            [a, b, c].into_iter().for_each(|point| mills_through[point].push(1 << a | 1 << b | 1 << c));
        }
        let symmetries =
            std::array::from_fn(|symmetry| std::array::from_fn(|point| image_of_point(symmetry, point)));
        Board { neighbours, mills_through, symmetries }
    }

    /// The image of a set of points under one of the 16 symmetries.
    pub fn image(&self, symmetry: usize, mask: u32) -> u32 {
        let mut image = 0;
        for point in points(mask) {
            image |= 1 << self.symmetries[symmetry][point];
        }
        image
    }

    pub fn mills(&self, own: u32, point: usize) -> usize {
        self.mills_through[point].iter().filter(|&&mill| mill & !own == 0).count()
    }

    pub fn in_mill(&self, own: u32, point: usize) -> bool {
        self.mills_through[point].iter().any(|&mill| mill & !own == 0)
    }
}
