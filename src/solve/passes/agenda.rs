//! The exits that are yet to come due, while distances to mate are solved.
//!
//! A dense pass finds the due exits by comparing every open position's score. A sparse pass needs them
//! listed, which is done for each unit as soon as few are left.

use super::cycle::Side;
use super::front::Goal;
use crate::kernels::{Kernel, Lanes, Simd, dispatch};
use crate::parallel;
use crate::tiles::{Block, Layout, Place, Scratch, Strip, Unit, score};

/// A unit's exits are listed once at most this many bits wait for one, for each of its strips. Settling
/// them singly then costs about as much as the dense passes that it saves.
const FEW_WAITING_BITS: usize = 8;

/// A side's agendas, by unit. The two goals are kept apart, since the stronger side has few losses
/// however many wins are open, and the weaker side few wins.
pub struct Agendas {
    wins: Vec<Option<Agenda>>,
    losses: Vec<Option<Agenda>>,
}

/// The open positions of a unit, by the ply at which their best exit is due.
type Agenda = Vec<Vec<Place<'static>>>;

impl Agendas {
    /// With no unit listed.
    pub fn new(layout: &Layout) -> Agendas {
        Agendas { wins: vec![None; layout.units.len()], losses: vec![None; layout.units.len()] }
    }

    /// The positions whose exit is due at this ply, by unit. `None` where too many are waiting to list them.
    pub fn take_due(&mut self, kernel: Kernel, side: &Side, ply: u16) -> Vec<Option<Vec<Place<'static>>>> {
        let agendas = if Goal::usual_at(ply) == Goal::Win { &mut self.wins } else { &mut self.losses };
        let exits = ExitsToCome { kernel, side, from_ply: ply };
        let by_unit = agendas.iter_mut().zip(&Layout::of(side.table).units);
        parallel::for_each(by_unit.filter(|(agenda, _)| agenda.is_none()), |(agenda, unit)| {
            *agenda = exits.are_few(unit).then(|| exits.list(unit));
        });
        let take =
            |agenda: &mut Agenda| agenda.get_mut(usize::from(ply)).map(std::mem::take).unwrap_or_default();
        agendas.iter_mut().map(|agenda| agenda.as_mut().map(take)).collect()
    }

    /// Whether no exit is left.
    pub fn are_done(&self) -> bool {
        let is_done = |agenda: &Agenda| agenda.iter().all(Vec::is_empty);
        self.wins.iter().chain(&self.losses).all(|agenda| agenda.as_ref().is_some_and(is_done))
    }
}

/// The exits of a side that reach the goal of a ply, then or later.
struct ExitsToCome<'a> {
    kernel: Kernel,
    side: &'a Side,
    from_ply: u16,
}

impl ExitsToCome<'_> {
    fn are_few(&self, unit: &Unit) -> bool {
        let mut left = FEW_WAITING_BITS * unit.strips.len();
        for block in Layout::of(self.side.table).blocks_of(unit) {
            let Some(still_left) = left.checked_sub(self.kernel.count(&self.candidates(block))) else {
                return false;
            };
            left = still_left;
        }
        true
    }

    fn list(&self, unit: &Unit) -> Agenda {
        let scores = &self.side.mates().scores;
        let mut agenda = Agenda::new();
        for block in scores.layout.blocks_of(unit) {
            let mut waiting = self.candidates(block);
            dispatch!(self.kernel, simd => keep_exits_to_come(simd, scores.block(block), self.from_ply, &mut waiting));
            for spot in self.kernel.list(block, &waiting) {
                let place = Place { block, spot };
                let ply = usize::from(score::plies_to_mate(scores.get(place)).expect("the exit is no draw"));
                agenda.resize(agenda.len().max(ply + 1), Vec::new());
                agenda[ply].push(place);
            }
        }
        agenda
    }

    /// The open positions of a block, less those that the top bit of their score rules out.
    fn candidates(&self, block: &Block) -> Scratch {
        let mates = self.side.mates();
        if Goal::usual_at(self.from_ply) == Goal::Loss {
            return Scratch::copy_of(self.side.may_lose.block(block));
        }
        let exit_does_not_win = &mates.scores.block(block)[(score::BITS - 1) * block.shape.strips()..];
        let mut candidates = Scratch::unwritten(block.shape.strips());
        self.kernel.difference(mates.may_win.block(block), exit_does_not_win, &mut candidates);
        candidates
    }
}

/// Keeps those `open` positions of a block whose exit reaches the goal of `from_ply`, then or later.
/// A win's exit may well lose, and a loss's exit may lose too soon to matter.
#[inline(always)]
fn keep_exits_to_come<S: Simd>(simd: S, scores: &[Strip], from_ply: u16, open: &mut [Strip]) {
    let now = score::of_mate_in(from_ply);
    let (above, at_most) = match Goal::usual_at(from_ply) {
        Goal::Win => (now - 1, score::DRAW - 1),
        Goal::Loss => (score::DRAW, now),
    };
    let above = Lanes::number(simd, above);
    let at_most = Lanes::number(simd, at_most);
    for (at, open) in open.iter_mut().enumerate() {
        let positions = Lanes::load(simd, open);
        if positions.occupied() != 0 {
            let held = Lanes::load_scores(simd, scores, at);
            *open = (positions & Lanes::greater(&held, &above) & !Lanes::greater(&held, &at_most)).strip();
        }
    }
}
