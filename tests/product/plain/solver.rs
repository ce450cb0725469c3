//! Retrograde analysis, a table at a time.

use std::collections::BTreeMap;

use super::game::{End, Game, Side, State, Turn};
use super::table::Numbering;

/// What distances count up to: the next placement or removal, or the end of the game.
#[derive(Clone, Copy, PartialEq)]
pub enum Metric {
    Dtz,
    Dtm,
}

/// For the mover, with the distance in plies. DTZ means nothing where positions cannot repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(u16),
    Draw,
    Loss(u16),
}

impl Outcome {
    pub fn plies(self) -> Option<u16> {
        match self {
            Outcome::Win(plies) | Outcome::Loss(plies) => Some(plies),
            Outcome::Draw => None,
        }
    }

    /// The winner hurries and the loser stalls.
    fn merit(self) -> i32 {
        match self {
            Outcome::Win(plies) => 100_000 - i32::from(plies),
            Outcome::Draw => 0,
            Outcome::Loss(plies) => i32::from(plies) - 100_000,
        }
    }
}

/// The outcomes of the positions with the same counts.
struct Table {
    numbering: Numbering,
    outcomes: Vec<Outcome>,
}

/// By ply: the positions that are won in so many unless they are won sooner, and those that may be
/// lost in so many.
type Agenda = BTreeMap<u16, Candidates>;

#[derive(Default)]
struct Candidates {
    wins: Vec<State>,
    losses: Vec<State>,
}

pub struct Solver {
    pub game: Game,
    metric: Metric,
    /// By [`slot`].
    tables: Vec<Option<Box<Table>>>,
}

/// The same for all positions of a table.
fn slot(State { mover, opponent }: State) -> usize {
    let of_side = |side: Side| 13 * side.points.count_ones() as usize + usize::from(side.hand);
    13 * 13 * of_side(mover) + of_side(opponent)
}

impl Solver {
    pub fn new(game: Game, metric: Metric) -> Solver {
        Solver { game, metric, tables: (0..13usize.pow(4)).map(|_| None).collect() }
    }

    /// The outcome of a position whose table is solved, or what is known of it while it is being.
    pub fn outcome(&self, state: State) -> Outcome {
        if state.mover.men() < 3 {
            return Outcome::Loss(0);
        }
        if state.has_ban() {
            return self.outcome_under_ban(state);
        }
        let table = self.tables[slot(state)].as_ref().expect("tables are solved after their successors");
        table.outcomes[table.numbering.number(&self.game.board, state.mover.points, state.opponent.points)]
    }

    /// No position with a ban can come again, so it is simply the best of its turns.
    fn outcome_under_ban(&self, state: State) -> Outcome {
        let outcome = self.ended(state).or_else(|| self.best(state, |_| true)).unwrap();
        let limit = self.game.limit(state).filter(|_| self.game.can_repeat(state));
        if outcome.plies().zip(limit).is_some_and(|(plies, limit)| plies > limit) {
            Outcome::Draw
        } else {
            outcome
        }
    }

    /// One position of each class of symmetric ones in the table of this position.
    pub fn classes(&self, example: State) -> Vec<State> {
        let with_points = |[mover, opponent]: [u32; 2]| State {
            mover: Side { points: mover, ..example.mover },
            opponent: Side { points: opponent, ..example.opponent },
        };
        let table = self.tables[slot(example)].as_ref().unwrap();
        table.numbering.classes(&self.game.board).into_iter().map(with_points).collect()
    }

    /// Solves the table of this position. The tables with fewer pieces in hand, and those with as
    /// many but fewer on the board, must be solved already.
    pub fn solve(&mut self, example: State) {
        if self.tables[slot(example)].is_some() {
            return;
        }
        let turned = State { mover: example.opponent, opponent: example.mover };
        if self.game.can_repeat(example) {
            return self.solve_repeating(example, turned);
        }
        if example.mover.hand == 0 {
            // The mover slides while the opponent still places.
            self.solve(turned);
        }
        for state in self.add_table(example) {
            let outcome = self.ended(state).or_else(|| self.best(state, |_| true));
            self.set(state, outcome.unwrap());
        }
    }

