//! The reply of `/api/game`: all that the rules say about a game, which takes no tables.

use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::rules::Described;
use crate::game::outline;
use crate::notation;
use crate::reply::words::Note;
use crate::game::{Action, Turn};
use crate::reply;
use crate::{Colour, Game, Point, Result, Rules, Value};

type Line = [String; 3];

#[derive(Serialize)]
pub struct GameJson {
    rules: Described,
    lines: Vec<Line>,
    start: String,
    history: Vec<String>,
    position: String,
    turn: &'static str,
    phase: &'static str,
    pieces: Map<String, Json>,
    in_hand: InHand,
    mills: Vec<Line>,
    clock: u16,
    occurrences: Vec<usize>,
    ending: Option<Note>,
    winner: Option<&'static str>,
    legal_moves: Vec<LegalMove>,
    pgn: Option<String>,
}

#[derive(Serialize)]
struct InHand {
    white: u8,
    black: u8,
}

#[derive(Serialize)]
struct LegalMove {
    r#move: String,
    /// The mills that its step closes.
    closes: Vec<Line>,
}

pub fn describe(question: &Turn, rules: Rules) -> Result<GameJson> {
    let (turn, lines) = (question.mover(), outline::lines(rules));
    let game = match question {
        Turn::Step(game) => Some(game),
        Turn::Removal { .. } => None,
    };
    let ending = game.and_then(Game::ending);
    let piece = |point: Point| Some((point.to_string(), name(question.at(point)?).into()));
    Ok(GameJson {
        rules: rules.into(),
        lines: spelt(lines.iter()),
        start: game.map_or_else(|| question.to_string(), |game| game.positions()[0].to_string()),
        history: game.map_or(&[][..], Game::moves).iter().map(ToString::to_string).collect(),
        position: question.to_string(),
        turn: name(turn),
        phase: match game {
            None => "removing",
            Some(_) if question.in_hand(Colour::White) + question.in_hand(Colour::Black) > 0 => "placing",
            Some(game) if outline::flies(&game.position()) => "flying",
            Some(_) => "sliding",
        },
        pieces: Point::all().filter_map(piece).collect(),
        in_hand: InHand { white: question.in_hand(Colour::White), black: question.in_hand(Colour::Black) },
        mills: spelt(lines.iter().filter(|line| is_mill(line, |point| question.at(point)))),
        clock: question.clock(),
        occurrences: game.map_or(vec![0], outline::occurrences),
        ending: ending.map(|ending| reply::explain(ending, turn)),
        winner: ending.filter(|ending| ending.value() == Value::Loss).map(|_| name(!turn)),
        legal_moves: if ending.is_some() { Vec::new() } else { legal_moves(question, &lines)? },
        pgn: game.map(|game| notation::write_pgn(game, &[])),
    })
}

fn legal_moves(question: &Turn, lines: &[[Point; 3]]) -> Result<Vec<LegalMove>> {
    match question {
        Turn::Step(game) => {
            let position = game.position();
            let described = position.legal_moves().into_iter().map(|played| {
                let next = position.play(played)?;
                let through = lines.iter().filter(|line| line.contains(&played.to));
                let closes = spelt(through.filter(|line| is_mill(line, |point| next.at(point))));
                Ok(LegalMove { r#move: played.to_string(), closes })
            });
            described.collect()
        }
        Turn::Removal { pending, .. } => {
            let removal =
                |(point, _)| LegalMove { r#move: Action::Removal(point).to_string(), closes: Vec::new() };
            Ok(pending.choices().into_iter().map(removal).collect())
        }
    }
}

fn is_mill(line: &[Point; 3], at: impl Fn(Point) -> Option<Colour>) -> bool {
    let [first, second, third] = line.map(at);
    first.is_some() && first == second && second == third
}

fn spelt<'a>(lines: impl Iterator<Item = &'a [Point; 3]>) -> Vec<Line> {
    lines.map(|line| line.map(|point| point.to_string())).collect()
}

fn name(colour: Colour) -> &'static str {
    if colour == Colour::White { "white" } else { "black" }
}
