//! Moves that are given apart from any record: one list, or a single turn.

use super::games;
use super::lexer::{Word, split_words};
use super::own_rules::RecordRules;
use super::script::{OnLine, Script};
use super::written::{Notation, Written};
use crate::game::{self, Action, Draws, Move, Rules, Turn};
use crate::notation::lines::with_line_feeds;
use crate::notation::position::read_position;
use crate::notation::problem::TextProblem;
use crate::notation::rules::{RuleChoice, RuleDifference, RulesProblem};
use crate::notation::text::excerpt;

/// A position in any format, and the moves played from it, of which there may be none.
///
/// The rules are those that the moves state, as a record's are.
pub fn read_turn(
    position: &str,
    moves: &str,
    choice: impl Into<RuleChoice>,
    notation: Notation,
) -> Result<Turn, TextProblem> {
    let script = read_list(moves, notation)?;
    let rules = RecordRules::of(&script, &choice.into())?.judged.exactly()?;
    after_list(read_position(position, rules)?, &script, notation)
}

/// As [`read_turn`], where the rules are settled. Moves that state others are refused.
pub fn after_moves(turn: Turn, moves: &str, notation: Notation) -> Result<Turn, TextProblem> {
    let script = read_list(moves, notation)?;
    check_rules(&script, turn.rules())?;
    after_list(turn, &script, notation)
}

/// The last move needs its removal, except among OpenSpiel's actions.
fn after_list(mut turn: Turn, script: &Script, notation: Notation) -> Result<Turn, TextProblem> {
    play_list(&mut turn, script, Draws::EndTheGame)?;
    if notation != Notation::OpenSpiel {
        turn.check_whole()?;
    }
    Ok(turn)
}

/// Plays one list of moves in any notation, and gives the number of its actions. If one is illegal,
/// those before it stay played.
pub fn play_moves(
    turn: &mut Turn,
    text: &str,
    notation: Notation,
    draws: Draws,
) -> Result<usize, TextProblem> {
    play_list(turn, &read_list(text, notation)?, draws)
}

fn play_list(turn: &mut Turn, script: &Script, draws: Draws) -> Result<usize, TextProblem> {
    script.check_first_mover(turn).map_err(|OnLine { item, .. }| item)?;
    for written in &script.actions {
        if let Some(action) = written.item.meaning(turn) {
            turn.apply(action, draws)?;
        }
    }
    Ok(script.actions.len())
}

/// Reads one turn, such as `d6`, `D6 x A1` or `a1 -> a4`.
pub fn read_move(text: &str) -> Result<Move, TextProblem> {
    let words = split_words(text);
    let mut actions = words.iter().filter(|word| !matches!(word, Word::Mover(_))).map(|word| match word {
        Word::Named(Written::Action(action)) => Some(*action),
        _ => None,
    });
    let Some(Some(Action::Move(step))) = actions.next() else { return Err(not_a_move(text)) };
    let with_removal = |played: Move, action| match action {
        Some(Action::Removal(removed)) => played.try_removing(removed),
        _ => None,
    };
    actions.try_fold(step, with_removal).ok_or_else(|| not_a_move(text))
}

/// The script is empty if the text is blank or a comment.
fn read_list(text: &str, notation: Notation) -> Result<Script, TextProblem> {
    if text.is_empty() {
        return Ok(Script::default());
    }
    let text = with_line_feeds(text)?;
    let mut scripts = games::read(&text, notation)?;
    let Some(script) = scripts.pop() else {
        let is_comment = text.trim_start().starts_with(['{', ';', '%', '#']);
        let says_something =
            split_words(&text).iter().any(|word| !matches!(word, Word::MoveNumber { .. } | Word::Result(_)));
        let is_empty_history = text.trim() == "[]";
        return if says_something && !is_comment && !is_empty_history {
            Err(not_a_move(&text))
        } else {
            Ok(Script::default())
        };
    };
    if !scripts.is_empty() {
        return Err(TextProblem::SeveralGames);
    }
    if script.start.is_some() {
        return Err(TextProblem::PositionAmongMoves);
    }
    if let Some(fault) = script.fault {
        let is_one_line = text.trim().lines().count() == 1;
        return Err(if is_one_line { fault.item } else { fault.item.at(fault.line) });
    }
    match script.warnings.first() {
        Some(doubt) => Err(TextProblem::DoubtfulMoves { doubt: Box::new(doubt.clone()) }),
        None => Ok(script),
    }
}

/// Fails unless `rules` fit a game that is named as in a `Variant` tag.
pub fn check_variant(name: &str, rules: Rules) -> Result<(), TextProblem> {
    // Morabaraba is the name of a preset too, which is not quite Sanmill's game.
    if Rules::preset(name) == Ok(rules) {
        return Ok(());
    }
    let mut script = Script::default();
    script.add_tag(1, "Variant".to_owned(), name.to_owned());
    check_rules(&script, rules).map_err(|problem| problem.cause().clone())
}

fn check_rules(script: &Script, rules: Rules) -> Result<(), TextProblem> {
    let stated = RecordRules::of(script, &rules.into())?.own.exactly()?;
    if RuleDifference::all(stated, rules).is_empty() {
        Ok(())
    } else {
        Err(RulesProblem::OtherRulesStated { stated, asked: rules }.into())
    }
}

fn not_a_move(text: &str) -> TextProblem {
    game::GameProblem::NotAMove { text: excerpt(text.trim()) }.into()
}
