//! The reply of `/api/game`: all that the rules say about a game, which takes no tables.

use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use super::Refusal;
use super::parameters::Parameters;
use super::rules::{BothSides, RulesJson};
use crate::game::{Action, Turn, board};
use crate::present::words::Note;
use crate::probe::Tablebases;
use crate::{Colour, Ending, Game, Move, Point, Position, Rules, present};

/// Three points in a row.
type MillLine = [Point; 3];

pub const PARAMETERS: &[&str] = &["position", "moves", "notation", "white", "black", "date", "resigned"];

pub fn answer(_: &Tablebases, rules: Rules, parameters: &Parameters) -> Result<GameJson, Refusal> {
    let tags = PgnTags {
        white: parameters.text("white"),
        black: parameters.text("black"),
        date: parameters.text("date"),
        resigned: parameters.colour("resigned")?,
    };
    Ok(GameJson::new(&parameters.turn(rules)?, &tags))
}

/// What a game's PGN says that its moves do not.
#[derive(Default)]
pub struct PgnTags<'a> {
    pub white: Option<&'a str>,
    pub black: Option<&'a str>,
    pub date: Option<&'a str>,
    pub resigned: Option<Colour>,
}

impl PgnTags<'_> {
    fn pgn_of(&self, game: &Game) -> String {
        let given = [("White", self.white), ("Black", self.black), ("Date", self.date)];
        let mut tags: Vec<_> = given.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
        match self.resigned {
            Some(Colour::White) => tags.extend([("Result", "0-1"), ("Termination", "White resigned")]),
            Some(Colour::Black) => tags.extend([("Result", "1-0"), ("Termination", "Black resigned")]),
            None => {}
        }
        game.to_pgn(&tags)
    }
}

