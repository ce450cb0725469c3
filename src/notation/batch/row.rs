//! A position by named fields, as a row of a table and an object of JSON both give it.
//!
//! Every field that bears on the answer is used, or is checked against those that are.

use std::borrow::Cow;
use std::str::FromStr;

use crate::game::{Colour, Rules, Turn};
use crate::notation::position::{
    Field, PositionProblem, is_meant_as_position, read_colour, read_count, read_position,
};
use crate::notation::problem::TextProblem;
use crate::notation::record::{Notation, after_moves, check_variant};
use crate::notation::text::{ascii_twin, plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Position,
    Fen,
    Board,
    Turn,
    WhiteInHand,
    BlackInHand,
    Clock,
    Moves,
    Rules,
    Value,
}

/// Each column's own name comes before its others.
const NAMES: [(&str, Heading); 12] = [
    ("position", Heading::Position),
    ("fen", Heading::Fen),
    ("board", Heading::Board),
    ("turn", Heading::Turn),
    ("white_in_hand", Heading::WhiteInHand),
    ("black_in_hand", Heading::BlackInHand),
    ("clock", Heading::Clock),
    ("moves", Heading::Moves),
    ("rules", Heading::Rules),
    ("value", Heading::Value),
    ("history", Heading::Moves),
    ("variant", Heading::Rules),
];

/// The columns of a position in parts, besides the clock.
pub const PARTS: [Heading; 4] = [Heading::Board, Heading::Turn, Heading::WhiteInHand, Heading::BlackInHand];

impl Heading {
    /// Only the letters and digits of a name count, in any case.
    pub fn named(name: &str) -> Option<Heading> {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            let letters = name.chars().map(ascii_twin).filter(|letter| letter.is_alphanumeric());
            letters.map(|letter| letter.to_ascii_lowercase())
        }
        let exact = NAMES.iter().find(|(known, _)| *known == name);
        let found = exact.or_else(|| NAMES.iter().find(|(known, _)| letters(known).eq(letters(name))));
        found.map(|&(_, column)| column)
    }

    fn name(self) -> &'static str {
        NAMES[self as usize].0
    }
}

/// The text in each column, if it is not empty.
#[derive(Default)]
pub struct NamedCells<'a>([Option<Cow<'a, str>>; Heading::Value as usize + 1]);

impl<'a> NamedCells<'a> {
    /// Fails if the column has come before, with other text.
    pub fn set(&mut self, column: Heading, text: Cow<'a, str>) -> Result<(), TextProblem> {
        match &self.0[column as usize] {
            _ if text.is_empty() => {}
            None => self.0[column as usize] = Some(text),
            Some(earlier) if *earlier != text && column != Heading::Value => {
                return Err(contradiction(column));
            }
            Some(_) => {}
        }
        Ok(())
    }

    /// The position, after the moves.
    pub fn read(&self, rules: Rules, notation: Notation) -> Result<Turn, TextProblem> {
        // The rules in one of our answers are those of its value, and it may be asked again under others.
        if let (Some(stated), None) = (self.get(Heading::Rules), self.get(Heading::Value))
            && stated != rules.to_string()
        {
            check_variant(stated, rules)?;
        }
        after_moves(self.position(rules)?, self.get(Heading::Moves).unwrap_or_default(), notation)
    }

    fn position(&self, rules: Rules) -> Result<Turn, TextProblem> {
        let mut wholes = [Heading::Position, Heading::Fen]
            .into_iter()
            .filter_map(|column| Some((column, self.get(column)?)));
        let turn = match self.joined_parts() {
            Ok(parts) => read_position(&parts, rules)?,
            Err(lack) => self.read_whole(wholes.next().ok_or(lack)?.1, rules)?,
        };
        for (column, text) in wholes.filter(|(_, text)| is_meant_as_position(text)) {
            if self.read_whole(text, rules)? != turn {
                return Err(contradiction(column));
            }
        }
        Ok(turn)
    }

    /// The parts as a position in our own form.
    fn joined_parts(&self) -> Result<String, TextProblem> {
        let empty = |column: Heading| TextProblem::EmptyCell { column: column.name() };
        let board = self.get(Heading::Board).ok_or(empty(Heading::Position))?;
        // With a capital for its turn, the line could be NMM_LLM's.
        let turn = self.get(Heading::Turn).ok_or(empty(Heading::Turn))?.to_ascii_lowercase();
        let white = self.in_hand(Colour::White)?.ok_or(empty(Heading::WhiteInHand))?;
        let black = self.in_hand(Colour::Black)?.ok_or(empty(Heading::BlackInHand))?;
        let clock = self.clock()?.unwrap_or(0);
        Ok(format!("{board} {turn} {white} {black} {clock}"))
    }

    /// A position in one cell, with the row's clock if it has none of its own.
    fn read_whole(&self, text: &str, rules: Rules) -> Result<Turn, TextProblem> {
        let mut turn = read_position(text, rules)?;
        if let Some(clock) = self.clock()?.filter(|&clock| clock != turn.clock()) {
            turn = match turn {
                Turn::Step(game) if game.position().clock() == 0 => game.position().with_clock(clock)?.into(),
                _ => return Err(contradiction(Heading::Clock)),
            };
        }
        // A column "turn" may hold a move's number instead.
        if self.get(Heading::Turn).is_some_and(|stated| read_colour(stated) == Ok(!turn.mover())) {
            return Err(contradiction(Heading::Turn));
        }
        for (column, colour) in [(Heading::WhiteInHand, Colour::White), (Heading::BlackInHand, Colour::Black)]
        {
            if self.in_hand(colour)?.is_some_and(|stated| stated != turn.in_hand(colour)) {
                return Err(contradiction(column));
            }
        }
        Ok(turn)
    }

    fn get(&self, column: Heading) -> Option<&str> {
        self.0[column as usize].as_deref()
    }

    fn clock(&self) -> Result<Option<u16>, PositionProblem> {
        self.count(Heading::Clock, Field::Clock)
    }

    fn in_hand(&self, colour: Colour) -> Result<Option<u8>, PositionProblem> {
        match colour {
            Colour::White => self.count(Heading::WhiteInHand, Field::WhiteInHand),
            Colour::Black => self.count(Heading::BlackInHand, Field::BlackInHand),
        }
    }

    /// A spreadsheet may write 3 as 3.0, 3,00 or 3E+00.
    fn count<T: FromStr>(&self, column: Heading, field: Field) -> Result<Option<T>, PositionProblem> {
        let Some(cell) = self.get(column) else { return Ok(None) };
        if let Ok(count) = cell.parse() {
            return Ok(Some(count));
        }
        let cell = plain(cell);
        let number = cell.replace(',', ".").parse::<f64>().map_or(cell, |number| number.to_string());
        read_count(&number, field).map(Some)
    }
}

fn contradiction(column: Heading) -> TextProblem {
    TextProblem::ColumnsDisagree { column: column.name() }
}
