//! Game records and move lists in any notation, checked against the rules.

use std::collections::BTreeMap;
use std::io::Read;

use super::lines::read_text;
use super::pgn::RULES_TAG;
use super::script::{Script, Scripts};
use super::text::{at_line, quoted};
use super::variant::{MORABARABA_WARNING, Variant};
use super::words::{Word, not_a_move, split_words};
use super::{Action, Replay, RuleChoice, Setup, read_setup};
use crate::error::{Error, Result};
use crate::game::{Game, Move, Position, Rules};

/// A game as a file gives it.
#[derive(Clone, Debug)]
pub struct Record {
    /// The main line, which may go on after a draw by rule.
    pub game: Game,
    /// Names and values, in the file's order.
    pub tags: Vec<(String, String)>,
    /// What the reader should know about how the text was taken.
    pub warnings: Vec<String>,
    /// The comments, glyphs and variations that follow so many plies, as PGN.
    pub(crate) notes: BTreeMap<usize, String>,
}

impl Record {
    /// The value of a tag, unless it is absent or stands for "unknown".
    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.trim()).filter(|value| !["", "?", "-", "*"].contains(value))
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Record {
        Record { game, tags: Vec::new(), warnings: Vec::new(), notes: BTreeMap::new() }
    }
}

/// Reads every game of a file, in any notation and encoding. There is at least one.
///
/// A fault that stays within one game is that game's error, and the others are still read.
pub fn read_records(input: impl Read, choice: RuleChoice) -> Result<Vec<Result<Record>>> {
    let text = read_text(input)?;
    let scripts = match &text {
        #[cfg(feature = "cli")]
        text if super::puzzles::is_pack(text) => super::puzzles::read(text)?,
        text => Scripts::read(text)?,
    };
    if scripts.is_empty() {
        let cause = match (1..).zip(text.lines()).find(|(_, line)| !line.trim().is_empty()) {
            Some((number, line)) => format!("no moves were found; line {number} is {}", quoted(line.trim())),
            None => "the input is empty, so there are no moves".to_owned(),
        };
        return Err(Error::invalid(cause));
    }
    Ok(scripts.into_iter().map(|script| play(script, choice)).collect())
}

/// Reads one list of moves in any notation, without playing it. `e4xd1` gives two actions.
pub fn read_actions(text: &str) -> Result<Vec<Action>> {
    let text = read_text(text.as_bytes())?;
    let mut scripts = Scripts::read(&text)?;
    let Some(script) = scripts.pop() else {
        let unknown = split_words(&text).iter().any(|word| matches!(word, Word::Unknown(_)));
        let is_comment = text.trim_start().starts_with(['{', ';', '%', '#']);
        return if unknown && !is_comment {
            Err(Error::invalid(not_a_move(text.trim())))
        } else {
            Ok(Vec::new())
        };
    };
    let on_one_line = text.trim().lines().count() == 1;
    match (&script.fault, script.warnings.first()) {
        _ if !scripts.is_empty() => return Err(Error::invalid("the moves are of more than one game")),
        _ if script.start.is_some() => return Err(Error::invalid("the list of moves holds a position")),
        (Some((_, cause)), _) if on_one_line => return Err(Error::invalid(cause)),
        (Some((line, cause)), _) => return Err(at_line(*line, cause)),
        // There is no way to warn here, and each warning means that moves may be missing.
        (None, Some(warning)) => return Err(Error::invalid(warning)),
        (None, None) => {}
    }
    if let Some((_, name)) = script.tag("Variant") {
        Variant::read(name)?;
    }
    Ok(script.actions.into_iter().map(|(_, action)| action).collect())
}

/// Reads one turn, such as `d6`, `D6 x A1` or `a1 -> a4`.
pub fn read_move(text: &str) -> Result<Move> {
    match split_words(text)[..] {
        [Word::Action(Action::Step { from, to })] => Ok(Move { from, to, removes: None }),
        [Word::Action(Action::Step { from, to }), Word::Action(Action::Removal(removed))] => {
            Ok(Move { from, to, removes: Some(removed) })
        }
        _ => Err(Error::invalid(not_a_move(text.trim()))),
    }
}