#[derive(Serialize)]
pub struct GameJson {
    rules: RulesJson,
    lines: Vec<MillLine>,
    start: String,
    history: Vec<Move>,
    position: String,
    turn: Colour,
    phase: TurnPhase,
    /// Whether the rules let the mover slide or fly, which some do while placing.
    may_move: bool,
    flies: bool,
    pieces: Map<String, Json>,
    in_hand: BothSides,
    mills: Vec<MillLine>,
    /// The step that each side may not make on its next turn, if it has one.
    bans: Vec<Move>,
    removals_owed: u8,
    clock: u16,
    /// The limit in force, which may be the endgame's.
    limit: Option<u16>,
    occurrences: Vec<usize>,
    ending: Option<Note>,
    winner: Option<Colour>,
    legal_moves: Vec<LegalMove>,
    pgn: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum TurnPhase {
    Placing,
    Sliding,
    Flying,
    Removing,
}

#[derive(Serialize)]
struct LegalMove {
    r#move: Action,
    /// The mills that its step closes.
    closes: Vec<MillLine>,
    /// The same move with its removals in each other order that is legal.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    other_orders: Vec<Move>,
}

impl GameJson {
    pub fn new(turn: &Turn, tags: &PgnTags) -> GameJson {
        let rules = turn.rules();
        let mover = turn.mover();
        let ending = turn.ending();
        let lines = mill_lines(rules);
        // The whole turns so far. A board that was set up owing a removal has none.
        let lead_up = turn.game();
        let history = lead_up.map_or(Vec::new(), |game| game.moves().to_vec());
        // While a removal is owed, the last position of those is no longer the board.
        let game = lead_up.filter(|_| turn.pending().is_none());
        let position = game.map(Game::position);
        let piece = |point: Point| Some((point.to_string(), json!(turn.at(point)?)));
        GameJson {
            rules: rules.into(),
            start: lead_up.map_or_else(|| turn.to_string(), |game| game.positions()[0].to_string()),
            position: turn.to_string(),
            turn: mover,
            phase: phase_of(position),
            may_move: position.is_some_and(|position| position.may_move()),
            flies: position.is_some_and(flies),
            pieces: Point::all().filter_map(piece).collect(),
            in_hand: BothSides::from_fn(|colour| turn.in_hand(colour)),
            mills: lines.iter().copied().filter(|line| is_mill(line, |point| turn.at(point))).collect(),
            bans: turn.banned_steps(),
            removals_owed: turn.pending().map_or(0, |pending| pending.owed()),
            clock: turn.clock(),
            limit: position.map_or(rules.limit(), |position| position.limit()),
            occurrences: game.map_or(vec![history.len()], occurrences),
            ending: ending.map(|ending| present::explain(ending, mover)),
            winner: ending.and_then(|ending| ending.winner(mover)),
            legal_moves: legal_moves(turn, &lines),
            pgn: game.map(|game| tags.pgn_of(game)),
            history,
            lines,
        }
    }
}

/// Each in reading order. They are also the board's paths.
fn mill_lines(rules: Rules) -> Vec<MillLine> {
    let after = |point: Point| Point::all().skip(point.index() + 1);
    let triples = Point::all().flat_map(|a| after(a).flat_map(move |b| after(b).map(move |c| [a, b, c])));
    triples.filter(|line| board::in_mills(line.map(Point::mask).iter().sum(), rules.spokes()) != 0).collect()
}

/// The plies after which the game's position has stood, earliest first.
fn occurrences(game: &Game) -> Vec<usize> {
    let mut plies: Vec<usize> = game.occurrences(game.position()).collect();
    plies.reverse();
    plies
}

fn phase_of(position: Option<Position>) -> TurnPhase {
    match position {
        None => TurnPhase::Removing,
        Some(position) if position.is_placing() => TurnPhase::Placing,
        Some(position) if flies(position) => TurnPhase::Flying,
        Some(_) => TurnPhase::Sliding,
    }
}

/// Two pieces are few enough to fly, but they have lost.
fn flies(position: Position) -> bool {
    position.flies() && position.ending() != Some(Ending::TwoPieces)
}

fn legal_moves(turn: &Turn, lines: &[MillLine]) -> Vec<LegalMove> {
    match turn {
        Turn::Step(game) if game.ending().is_some() => Vec::new(),
        Turn::Step(game) => {
            let position = game.position();
            let described = |played| LegalMove {
                r#move: Action::Move(played),
                closes: closed_by(played, position, lines),
                other_orders: other_orders(played, position),
            };
            position.legal_moves().into_iter().map(described).collect()
        }
        Turn::Removal { pending, .. } => {
            let described = |point| LegalMove {
                r#move: Action::Removal(point),
                closes: Vec::new(),
                other_orders: Vec::new(),
            };
            pending.removable().into_iter().map(described).collect()
        }
    }
}

/// Protection is worked out afresh before each removal, so only some orders are legal.
fn other_orders(played: Move, before: Position) -> Vec<Move> {
    let with_one_more = |begun: Move| played.removals().map(move |point| begun.removing(point));
    let mut orders = vec![played.without_removals()];
    for _ in played.removals() {
        orders = orders.into_iter().flat_map(with_one_more).collect();
    }
    orders.retain(|order| !order.removals().eq(played.removals()) && before.check_move(*order).is_ok());
    orders
}

fn closed_by(played: Move, before: Position, lines: &[MillLine]) -> Vec<MillLine> {
    let after = before.play_unchecked(played);
    let through_the_piece = lines.iter().copied().filter(|line| line.contains(&played.to()));
    through_the_piece.filter(|line| is_mill(line, |point| after.at(point))).collect()
}

fn is_mill(line: &MillLine, at: impl Fn(Point) -> Option<Colour>) -> bool {
    let [first, second, third] = line.map(at);
    first.is_some() && first == second && second == third
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn diagonals_add_four_lines_to_the_sixteen() {
        let plain = mill_lines(Rules::TRILHA);
        let twelve = mill_lines(Rules::TWELVE);
        let added: Vec<_> = twelve.iter().filter(|line| !plain.contains(line)).collect();
        assert_eq!(plain.len(), 16);
        assert_eq!(format!("{added:?}"), "[[a7, b6, c5], [g7, f6, e5], [c3, b2, a1], [e3, f2, g1]]");
    }
}
