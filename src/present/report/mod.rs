//! What many games say about their players.
//!
//! A *decision* is a turn on which some legal move would have given away a win or a draw, and
//! *accuracy* is the share of decisions with no mistake. A lost position holds no decision, so a
//! player who is lost early gains nothing by it.

mod plot;
mod text;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use crate::analysis::{Fault, MistakeKind, Phase, Review, ReviewedMove};
use crate::game::{Colour, Move, Value};
use crate::notation::printable;

/// The worst moments that are kept for a player.
const WORST: usize = 3;

/// The players' totals. It holds no game, so its size depends on the players alone.
#[derive(Default)]
pub struct Report {
    /// The games that have been added.
    games: usize,
    /// By name.
    players: HashMap<String, Player>,
}

#[derive(Clone, Default)]
struct Player {
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    /// In the order of [`Phase::ALL`].
    phases: [Decisions; 3],
    kinds: BTreeMap<MistakeKind, usize>,
    /// The worst first.
    worst: Vec<Moment>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Decisions {
    pub decisions: usize,
    pub mistakes: usize,
    /// `None` without decisions.
    pub accuracy: Option<f64>,
}

/// A mistake, with all that is needed to find it again.
#[derive(Clone, Serialize)]
pub struct Moment {
    /// From 1.
    game: usize,
    ply: usize,
    r#move: Move,
    mistake: Option<&'static str>,
    kind: Option<MistakeKind>,
    /// Before the move.
    position: String,
    best: Option<Move>,
    refutation: Vec<Move>,
    opponent: String,
    #[serde(skip)]
    severity: Severity,
    /// The move with its number and its mark.
    #[serde(skip)]
    marked: String,
}

/// The worst is the least: by what was given away, then one that decided its game, then the one that
/// was punished soonest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Severity {
    fault: Fault,
    did_not_decide: bool,
    plies_to_show: usize,
}

#[derive(Serialize)]
pub struct PlayerJson {
    pub name: String,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    #[serde(flatten)]
    pub overall: Decisions,
    /// Unfinished ones too.
    pub games: usize,
    phases: Vec<PhaseJson>,
    /// The commonest first.
    kinds: Vec<KindJson>,
    worst: Vec<Moment>,
}

#[derive(Serialize)]
struct PhaseJson {
    phase: Phase,
    #[serde(flatten)]
    decisions: Decisions,
}

#[derive(Serialize)]
struct KindJson {
    kind: MistakeKind,
    count: usize,
}

impl Report {
    /// Counts a game. A side without a name in the tags is called by its colour.
    pub fn add(&mut self, review: &Review) {
        self.add_as(self.games + 1, review);
    }

    /// As [`add`](Self::add), for a game with its own number, as where some could not be read.
    pub fn add_as(&mut self, number: usize, review: &Review) {
        self.games += 1;
        let name =
            |colour: Colour| review.record.player(colour).map_or_else(|| colour.to_string(), printable);
        for colour in Colour::BOTH {
            let player = self.players.entry(name(colour)).or_default();
            player.add_result(result_for(review, colour));
            let own = review.plies.iter().filter(|ply| ply.mover == colour && ply.is_decision);
            let deciding = review.deciding_mistake().map(|ply| ply.number);
            for ply in own {
                player.add_decision(ply);
                let Some(severity) = Severity::of(ply, deciding) else { continue };
                player.remember(severity, || Moment {
                    game: number,
                    ply: ply.number,
                    r#move: ply.played,
                    mistake: severity.fault.mistake_code(),
                    kind: ply.kind,
                    position: ply.position.to_string(),
                    best: ply.best,
                    refutation: ply.refutation().to_vec(),
                    opponent: name(!colour),
                    severity,
                    marked: review.marked(ply),
                });
            }
        }
    }

    /// Those with the most games first, and then by name.
    pub fn players(&self) -> Vec<PlayerJson> {
        let mut players: Vec<_> = self.players.keys().map(|name| self.player(name)).collect();
        players.sort_by(|one, other| other.games.cmp(&one.games).then_with(|| one.name.cmp(&other.name)));
        players
    }

    /// One player's totals, which are 0 if no game had that name.
    pub fn player(&self, name: &str) -> PlayerJson {
        let name = printable(name);
        let player = self.players.get(&name).cloned().unwrap_or_default();
        let total = |count: fn(&Decisions) -> usize| player.phases.iter().map(count).sum();
        let phases = Phase::ALL.into_iter().zip(player.phases);
        let mut kinds: Vec<_> = player.kinds.iter().map(|(&kind, &count)| KindJson { kind, count }).collect();
        kinds.sort_by_key(|kind| Reverse(kind.count));
        PlayerJson {
            name,
            wins: player.wins,
            draws: player.draws,
            losses: player.losses,
            overall: Decisions::new(total(|phase| phase.decisions), total(|phase| phase.mistakes)),
            games: player.games,
            phases: phases.map(|(phase, decisions)| PhaseJson { phase, decisions }).collect(),
            kinds,
            worst: player.worst,
        }
    }
}

impl Player {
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
        let phase = &mut self.phases[Phase::of(ply.position) as usize];
        *phase = Decisions::new(phase.decisions + 1, phase.mistakes + usize::from(ply.is_mistake()));
        if let Some(kind) = ply.kind {
            *self.kinds.entry(kind).or_default() += 1;
        }
    }

    /// Keeps a mistake if it is among the worst. Of equal ones, the earliest stays.
    fn remember(&mut self, severity: Severity, moment: impl FnOnce() -> Moment) {
        let place = self.worst.partition_point(|kept| kept.severity <= severity);
        if place < WORST {
            self.worst.insert(place, moment());
            self.worst.truncate(WORST);
        }
    }
}

impl Decisions {
    fn new(decisions: usize, mistakes: usize) -> Decisions {
        let accuracy = (decisions > 0).then(|| (decisions - mistakes) as f64 / decisions as f64);
        Decisions { decisions, mistakes, accuracy }
    }

    /// The accuracy, such as `93.5%`, or `-`.
    pub fn percentage(&self) -> String {
        self.accuracy.map_or("-".to_owned(), |share| format!("{:.1}%", 100.0 * share))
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
    let for_white = review.record.result().or(review.ending.and(review.last_value))?;
    Some(if colour == Colour::White { for_white } else { -for_white })
}

fn phase_name(phase: Phase) -> &'static str {
    match phase {
        Phase::Placing => "Placing",
        Phase::Sliding => "Sliding",
        Phase::Flying => "Flying",
    }
}
