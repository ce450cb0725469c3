//! A plain solver to hold the real one against: one position at a time, with a board and rules of
//! its own. It uses nothing of `trilha`, and the standard library alone.

use std::collections::{BTreeMap, HashMap};

/// The points in reading order, which is also the order of a mask's bits.
const POINTS: [&str; 24] = [
    "a7", "d7", "g7", "b6", "d6", "f6", "c5", "d5", "e5", "a4", "b4", "c4", "e4", "f4", "g4", "c3", "d3",
    "e3", "b2", "d2", "f2", "a1", "d1", "g1",
];
const LINES: &str = "a7d7g7 b6d6f6 c5d5e5 a4b4c4 e4f4g4 c3d3e3 b2d2f2 a1d1g1 \
                     a7a4a1 b6b4b2 c5c4c3 d7d6d5 d3d2d1 e5e4e3 f6f4f2 g7g4g1";
const DIAGONALS: &str = "a7b6c5 g7f6e5 a1b2c3 g1f2e3";
const BOARD: u32 = (1 << 24) - 1;

#[derive(Clone, Copy)]
pub struct Rules {
    pub diagonals: bool,
    pub flying: bool,
    pub limit: Option<u16>,
}

/// What distances count up to: the next removal, or the end of the game.
#[derive(Clone, Copy, PartialEq)]
pub enum Metric {
    Dtz,
    Dtm,
}

/// For the mover, with the distance in plies. DTZ means nothing while pieces are in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(u16),
    Draw,
    Loss(u16),
}

/// The mover's and the opponent's pieces on the board, then in hand. The board must not fill up.
pub type Counts = [u8; 4];

/// The mover's and the opponent's points.
pub type Pieces = [u32; 2];

fn points(mask: u32) -> impl Iterator<Item = usize> {
    let nonzero = |mask: u32| (mask != 0).then_some(mask);
    std::iter::successors(nonzero(mask), move |mask| nonzero(mask & (mask - 1)))
        .map(|mask| mask.trailing_zeros() as usize)
}

/// Every set of `count` points below point `end`, in ascending order.
fn sets(count: u8, end: usize) -> Vec<u32> {
    if count == 0 {
        return vec![0];
    }
    (0..end).flat_map(|top| sets(count - 1, top).into_iter().map(move |rest| rest | 1 << top)).collect()
}

/// Where one of the 16 symmetries takes a point: mirrored in either axis or the diagonal, and with
/// the outer and inner squares exchanged.
fn image_of_point(symmetry: usize, point: usize) -> usize {
    let place = |name: &str| [i32::from(name.as_bytes()[0]) - 100, i32::from(name.as_bytes()[1]) - 52];
    let ([x, y], on) = (place(POINTS[point]), |bit: usize| symmetry >> bit & 1 == 1);
    let [x, y] = [if on(0) { -x } else { x }, if on(1) { -y } else { y }];
    let (turned, size) = (if on(2) { [y, x] } else { [x, y] }, x.abs().max(y.abs()));
    let image = if on(3) { turned.map(|along| along / size * (4 - size)) } else { turned };
    POINTS.iter().position(|name| place(name) == image).unwrap()
}

pub struct Board {
    rules: Rules,
    neighbours: [u32; 24],
    mills_through: [Vec<u32>; 24],
    symmetries: [[usize; 24]; 16],
    /// `n` choose `k + 1`.
    binomials: [[usize; 12]; 24],
}

impl Board {
    pub fn new(rules: Rules) -> Board {
        let (mut neighbours, mut mills_through) = ([0; 24], [const { Vec::new() }; 24]);
        for line in LINES.split(' ').chain(DIAGONALS.split(' ').filter(|_| rules.diagonals)) {
            let [a, b, c] =
                [0, 2, 4].map(|at| POINTS.iter().position(|&name| name == &line[at..at + 2]).unwrap());
            neighbours[a] |= 1 << b;
            neighbours[b] |= 1 << a | 1 << c;
            neighbours[c] |= 1 << b;
            [a, b, c].into_iter().for_each(|point| mills_through[point].push(1 << a | 1 << b | 1 << c));
        }
        let symmetries =
            std::array::from_fn(|symmetry| std::array::from_fn(|point| image_of_point(symmetry, point)));
        let choose = |n: usize, k: usize| (0..k).fold(1, |ways, i| ways * n.saturating_sub(i) / (i + 1));
        let binomials = std::array::from_fn(|n| std::array::from_fn(|k| choose(n, k + 1)));
        Board { rules, neighbours, mills_through, symmetries, binomials }
    }

    /// The image of a set of points under one of the 16 symmetries.
    pub fn image(&self, symmetry: usize, mask: u32) -> u32 {
        points(mask).map(|point| 1 << self.symmetries[symmetry][point]).sum()
    }

