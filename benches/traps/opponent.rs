//! The benchmark's opponent: alpha-beta to a fixed depth, then mills alone. It reads no tables.

use trilha::bench::board::{self, ALL};
use trilha::{Game, Move};

use crate::evaluation::evaluate;
use crate::node::{CROSSINGS, MIDPOINTS, Node, SPOKES, points, third_points};

/// The worth of a won game, before the bonus for winning sooner.
const WON: i32 = 20_000;

const INFINITY: i32 = 30_000;

/// Evaluations are raised by less than this, differently in each game, so that games differ.
const NOISE: u64 = 32;

const MEMORY_BITS: u32 = 15;

/// What an earlier search of a node found.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    least: i16,
    most: i16,
    depth: u8,
    /// The bit that the best move went to.
    best: u8,
}

pub struct Opponent {
    depth: u8,
    random: fastrand::Rng,
    /// Odd, so that multiplying by it hashes a key.
    salt: u64,
    memory: Vec<Entry>,
    /// By depth, the point that the last refutation went to.
    killers: Vec<u32>,
}

impl Opponent {
    /// A player for one game of the default rules. `depth` is at least 1.
    pub fn new(depth: u8, seed: u64) -> Opponent {
        let mut random = fastrand::Rng::with_seed(seed);
        let memory = vec![Entry::default(); 1 << MEMORY_BITS];
        let killers = vec![0; depth.into()];
        Opponent { depth, salt: random.u64(..) | 1, random, memory, killers }
    }

    /// Its move in a game that goes on. The first is random, for variety.
    pub fn choose(&mut self, game: &Game) -> trilha::Result<Option<Move>> {
        let mut game = game.clone();
        let mut choices = Vec::new();
        for played in game.position().legal_moves() {
            game.play(played)?;
            let is_drawn = game.ending().is_some_and(|ending| ending.value() == trilha::Value::Draw);
            choices.push((played, Node::from(game.position()), is_drawn));
            game.undo();
        }
        check_moves(game.position().into(), choices.iter().map(|&(_, next, _)| next).collect());
        self.random.shuffle(&mut choices);
        if game.moves().len() >= 2 {
            // Shallower searches put the moves in order for the deeper ones.
            for depth in (0..self.depth).rev().step_by(2).rev() {
                let mut alpha = -INFINITY;
                for index in 0..choices.len() {
                    let (_, next, is_drawn) = choices[index];
                    let score =
                        if is_drawn { 0 } else { self.try_move(next, depth, alpha, INFINITY, index == 0) };
                    if score > alpha {
                        alpha = score;
                        choices[..=index].rotate_right(1);
                    }
                }
            }
        }
        Ok(choices.first().map(|&(played, ..)| played))
    }

    /// The score of the move to `next`. Moves after the first are expected to be no better.
    fn try_move(&mut self, next: Node, depth: u8, alpha: i32, beta: i32, is_first: bool) -> i32 {
        if !is_first && depth > 0 && alpha + 1 < beta {
            let score = -self.search(next, depth, -alpha - 1, -alpha);
            if score <= alpha || score >= beta {
                return score;
            }
        }
        -self.search(next, depth, -beta, -alpha)
    }

    /// The mover's score if it lies between the bounds, and otherwise a bound on its side of them.
    fn search(&mut self, node: Node, depth: u8, alpha: i32, beta: i32) -> i32 {
        if depth == 0 {
            return self.follow_mills(node, alpha, beta);
        }
        if node.is_lost() {
            return -WON - i32::from(depth);
        }
        let slot = (node.key().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MEMORY_BITS)) as usize;
        let known = Some(self.memory[slot]).filter(|entry| entry.key == node.key());
        if let Some(Entry { least, most, .. }) = known.filter(|entry| entry.depth == depth) {
            if i32::from(least) >= beta || least == most {
                return least.into();
            } else if i32::from(most) <= alpha {
                return most.into();
            }
        }

        let [own, other] = node.pieces;
        let mut untried = node.empty();
        if node.in_hand == 0 && own.count_ones() > 3 {
            untried &= board::neighbours(own, SPOKES);
        }
        let remembered = known.map_or(0, |entry| 1 << entry.best);
        let killer = self.killers[usize::from(depth)];
        let mut best = -INFINITY;
        let mut best_point = 0;
        'moves: for likely in
            [remembered, third_points(own), third_points(other), killer, CROSSINGS, MIDPOINTS, ALL]
        {
            for to in points(untried & likely) {
                let refutes = node.any_move_to(to, false, |next| {
                    let score = self.try_move(next, depth - 1, alpha.max(best), beta, best == -INFINITY);
                    if score > best {
                        (best, best_point) = (score, to);
                    }
                    best >= beta
                });
                if refutes {
                    self.killers[usize::from(depth)] = to;
                    break 'moves;
                }
            }
            untried &= !likely;
        }
        self.memory[slot] = Entry {
            key: node.key(),
            least: if best > alpha { best } else { -INFINITY } as i16,
            most: if best < beta { best } else { INFINITY } as i16,
            depth,
            best: best_point.trailing_zeros() as u8,
        };
        best
    }

    /// The score at the search's depth, where the mover may still close mills.
    fn follow_mills(&self, node: Node, alpha: i32, beta: i32) -> i32 {
        if node.is_lost() {
            return -WON;
        }
        let mut best = evaluate(node) + ((node.key().wrapping_mul(self.salt) >> 48) % NOISE) as i32;
        for to in points(third_points(node.pieces[0]) & node.empty()) {
            if best >= beta {
                break;
            }
            node.any_move_to(to, true, |next| {
                best = best.max(-self.follow_mills(next, -beta, -alpha.max(best)));
                best >= beta
            });
        }
        best
    }
}

/// Holds the search's moves to the library's rules, in every position that it is asked about.
fn check_moves(node: Node, mut legal: Vec<Node>) {
    let mut found = Vec::new();
    for to in points(node.empty()) {
        node.any_move_to(to, false, |next| {
            found.push(next);
            false
        });
    }
    found.sort_unstable();
    legal.sort_unstable();
    assert_eq!(found, legal, "the opponent's moves in {node:?} are not the legal ones");
}
