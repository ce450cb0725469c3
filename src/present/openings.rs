//! The tree of openings as text, as JSON and as PGN.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use super::phrases::{counted, losing_replies, named_or_counted, spaced};
use crate::analysis::{MoveFault, Opening, OpeningTree, Slip};
use crate::game::{Colour, Move, Value};
use crate::notation::{ANNOTATOR, Record, move_number, printable, write_annotated};
use crate::present::write_json;

/// A tree, with the games that it counts.
pub struct Openings<'a> {
    pub tree: &'a OpeningTree,
    /// In the order in which the tree was given their games.
    pub records: &'a [Record],
}

#[derive(Serialize)]
struct OpeningJson<'a> {
    /// With those that lead to the root.
    moves: Vec<Move>,
    position: String,
    value: Value,
    losing_moves: &'a [Move],
    after_mistake: bool,
    transpositions: &'a [Move],
    #[serde(flatten)]
    played: Option<PlayedJson>,
}

#[derive(Serialize)]
struct PlayedJson {
    games: usize,
    mistakes_played: Vec<SlipJson>,
}

#[derive(Serialize)]
struct SlipJson {
    r#move: Move,
    games: usize,
    /// How often each named player made it.
    players: BTreeMap<String, usize>,
}

impl Openings<'_> {
    /// One position a line, so that the output need not all be in memory.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let rules = self.tree.lead_up.position().rules();
        write!(out, r#"{{"rules":{},"positions":["#, serde_json::Value::from(rules.to_string()))?;
        for (index, opening) in self.tree.depth_first().enumerate() {
            writeln!(out, "{}", if index > 0 { "," } else { "" })?;
            write_json(&mut *out, &self.json(opening))?;
        }
        writeln!(out, "\n]}}")
    }

    /// One position a line, indented by its depth.
    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let root = &self.tree.positions[0];
        writeln!(out, "Rules: {}. The sharpest tries come first.\n", root.position.rules())?;
        let lead_up = self.tree.lead_up.moves();
        let start =
            if lead_up.is_empty() { "Start".to_owned() } else { format!("After {}", spaced(lead_up)) };
        writeln!(out, "{start}  {}", self.remark(root))?;
        for opening in self.tree.depth_first().skip(1) {
            let depth = self.tree.line_to(opening).len();
            let played = self.numbered(opening, depth);
            writeln!(out, "{:indent$}{played}  {}", "", self.remark(opening), indent = 2 * depth)?;
        }
        Ok(())
    }

    /// One game: the sharpest line, with all others as its variations.
    pub fn pgn(&self) -> String {
        let mut game = self.tree.lead_up.clone();
        let mut notes = vec![String::new(); game.moves().len()];
        let mut opening = &self.tree.positions[0];
        notes.push(self.comment(opening));
        while let [main, others @ ..] = self.tree.children(opening)
            && let Some(arrival) = main.arrival
            && game.play_past_draws(arrival.played).is_ok()
        {
            let depth = game.moves().len() - self.tree.lead_up.moves().len();
            let glyph = arrival.fault.map_or("", MoveFault::glyph);
            notes.push(format!("{glyph} {}{}", self.comment(main), self.variations(others, depth)));
            opening = main;
        }
        write_annotated(&game, &[("Event", "Openings"), ("Result", "*")], |plies| notes[plies].clone())
    }

    fn variations(&self, openings: &[Opening], depth: usize) -> String {
        let variation =
            |opening| format!(" ({}{})", self.annotated(opening, depth), self.below(opening, depth));
        openings.iter().map(variation).collect()
    }

    /// The lines that go on from a position of a variation.
    fn below(&self, opening: &Opening, depth: usize) -> String {
        let [main, others @ ..] = self.tree.children(opening) else { return String::new() };
        let depth = depth + 1;
        format!(
            " {}{}{}",
            self.annotated(main, depth),
            self.variations(others, depth),
            self.below(main, depth)
        )
    }

    fn annotated(&self, opening: &Opening, depth: usize) -> String {
        format!("{} {}", self.numbered(opening, depth), self.comment(opening))
    }

    fn comment(&self, opening: &Opening) -> String {
        format!("{{{ANNOTATOR} {}}}", self.remark(opening).replace(['{', '}'], ""))
    }

    /// The move that leads to a position, `depth` plies from the root, with its number and its mark.
    fn numbered(&self, opening: &Opening, depth: usize) -> String {
        let Some(arrival) = opening.arrival else { return String::new() };
        let number = move_number(&self.tree.lead_up, self.tree.lead_up.moves().len() + depth);
        let mark = arrival.fault.map_or("", MoveFault::mark);
        format!("{number} {}{mark}", arrival.played)
    }

    /// Such as "draw; 2 of 21 replies lose: a1 and g1".
    fn remark(&self, opening: &Opening) -> String {
        let mover = opening.position.turn();
        let mut parts = vec![match opening.value {
            Value::Draw => "draw".to_owned(),
            Value::Win => format!("{mover} wins"),
            Value::Loss => format!("{} wins", !mover),
        }];
        if opening.value == Value::Draw && !opening.losing.is_empty() {
            let mut safe = opening.position.legal_moves();
            safe.retain(|played| !opening.losing.contains(played));
            parts.push(losing_replies(&opening.losing, &safe));
        }
        if !opening.transpositions.is_empty() {
            parts.push(format!("listed elsewhere: {}", named_or_counted(&opening.transpositions, "more")));
        }
        if opening.games > 0 {
            parts.push(format!("played in {}", counted(opening.games, "game", "games")));
        }
        for slip in &opening.slips {
            let slip = self.slip(slip, mover);
            let names: Vec<&String> = slip.players.keys().collect();
            let by = if names.is_empty() {
                String::new()
            } else {
                format!(" by {}", named_or_counted(&names, "others"))
            };
            parts.push(format!(
                "{} gave it away in {}{by}",
                slip.r#move,
                counted(slip.games, "game", "games")
            ));
        }
        parts.join("; ")
    }

    fn json<'a>(&self, opening: &'a Opening) -> OpeningJson<'a> {
        let slips = opening.slips.iter().map(|slip| self.slip(slip, opening.position.turn()));
        OpeningJson {
            moves: [self.tree.lead_up.moves(), &self.tree.line_to(opening)].concat(),
            position: opening.position.to_string(),
            value: opening.value,
            losing_moves: &opening.losing,
            after_mistake: opening.follows_a_mistake(),
            transpositions: &opening.transpositions,
            played: (!self.records.is_empty())
                .then(|| PlayedJson { games: opening.games, mistakes_played: slips.collect() }),
        }
    }

    fn slip(&self, slip: &Slip, mover: Colour) -> SlipJson {
        let mut players = BTreeMap::new();
        for name in slip.games.iter().filter_map(|&game| self.records[game].player(mover)) {
            *players.entry(printable(name)).or_default() += 1;
        }
        SlipJson { r#move: slip.played, games: slip.games.len(), players }
    }
}