    /// A set's place among [`sets`] of its size.
    fn rank(&self, mask: u32) -> usize {
        points(mask).enumerate().map(|(nth, point)| self.binomials[point][nth]).sum()
    }

    fn in_mill(&self, own: u32, point: usize) -> bool {
        self.mills_through[point].iter().any(|&mill| mill & !own == 0)
    }

    /// The mover's points after each placement, slide or flight, and whether it closes a mill.
    fn steps(&self, [own, other]: Pieces, placing: bool) -> Vec<(u32, bool)> {
        let (empty, mut steps) = (BOARD & !own & !other, Vec::with_capacity(64));
        let mut arrive = |rest: u32, targets: u32| {
            for to in points(targets) {
                steps.push((rest | 1 << to, self.in_mill(rest | 1 << to, to)));
            }
        };
        if placing {
            arrive(own, empty);
        } else {
            let flies = self.rules.flying && own.count_ones() == 3;
            points(own).for_each(|from| {
                arrive(own ^ 1 << from, if flies { empty } else { empty & self.neighbours[from] })
            });
        }
        steps
    }

    fn removable(&self, other: u32) -> u32 {
        let loose: u32 =
            points(other).filter(|&point| !self.in_mill(other, point)).map(|point| 1 << point).sum();
        if loose == 0 { other } else { loose }
    }
}

/// The outcomes of one table, each kept at the least image of its position.
pub struct Table {
    /// The least of the mover's sets, and all of the opponent's.
    movers: Vec<u32>,
    opponents: Vec<u32>,
    /// For each set of the mover: the place of its least image in `movers`, and a bit for each
    /// symmetry that gives that image.
    folds: Vec<(usize, u32)>,
    outcomes: Vec<Outcome>,
}

impl Table {
    fn new(board: &Board, [mover, opponent, ..]: Counts) -> Table {
        let least = |mask: u32| (0..16).map(|symmetry| board.image(symmetry, mask)).min().unwrap();
        let all = sets(mover, 24);
        let movers: Vec<u32> = all.iter().copied().filter(|&mask| least(mask) == mask).collect();
        let fold = |&mask: &u32| {
            let least = least(mask);
            let giving = (0..16).filter(|&symmetry| board.image(symmetry, mask) == least);
            (movers.binary_search(&least).unwrap(), giving.map(|symmetry| 1 << symmetry).sum())
        };
        let (folds, opponents) = (all.iter().map(fold).collect(), sets(opponent, 24));
        Table { outcomes: vec![Outcome::Draw; movers.len() * opponents.len()], movers, opponents, folds }
    }

    fn index(&self, board: &Board, [own, other]: Pieces) -> usize {
        let (mover, symmetries) = self.folds[board.rank(own)];
        let other = points(symmetries).map(|symmetry| board.image(symmetry, other)).min().unwrap();
        mover * self.opponents.len() + board.rank(other)
    }

    fn pieces(&self, index: usize) -> Pieces {
        [self.movers[index / self.opponents.len()], self.opponents[index % self.opponents.len()]]
    }

    /// The index of each class of symmetric positions.
    fn classes(&self, board: &Board) -> Vec<usize> {
        let is_class = |&index: &usize| {
            let [own, other] = self.pieces(index);
            own & other == 0 && self.index(board, [own, other]) == index
        };
        (0..self.outcomes.len()).filter(is_class).collect()
    }

    pub fn get(&self, board: &Board, pieces: Pieces) -> Outcome {
        self.outcomes[self.index(board, pieces)]
    }

    /// One position of each class of symmetric positions, with its outcome.
    pub fn positions(&self, board: &Board) -> impl Iterator<Item = (Pieces, Outcome)> {
        self.classes(board).into_iter().map(|index| (self.pieces(index), self.outcomes[index]))
    }
}

pub struct Solver {
    pub board: Board,
    metric: Metric,
    pub tables: HashMap<Counts, Table>,
}

/// The tables that a quiet move and a removal lead to, unless the removal is impossible or wins.
fn successors([mover, opponent, mover_hand, opponent_hand]: Counts) -> (Counts, Option<Counts>) {
    let placed = u8::from(mover_hand > 0);
    let after = |opponent: u8| [opponent, mover + placed, opponent_hand, mover_hand - placed];
    (after(opponent), (opponent > 0 && opponent + opponent_hand > 3).then(|| after(opponent - 1)))
}

impl Solver {
    pub fn new(rules: Rules, metric: Metric) -> Solver {
        Solver { board: Board::new(rules), metric, tables: HashMap::new() }
    }

