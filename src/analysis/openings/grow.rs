//! Grows the tree a ply at a time: finds the new classes, judges them in parallel, and sorts them.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::{Arrival, Opening, Slip, TreeScope};
use crate::analysis::mistake::MoveFault;
use crate::analysis::sharpness::{self, Effort};
use crate::analysis::symmetry::class_of;
use crate::analysis::traps::weigh_replies;
use crate::error::{RequestProblem, Result};
use crate::game::{Game, Position, Value};
use crate::parallel;
use crate::probe::Tablebase;

/// The positions that a tree may hold, which take about 1 GB with their output.
const MOST_POSITIONS: usize = 1_500_000;

/// The positions that one task judges.
const BATCH: usize = 256;

/// A game's stay in a class of positions.
struct Visit {
    game: usize,
    /// The class that it went on to.
    next: Option<Position>,
}

/// The positions of the tree from `root`, in the order of [`OpeningTree::positions`](super::OpeningTree).
pub(super) fn grow(
    tablebase: &Tablebase,
    root: Position,
    plies: usize,
    games: &[Game],
    scope: TreeScope,
) -> Result<Vec<Opening>> {
    let mut grower = Grower {
        tablebase,
        scope,
        visits: visits_of(games),
        positions: Vec::new(),
        reached: HashSet::from([class_of(root)]),
    };
    grower.positions.push(grower.judge(root, None)?);
    let mut last_ply = 0..1;
    for _ in 0..plies {
        last_ply = grower.add_ply(last_ply)?;
        if last_ply.is_empty() {
            break;
        }
    }
    Ok(grower.positions)
}

struct Grower<'a> {
    tablebase: &'a Tablebase,
    scope: TreeScope,
    /// By class.
    visits: HashMap<Position, Vec<Visit>>,
    positions: Vec<Opening>,
    /// The classes that are in the tree.
    reached: HashSet<Position>,
}

