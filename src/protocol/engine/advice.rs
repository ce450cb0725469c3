//! The ranking of moves in the protocol's terms: half turns, and scores from White's side.

use super::refusal::{EngineRefusal, RefusalCode};
use crate::analysis::{Choice, History, assess_after, assess_turn, equally_good};
use crate::error::Error;
use crate::game::{Action, Colour, Turn, Value, Verdict};
use crate::probe::Tablebase;
use crate::protocol::words::{has_word, read_action, split_at_word};
use crate::storage::Stream;

/// A won game on Sanmill's `cp` scale.
const WON: i32 = 80;

/// The words of `go` that end a list of `searchmoves`.
const GO_WORDS: [&str; 13] = [
    "binc",
    "btime",
    "depth",
    "infinite",
    "logical",
    "mate",
    "movestogo",
    "movetime",
    "nodes",
    "ponder",
    "topn",
    "winc",
    "wtime",
];

/// One thing that the side to act may do.
pub struct RankedAction {
    pub action: Action,
    /// The actions from here to the end of the turn: this one, and the best removals that follow it.
    pub whole_turn: Vec<Action>,
    /// For the side to act.
    pub verdict: Verdict,
}

/// Each of the `allowed` actions once, or of all if that is empty, best first; none if the game is
/// over. With `random`, any of the equally good ones may come first.
pub fn rank_actions(
    tablebase: &Tablebase,
    turn: &Turn,
    history: &mut History,
    allowed: &[Action],
    random: Option<&mut fastrand::Rng>,
) -> Result<Vec<RankedAction>, EngineRefusal> {
    let mut assessment = match turn {
        Turn::Step(game) => {
            history.follow(game);
            assess_after(tablebase, history)?
        }
        Turn::Removal { .. } => assess_turn(tablebase, turn)?,
    };
    if let Some(action) = allowed.iter().find(|action| assessment.unknown.contains(action)) {
        return Err(EngineRefusal::new(
            RefusalCode::ValueUnknown,
            format!("the value of {action} is unknown"),
        ));
    }
    if !allowed.is_empty() {
        keep_only(allowed, &mut assessment.choices)?;
    }
    assessment.choices.first().map_or(Ok(()), |best| check_makes_progress(tablebase, best))?;
    if let Some(random) = random {
        let equals = equally_good(&assessment.choices).len();
        random.shuffle(&mut assessment.choices[..equals]);
    }
    let mut actions: Vec<RankedAction> = Vec::new();
    for choice in assessment.choices {
        let action = first_half(choice.played);
        if actions.iter().any(|better| better.action == action) {
            continue;
        }
        let mut verdict = choice.judgement.verdict;
        // A ranking sees a near end without DTM tables too, but then all scores keep to the `cp` scale.
        if verdict.dtm.is_some() && tablebase.probe(&choice.next)?.dtm.is_none() {
            verdict.dtm = None;
        }
        let whole_turn = match choice.played {
            Action::Move(played) => Action::halves(played).collect(),
            Action::Removal(_) => [vec![action], choice.later_removals(turn)].concat(),
        };
        actions.push(RankedAction { action, whole_turn, verdict });
    }
    Ok(actions)
}

/// With values alone, a slide that keeps the win may bring it no nearer, until repetition draws.
fn check_makes_progress(tablebase: &Tablebase, best: &Choice<Action>) -> Result<(), Error> {
    let Verdict { value, dtz, dtm } = best.judgement.verdict;
    let is_quiet = best.next.is_cyclic() && best.next.clock() > 0;
    if value != Value::Win || !is_quiet || dtz.or(dtm).is_some() {
        return Ok(());
    }
    Err(tablebase.store().missing(best.next.table(), Stream::Dtz))
}

/// The actions that a `go` keeps to; none if it has no `searchmoves`.
pub fn search_moves(words: &[&str]) -> Result<Vec<Action>, EngineRefusal> {
    let listed = split_at_word(words, "searchmoves").1.iter().take_while(|word| !has_word(&GO_WORDS, word));
    let actions = listed.map(|word| read_action(word)).collect::<Result<Vec<_>, _>>().map_err(bad_list)?;
    if actions.is_empty() && has_word(words, "searchmoves") {
        return Err(bad_list("no move is listed"));
    }
    Ok(actions)
}

/// A step that closes a mill allows each of its removals.
fn keep_only(allowed: &[Action], choices: &mut Vec<Choice<Action>>) -> Result<(), EngineRefusal> {
    let is_meant = |action: Action, choice: &Choice<Action>| {
        action == choice.played || action == first_half(choice.played)
    };
    choices.retain(|choice| allowed.iter().any(|&action| is_meant(action, choice)));
    match allowed.iter().find(|&&action| !choices.iter().any(|choice| is_meant(action, choice))) {
        Some(illegal) => Err(bad_list(format!("{illegal} is illegal"))),
        None => Ok(()),
    }
}

fn bad_list(cause: impl std::fmt::Display) -> EngineRefusal {
    EngineRefusal::new(RefusalCode::CommandInvalid, format!("searchmoves: {cause}"))
}

fn first_half(action: Action) -> Action {
    match action {
        Action::Move(played) => played.without_removals().into(),
        Action::Removal(_) => action,
    }
}

/// `mate N` or `cp N`, for a verdict that is `mover`'s.
pub fn score(verdict: Verdict, mover: Colour) -> String {
    let sign = sign(if mover == Colour::White { verdict.value } else { -verdict.value });
    match verdict.dtm.filter(|&plies| plies > 0) {
        Some(plies) => format!("mate {}", sign * i32::from(plies)),
        None => format!("cp {}", sign * WON),
    }
}

/// An entry of the reply to `analyze`, which is for the side to act.
pub fn analysis_entry(&RankedAction { action, verdict, .. }: &RankedAction) -> String {
    let steps = verdict.dtm.map(|plies| format!(" in {plies} steps")).unwrap_or_default();
    format!("{action}={}({}{steps})", verdict.value, sign(verdict.value) * WON)
}

fn sign(value: Value) -> i32 {
    match value {
        Value::Win => 1,
        Value::Draw => 0,
        Value::Loss => -1,
    }
}