    /// Adds a table to `tables`, with all that it leads to.
    pub fn solve(&mut self, counts: Counts) {
        if self.tables.contains_key(&counts) {
            return;
        }
        let (quiet, removal) = successors(counts);
        removal.into_iter().for_each(|removal| self.solve(removal));
        if counts[2] == 0 {
            successors(quiet).1.into_iter().for_each(|removal| self.solve(removal));
            return self.solve_sliding(&[counts, quiet][..if quiet == counts { 1 } else { 2 }]);
        }
        self.solve(quiet);
        let mut table = Table::new(&self.board, counts);
        for index in table.classes(&self.board) {
            table.outcomes[index] = self.judge(counts, table.pieces(index), u16::MAX);
        }
        self.tables.insert(counts, table);
    }

    /// Ply by ply, judges the positions that may have been decided by the ply before.
    fn solve_sliding(&mut self, pair: &[Counts]) {
        let mut agenda: BTreeMap<u16, Vec<(Counts, usize)>> = BTreeMap::new();
        for &counts in pair {
            let table = Table::new(&self.board, counts);
            for index in table.classes(&self.board) {
                let pieces = table.pieces(index);
                let steps = self.board.steps(pieces, false);
                let exits = self.removals(counts, pieces, &steps).into_iter().filter_map(distance);
                for ply in exits.chain(steps.is_empty().then_some(0)) {
                    agenda.entry(ply).or_default().push((counts, index));
                }
            }
            self.tables.insert(counts, table);
        }
        let limit = self.board.rules.limit.unwrap_or(u16::MAX);
        while let Some((ply, mut candidates)) = agenda.pop_first().filter(|&(ply, _)| ply <= limit) {
            candidates.sort_unstable();
            candidates.dedup();
            for (counts, index) in candidates {
                let table = &self.tables[&counts];
                if table.outcomes[index] != Outcome::Draw {
                    continue;
                }
                let [own, other] = table.pieces(index);
                let outcome = self.judge(counts, [own, other], ply);
                if outcome == Outcome::Draw {
                    continue;
                }
                self.tables.get_mut(&counts).unwrap().outcomes[index] = outcome;
                // Steps can be taken back, so the opponent's steps show where it may have come from.
                let (before, next_ply) = (successors(counts).0, agenda.entry(ply + 1).or_default());
                let table = &self.tables[&before];
                for (other, _) in self.board.steps([other, own], false) {
                    let index = table.index(&self.board, [other, own]);
                    next_ply.extend((table.outcomes[index] == Outcome::Draw).then_some((before, index)));
                }
            }
        }
    }

    /// The outcome by what is known of the successors, or a draw if it would take over `plies`.
    fn judge(&self, counts: Counts, pieces: Pieces, plies: u16) -> Outcome {
        let (steps, quiet) = (self.board.steps(pieces, counts[2] > 0), &self.tables[&successors(counts).0]);
        let quiet_steps = steps.iter().filter(|&&(_, mill)| !mill || pieces[1] == 0);
        let after_quiet =
            quiet_steps.map(|&(own, _)| one_ply_before(quiet.get(&self.board, [pieces[1], own])));
        let mut best = Outcome::Loss(0);
        for outcome in self.removals(counts, pieces, &steps).into_iter().chain(after_quiet) {
            best = std::cmp::max_by_key(best, outcome, merit);
            // Had there been a quicker win, an earlier ply would have found it.
            if best == Outcome::Win(plies) {
                break;
            }
        }
        if distance(best) <= Some(plies) { best } else { Outcome::Draw }
    }

    /// What the mover gets from each move that removes a piece.
    fn removals(&self, counts: Counts, [_, other]: Pieces, steps: &[(u32, bool)]) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        for &(own, _) in steps.iter().filter(|&&(_, mill)| mill) {
            let table = successors(counts).1.map(|next| &self.tables[&next]);
            for point in points(self.board.removable(other)) {
                let reply =
                    table.map_or(Outcome::Loss(0), |table| table.get(&self.board, [other ^ 1 << point, own]));
                outcomes.push(match (self.metric, one_ply_before(reply)) {
                    (Metric::Dtz, Outcome::Win(_)) => Outcome::Win(1),
                    (Metric::Dtz, Outcome::Loss(_)) => Outcome::Loss(1),
                    (_, outcome) => outcome,
                });
            }
        }
        outcomes
    }
}

pub fn distance(outcome: Outcome) -> Option<u16> {
    match outcome {
        Outcome::Win(plies) | Outcome::Loss(plies) => Some(plies),
        Outcome::Draw => None,
    }
}

fn one_ply_before(reply: Outcome) -> Outcome {
    match reply {
        Outcome::Win(plies) => Outcome::Loss(plies + 1),
        Outcome::Draw => Outcome::Draw,
        Outcome::Loss(plies) => Outcome::Win(plies + 1),
    }
}

/// The winner hurries and the loser stalls.
fn merit(outcome: &Outcome) -> (i8, i32) {
    match *outcome {
        Outcome::Win(plies) => (1, -i32::from(plies)),
        Outcome::Draw => (0, 0),
        Outcome::Loss(plies) => (-1, i32::from(plies)),
    }
}