impl Grower<'_> {
    /// Adds the children of the positions of one ply, and gives their places.
    fn add_ply(&mut self, parents: Range<usize>) -> Result<Range<usize>> {
        let first = self.positions.len();
        let mut arrivals = Vec::new();
        for parent in parents.clone() {
            let start = first + arrivals.len();
            if !self.positions[parent].follows_a_mistake() {
                self.find_children(parent, &mut arrivals)?;
            }
            self.positions[parent].children = start..first + arrivals.len();
            if first + arrivals.len() > MOST_POSITIONS {
                return Err(RequestProblem::TreeTooLarge { most_positions: MOST_POSITIONS }.into());
            }
        }

        let judge = |&arrival: &Arrival| {
            self.judge(self.positions[arrival.parent].position.play_unchecked(arrival.played), Some(arrival))
        };
        let judge_all = |batch: &[Arrival]| batch.iter().map(judge).collect::<Result<Vec<Opening>>>();
        let batches = parallel::try_map(arrivals.chunks(BATCH), judge_all)?;
        self.positions.extend(batches.into_iter().flatten());

        let (old, mut unsorted) = self.positions.split_at_mut(first);
        let mut families = Vec::new();
        for parent in &old[parents] {
            families.extend(
                unsorted.split_off_mut(..parent.children.len()).map(|children| (parent.value, children)),
            );
        }
        parallel::for_each(families, |(value, children)| put_in_order(value, children));
        Ok(first..self.positions.len())
    }

    /// Adds the moves to classes that are new, and notes those to classes that are not.
    fn find_children(&mut self, parent: usize, arrivals: &mut Vec<Arrival>) -> Result<()> {
        let Opening { position, value, .. } = self.positions[parent];
        let mut classes = Vec::new();
        for played in position.legal_moves() {
            let next = position.play_unchecked(played);
            let class = class_of(next);
            if classes.contains(&class)
                || self.scope == TreeScope::Played && !self.visits.contains_key(&class)
            {
                continue;
            }
            classes.push(class);
            if self.reached.insert(class) {
                arrivals.push(Arrival { parent, played, fault: None });
                continue;
            }
            let is_sound = match value {
                Value::Win => self.tablebase.value(&next)? == Value::Loss,
                Value::Draw => !self.positions[parent].losing.contains(&played),
                Value::Loss => true,
            };
            if is_sound {
                self.positions[parent].transpositions.push(played);
            }
        }
        Ok(())
    }

    fn judge(&self, position: Position, arrival: Option<Arrival>) -> Result<Opening> {
        let value = self.tablebase.value(&position)?;
        let fault = |arrival: Arrival| {
            let best = self.positions[arrival.parent].value;
            (-value < best).then(|| MoveFault::between(best, -value))
        };
        let mut opening = Opening {
            position,
            value,
            arrival: arrival.map(|arrival| Arrival { fault: fault(arrival), ..arrival }),
            losing: Vec::new(),
            children: 0..0,
            transpositions: Vec::new(),
            games: 0,
            slips: Vec::new(),
            sharpness: 0,
        };
        let mut safe = Vec::new();
        if value != Value::Loss {
            safe = self.tablebase.moves_worth(&position, Value::Draw).collect::<Result<_>>()?;
        }
        if value == Value::Draw && safe.len() < position.legal_moves_iter().count() {
            let traps = weigh_replies(position, |reply| Ok(!safe.contains(&reply)))?;
            opening.losing = traps.losing;
            opening.sharpness = traps.score as i64;
        } else {
            opening.losing =
                position.legal_moves().into_iter().filter(|played| !safe.contains(played)).collect();
        }
        self.count_games(&mut opening)?;
        Ok(opening)
    }

    fn count_games(&self, opening: &mut Opening) -> Result<()> {
        let position = opening.position;
        let Some(visits) = self.visits.get(&class_of(position)) else { return Ok(()) };
        opening.games = visits.len();
        let mut classes = Vec::new();
        for played in position.legal_moves() {
            let next = position.play_unchecked(played);
            let class = class_of(next);
            let went_there = visits.iter().filter(|visit| visit.next == Some(class));
            let games: Vec<usize> = went_there.map(|visit| visit.game).collect();
            if !games.is_empty() && !classes.contains(&class) && -self.tablebase.value(&next)? < opening.value
            {
                opening.slips.push(Slip { played, games });
            }
            classes.push(class);
        }
        opening.slips.sort_by_key(|slip| std::cmp::Reverse(slip.games.len()));
        Ok(())
    }
}

/// Sorts the children of a position with this value: sound moves before mistakes, and sharper first.
fn put_in_order(value: Value, children: &mut [Opening]) {
    children.sort_by_key(Opening::follows_a_mistake);
    let sound = children.partition_point(|child| !child.follows_a_mistake());
    let sound = &mut children[..sound];
    if let [first, _, ..] = sound
        && let Some(winner) = value.winner(!first.position.turn())
    {
        let nexts: Vec<Position> = sound.iter().map(|child| child.position).collect();
        for (child, score) in sound.iter_mut().zip(sharpness::scores(&nexts, winner, Effort::Quick)) {
            child.sharpness = score.into();
        }
    }
    sound.sort_by_key(|child| -child.sharpness);
}

/// Each game's first stay in each class.
fn visits_of(games: &[Game]) -> HashMap<Position, Vec<Visit>> {
    let mut visits: HashMap<Position, Vec<Visit>> = HashMap::new();
    for (game, played) in games.iter().enumerate() {
        let classes: Vec<Position> = played.positions().iter().copied().map(class_of).collect();
        for (ply, &class) in classes.iter().enumerate() {
            let visits = visits.entry(class).or_default();
            if visits.last().is_none_or(|last| last.game != game) {
                visits.push(Visit { game, next: classes.get(ply + 1).copied() });
            }
        }
    }
    visits
}
