//! Puzzles as a pack for Sanmill, a `*.sanmill_puzzles` file.

use serde_json::{Map, Value as Json, json};
use twox_hash::XxHash3_64;

use super::words;
use crate::analysis::{Gain, Puzzle, PuzzleGoal};
use crate::error::{Error, RequestProblem, Result};
use crate::game::{Action, Move, Position, ReturnBan, RuleOption, Rules};
use crate::notation::{Settings, TextProblem, variant_id, write_fen};
use crate::present::phrases::capitalised;

/// Sanmill's names for our difficulties, from 1.
const DIFFICULTIES: [&str; 5] = ["beginner", "easy", "medium", "hard", "expert"];

/// Fails under rules that Sanmill cannot play.
pub fn sanmill_pack(puzzles: &[Puzzle]) -> Result<Json> {
    let entries = (1..).zip(puzzles).map(|(number, puzzle)| entry(number, puzzle));
    Ok(json!({
        "formatVersion": "1.0",
        "exportedBy": {"appName": "trilha", "platform": std::env::consts::OS},
        "puzzleCount": puzzles.len(),
        "puzzles": entries.collect::<Result<Vec<Json>>>()?,
    }))
}

fn entry(number: usize, puzzle: &Puzzle) -> Result<Json> {
    let position = puzzle.position();
    check_puzzle(position)?;
    let category = match (puzzle.goal, puzzle.shows) {
        (PuzzleGoal::Draw, _) => "defend",
        (PuzzleGoal::Win, Some(Gain::Block | Gain::GameWon)) => "winGame",
        (PuzzleGoal::Win, _) => "findBestMove",
    };
    // The same puzzle has the same id in any pack, by which Sanmill keeps a player's progress.
    let id = XxHash3_64::oneshot(format!("{position} {}", position.rules()).as_bytes());
    Ok(json!({
        "id": format!("trilha_{id:016x}"),
        "title": format!("{number}. {}", words::task(puzzle)),
        "description": format!("{}. At each turn just one move works.", words::task(puzzle)),
        "category": category,
        "difficulty": DIFFICULTIES[usize::from(puzzle.difficulty) - 1],
        "initialPosition": write_fen(&position),
        "solutions": solutions(puzzle),
        "tags": puzzle.themes,
        "isCustom": true,
        "version": 1,
        "ruleVariantId": variant_id(position.rules()),
        "ruleSettingsJson": settings(position.rules()).to_string(),
    }))
}

/// One for each removal that the last turn accepts.
fn solutions(puzzle: &Puzzle) -> Vec<Json> {
    let line = puzzle.solution();
    let solver = puzzle.position().turn();
    let ending_with = |last: &Move| {
        let turns = line[..line.len() - 1].iter().chain([last]).zip([solver, !solver].into_iter().cycle());
        let moves = turns.flat_map(|(&played, side)| {
            Action::halves(played).map(move |action| json!({"notation": action, "side": side}))
        });
        json!({"moves": moves.collect::<Vec<Json>>(), "isOptimal": true})
    };
    puzzle.turns.last().into_iter().flat_map(|turn| &turn.accepted).map(ending_with).collect()
}

/// Fails under rules that Sanmill refuses. It would save them as its user's own, and then not start.
pub fn check_for_sanmill(rules: Rules) -> Result<()> {
    let is_within =
        |limit: Option<u16>, least| limit.is_none_or(|plies| (least..=Settings::MOST_PLIES).contains(&plies));
    let refuse = |reason: &str| Err(beyond_sanmill(rules, reason));
    if rules.is_at_odds() || rules.most_men() < 9 {
        return refuse("it gives both sides the same men, from 9 to 12");
    }
    if !is_within(rules.limit(), 10) || !is_within(rules.endgame_limit(), 5) {
        return refuse("its limit is from 10 to 200 plies, and its endgame limit from 5");
    }
    if rules.safe_mills() {
        return refuse("it has no safe mills");
    }
    if rules.return_ban() == Some(ReturnBan::Federation) {
        return refuse("it has its own reading of the return ban, which is --return-ban sanmill");
    }
    match Settings::nearest_to(rules).over(rules).map_err(TextProblem::from)?.lacked.first() {
        Some(other) => refuse(&format!("where a player may place or move, it has {}", other.rule)),
        None => Ok(()),
    }
}

fn check_puzzle(position: Position) -> Result<()> {
    let rules = position.rules();
    check_for_sanmill(rules)?;
    let flying = RuleOption::EmptyHandFlying;
    if flying.affects(rules, position.table()) && flying.is_default_in(rules) {
        return Err(beyond_sanmill(rules, "it flies only with an empty hand, as under --empty-hand-flying"));
    }
    Ok(())
}

fn beyond_sanmill(rules: Rules, reason: &str) -> Error {
    RequestProblem::BeyondSanmill { rules, reason: reason.to_owned() }.into()
}

/// The rules as the app writes them, which is the engine's settings with names for their choices.
fn settings(rules: Rules) -> Json {
    let mut settings = Map::new();
    for declared in Settings::declared(rules) {
        let value = match declared.choice {
            Some(name) => name.into(),
            None => serde_json::from_str(&declared.value).unwrap_or(declared.value.into()),
        };
        settings.insert(capitalised(declared.name), value);
    }
    settings.into()
}
