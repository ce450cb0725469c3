//! What many games say about their players.
//!
//! A *decision* is a turn on which some legal move would have given away a win or a draw, and
//! *accuracy* is the share of decisions with no mistake. A lost position holds no decision, so a
//! player who is lost early gains nothing by it.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;

use super::{MistakeKind, MoveFault, Phase, Review, ReviewedMove, Unsolved};
use crate::game::{Colour, Move, Value};
use crate::notation::{move_number, printable};

/// The worst moments that are kept for a player.
const WORST: usize = 3;

/// The players' totals. It holds no game, so its size depends on the players alone.
#[derive(Default)]
pub struct PlayersReport {
    pub games: usize,
    /// The games under a rule that we lack.
    pub games_without_rules: usize,
    pub unsolved: Unsolved,
    /// By name.
    players: HashMap<String, PlayerTotals>,
}

#[derive(Clone, Serialize)]
pub struct PlayerTotals {
    pub name: String,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    #[serde(flatten)]
    pub overall: Decisions,
    /// Unfinished ones too.
    pub games: usize,
    /// The player's plies that could not be judged, and so count for nothing here.
    pub unjudged: usize,
    /// In the order of [`Phase::ALL`].
    pub phases: [PhaseTotals; 3],
    /// The commonest first.
    pub kinds: Vec<KindTotal>,
    /// The worst first.
    pub worst: Vec<WorstMoment>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Decisions {
    pub decisions: usize,
    pub mistakes: usize,
    /// `None` without decisions.
    pub accuracy: Option<f64>,
}

#[derive(Clone, Serialize)]
pub struct PhaseTotals {
    phase: Phase,
    #[serde(flatten)]
    pub decisions: Decisions,
}

#[derive(Clone, Serialize)]
pub struct KindTotal {
    pub kind: MistakeKind,
    pub count: usize,
}

/// A mistake, with all that is needed to find it again.
#[derive(Clone, Serialize)]
pub struct WorstMoment {
    /// From 1.
    pub game: usize,
    ply: usize,
    pub r#move: Move,
    pub mistake: MoveFault,
    pub kind: Option<MistakeKind>,
    /// Before the move.
    position: String,
    pub best: Option<Move>,
    refutation: Vec<Move>,
    pub opponent: String,
    /// Such as `12...`.
    #[serde(skip)]
    pub move_number: String,
    #[serde(skip)]
    severity: Severity,
}

/// The worst is the least: by what was given away, then one that decided its game, then the one that
/// was punished soonest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Severity {
    fault: MoveFault,
    did_not_decide: bool,
    plies_to_show: usize,
}

impl PlayersReport {
    /// Counts the game with this number. A side without a name in the tags is called by its colour.
    pub fn add(&mut self, number: usize, review: &Review) {
        self.games += 1;
        self.games_without_rules += usize::from(!review.record.lacked().is_empty());
        self.unsolved.extend(review.missing.clone());
        let name =
            |colour: Colour| review.record.player(colour).map_or_else(|| colour.to_string(), printable);
        let deciding = review.deciding_mistake().map(|ply| ply.number);
        for colour in Colour::BOTH {
            let player = self.players.entry(name(colour)).or_insert_with_key(|name| PlayerTotals::new(name));
            player.add_result(result_for(review, colour));
            let own = review.plies.iter().filter(|ply| ply.mover == colour);
            player.unjudged += own.clone().filter(|ply| !ply.is_judged).count();
            for ply in own.filter(|ply| ply.is_decision) {
                player.add_decision(ply);
                let Some(severity) = Severity::of(ply, deciding) else { continue };
                player.remember(severity, || WorstMoment {
                    game: number,
                    ply: ply.number,
                    r#move: ply.played,
                    mistake: severity.fault,
                    kind: ply.kind,
                    position: ply.position.to_string(),
                    best: ply.best,
                    refutation: ply.refutation().to_vec(),
                    opponent: name(!colour),
                    move_number: move_number(&review.record.game, ply.number),
                    severity,
                });
            }
        }
    }

    /// Those with the most games first, and then by name.
    pub fn players(&self) -> Vec<PlayerTotals> {
        let mut players: Vec<_> = self.players.values().cloned().collect();
        players.sort_by(|one, other| other.games.cmp(&one.games).then_with(|| one.name.cmp(&other.name)));
        players
    }

    /// One player's totals, which are 0 if no game had that name.
    pub fn player(&self, name: &str) -> PlayerTotals {
        let name = printable(name);
        self.players.get(&name).cloned().unwrap_or_else(|| PlayerTotals::new(&name))
    }
}

impl PlayerTotals {
    fn new(name: &str) -> PlayerTotals {
        PlayerTotals {
            name: name.to_owned(),
            wins: 0,
            draws: 0,
            losses: 0,
            overall: Decisions::default(),
            games: 0,
            unjudged: 0,
            phases: Phase::ALL.map(|phase| PhaseTotals { phase, decisions: Decisions::default() }),
            kinds: Vec::new(),
            worst: Vec::new(),
        }
    }

    fn add_result(&mut self, result: Option<Value>) {
        self.games += 1;
        match result {
            Some(Value::Win) => self.wins += 1,
            Some(Value::Draw) => self.draws += 1,
            Some(Value::Loss) => self.losses += 1,
            None => {}
        }
    }

    fn add_decision(&mut self, ply: &ReviewedMove) {
        self.overall.add(ply);
        self.phases[Phase::of(ply.position) as usize].decisions.add(ply);
        let Some(kind) = ply.kind else { return };
        match self.kinds.iter_mut().find(|total| total.kind == kind) {
            Some(total) => total.count += 1,
            None => self.kinds.push(KindTotal { kind, count: 1 }),
        }
        self.kinds.sort_by_key(|total| (Reverse(total.count), total.kind));
    }

    /// Keeps a mistake if it is among the worst. Of equal ones, the earliest stays.
    fn remember(&mut self, severity: Severity, moment: impl FnOnce() -> WorstMoment) {
        let place = self.worst.partition_point(|kept| kept.severity <= severity);
        if place < WORST {
            self.worst.insert(place, moment());
            self.worst.truncate(WORST);
        }
    }
}

impl Decisions {
    fn add(&mut self, ply: &ReviewedMove) {
        self.decisions += 1;
        self.mistakes += usize::from(ply.is_mistake());
        self.accuracy = Some((self.decisions - self.mistakes) as f64 / self.decisions as f64);
    }
}

impl Severity {
    /// `None` unless the ply is a mistake.
    fn of(ply: &ReviewedMove, deciding: Option<usize>) -> Option<Severity> {
        let refutation = ply.refutation.as_ref()?;
        let is_visible = refutation.shows.is_some() || refutation.moves.is_empty();
        Some(Severity {
            fault: ply.fault?,
            did_not_decide: deciding != Some(ply.number),
            plies_to_show: if is_visible { refutation.moves.len() } else { usize::MAX },
        })
    }
}

/// The record's word counts before the board's, since players resign and agree on draws.
fn result_for(review: &Review, colour: Colour) -> Option<Value> {
    let result = review.record.result().or(review.ending.and(review.last_value))?;
    Some(result.for_white(colour))
}