    /// Starts from the ways out of the two tables, and goes back a ply at a time.
    fn solve_repeating(&mut self, example: State, turned: State) {
        let mut states = self.add_table(example);
        if slot(turned) != slot(example) {
            states.extend(self.add_table(turned));
        }
        let mut agenda = Agenda::new();
        for state in states {
            match self.ended(state).or_else(|| self.best(state, |turn| turn.resets_clock)) {
                Some(Outcome::Win(plies)) => agenda.entry(plies).or_default().wins.push(state),
                Some(Outcome::Loss(plies)) => agenda.entry(plies).or_default().losses.push(state),
                Some(Outcome::Draw) | None => {}
            }
        }
        let limit = self.game.limit(example).unwrap_or(u16::MAX);
        while let Some((ply, candidates)) = agenda.pop_first().filter(|&(ply, _)| ply <= limit) {
            for state in candidates.wins {
                if self.is_open(state) {
                    self.set(state, Outcome::Win(ply));
                    let before = self.game.before(state).filter(|&before| self.is_open(before));
                    agenda.entry(ply + 1).or_default().losses.extend(before);
                }
            }
            for state in candidates.losses {
                if self.is_open(state) && self.is_lost_within(state, ply) {
                    self.set(state, Outcome::Loss(ply));
                    let before = self.game.before(state).filter(|&before| self.is_open(before));
                    agenda.entry(ply + 1).or_default().wins.extend(before);
                }
            }
        }
    }

    /// Adds a table of draws, and gives its classes.
    fn add_table(&mut self, example: State) -> Vec<State> {
        let [mover, opponent] = [example.mover, example.opponent].map(|side| side.points.count_ones());
        let numbering = Numbering::new(&self.game.board, mover, opponent);
        let outcomes = vec![Outcome::Draw; numbering.end()];
        self.tables[slot(example)] = Some(Box::new(Table { numbering, outcomes }));
        self.classes(example)
    }

    fn set(&mut self, state: State, outcome: Outcome) {
        let table = self.tables[slot(state)].as_mut().unwrap();
        let number = table.numbering.number(&self.game.board, state.mover.points, state.opponent.points);
        table.outcomes[number] = outcome;
    }

    fn is_open(&self, state: State) -> bool {
        self.outcome(state) == Outcome::Draw
    }

    fn ended(&self, state: State) -> Option<Outcome> {
        self.game.end(state).map(|end| if end == End::Lost { Outcome::Loss(0) } else { Outcome::Draw })
    }

    fn is_lost_within(&self, state: State, ply: u16) -> bool {
        self.game.all_turns(state, |turn| matches!(self.worth(turn), Outcome::Loss(plies) if plies <= ply))
    }

    /// The best that the mover gets from the turns that `counts` takes, if there are any.
    fn best(&self, state: State, counts: impl Fn(Turn) -> bool) -> Option<Outcome> {
        let mut best: Option<Outcome> = None;
        self.game.all_turns(state, |turn| {
            if counts(turn) {
                let worth = self.worth(turn);
                best = best.filter(|best| best.merit() > worth.merit()).or(Some(worth));
            }
            best != Some(Outcome::Win(1))
        });
        best
    }

    /// What the mover gets from a turn.
    fn worth(&self, Turn { leads_to, resets_clock }: Turn) -> Outcome {
        // Where positions can repeat, the limit is kept by going back no further. Elsewhere the
        // clock stands at 1 after a slide, until the opponent places.
        if !resets_clock && !self.game.can_repeat(leads_to) && self.game.limit(leads_to) == Some(1) {
            return Outcome::Draw;
        }
        let with_this_ply = |plies| if resets_clock && self.metric == Metric::Dtz { 1 } else { plies + 1 };
        match self.outcome(leads_to) {
            Outcome::Win(plies) => Outcome::Loss(with_this_ply(plies)),
            Outcome::Draw => Outcome::Draw,
            Outcome::Loss(plies) => Outcome::Win(with_this_ply(plies)),
        }
    }
}
