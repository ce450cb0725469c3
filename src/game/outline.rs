//! What a front end needs to draw a game without knowing its rules.

use super::{Game, Point, Rules, board};

/// The rows of three that make a mill, each in reading order. They are also the board's paths.
pub fn lines(rules: Rules) -> Vec<[Point; 3]> {
    let after = |point: Point| Point::all().skip(point.index() + 1);
    let triples = Point::all().flat_map(|a| after(a).flat_map(move |b| after(b).map(move |c| [a, b, c])));
    triples.filter(|line| board::in_mills(line.map(Point::mask).iter().sum(), rules.spokes()) != 0).collect()
}

/// The plies after which the game's current position has stood, earliest first.
pub fn occurrences(game: &Game) -> Vec<usize> {
    let mut plies: Vec<usize> = game.occurrences(game.position()).collect();
    plies.reverse();
    plies
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn diagonals_add_four_lines_to_the_sixteen() {
        let plain = lines(Rules::TRILHA);
        let twelve = lines(Rules::TWELVE);
        let added: Vec<_> = twelve.iter().filter(|line| !plain.contains(line)).collect();
        assert_eq!(plain.len(), 16);
        assert_eq!(format!("{added:?}"), "[[a7, b6, c5], [g7, f6, e5], [c3, b2, a1], [e3, f2, g1]]");
    }
}