fn play(mut script: Script, choice: RuleChoice) -> Result<Record> {
    let about_text = script.warnings.len();
    let rules = choose_rules(&mut script, choice)?;
    // Doubt about the rules is the likeliest reason for an illegal move.
    let doubt = script.warnings.get(about_text).map(|doubt| format!(" ({doubt})")).unwrap_or_default();
    let illegal = |line: usize, cause: Error| at_line(line, format_args!("{cause}{doubt}"));
    let (start_line, start) = match (&script.start, script.tag("SetUp")) {
        (Some((line, text)), _) => (*line, read_setup(text, rules).map_err(|cause| illegal(*line, cause))?),
        (None, Some((line, "1"))) => return Err(at_line(line, "the game is set up, but has no FEN tag")),
        (None, _) => (1, Setup::Turn(Position::start(rules))),
    };
    let mut replay = Replay::past_draws(start);
    for &(line, action) in &script.actions {
        replay.apply(action).map_err(|cause| illegal(line, cause))?;
    }
    if let Some((line, cause)) = &script.fault {
        return Err(at_line(*line, cause));
    }
    if let (Some((line, ..)), [], None, None) =
        (script.tags.last(), &script.actions[..], &script.start, script.result)
    {
        return Err(at_line(*line, "neither a move nor a result follows the tags"));
    }
    let game = match (replay.game(), replay.setup()) {
        (Some(game), _) => game.clone(),
        (None, setup) => {
            return Err(at_line(start_line, format_args!("there is no whole turn after {setup}")));
        }
    };
    if let (Setup::Removal(_), Some(&(line, removal))) = (start, script.actions.first()) {
        script.warn(
            line,
            format_args!("the record starts in the middle of a turn, and is judged after {removal}"),
        );
    }
    if let (Setup::Removal(_), Some(&(line, step))) = (replay.setup(), script.actions.last()) {
        script.warn(
            line,
            format_args!("{step} closes a mill but removes nothing yet, so that turn is left out"),
        );
    }
    // Sanmill counts removals as plies of their own.
    if let Some((line, count)) = script.tag("PlyCount")
        && let Ok(count) = count.parse::<usize>()
        && count != game.moves().len()
        && count != script.actions.len()
    {
        script
            .warn(line, format_args!("PlyCount is {count}, which does not fit the moves; are some missing?"));
    }
    let mut tags: Vec<_> = script.tags.into_iter().map(|(_, name, value)| (name, value)).collect();
    if let Some(result) = script.result.filter(|&result| result != "*") {
        tags.retain(|(name, _)| !name.eq_ignore_ascii_case("Result"));
        tags.push(("Result".to_owned(), result.to_owned()));
    }
    Ok(Record { game, tags, warnings: script.warnings, notes: script.notes })
}

fn choose_rules(script: &mut Script, choice: RuleChoice) -> Result<Rules> {
    let mut rules = choice.rules;
    if let Some((line, name)) = script.tag("Variant") {
        let (variant, name) = (Variant::read(name).map_err(|cause| at_line(line, cause))?, quoted(name));
        rules = choice.for_variant(variant)?;
        if !variant.fits(rules) {
            script.warn(line, format_args!("the variant is {name}, but the flags choose {rules}"));
        } else if variant == Variant::Morabaraba {
            script.warn(line, MORABARABA_WARNING);
        }
    }
    if let Some((line, stated)) = script.tag(RULES_TAG)
        && !stated.eq_ignore_ascii_case(&rules.to_string())
    {
        let stated = quoted(stated);
        script.warn(line, format_args!("the record's rules are {stated}, but it is judged with {rules}"));
    }
    Ok(rules)
}
