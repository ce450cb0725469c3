//! The ranking of moves in the protocol's terms: half turns, and scores from White's side.

use super::refusal::{EngineRefusal, RefusalCode};
use crate::analysis::{Choice, assess_turn, equally_good};
use crate::game::{Action, Colour, Turn, Value, Verdict};
use crate::probe::Tablebase;
use crate::protocol::words::{has_word, read_action, split_at_word};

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
    /// The same, with the best removal if it is a step that closes a mill.
    completed: Action,
    /// For the side to act.
    pub verdict: Verdict,
}

impl RankedAction {
    /// The actions from here to the end of the turn.
    pub fn whole_turn(&self) -> Vec<Action> {
        match self.completed {
            Action::Move(played) => Action::halves(played).collect(),
            Action::Removal(_) => vec![self.completed],
        }
    }
}

pub struct Advice {
    /// Each action once, best first. Empty if the game is over.
    pub actions: Vec<RankedAction>,
    /// The verdict on the position, for the side to act.
    pub verdict: Verdict,
}

impl Advice {
    /// Ranks the `allowed` actions, or all if that is empty. With `random`, any of the equally good
    /// ones may come first.
    pub fn new(
        tablebase: &Tablebase,
        turn: &Turn,
        allowed: &[Action],
        random: Option<&mut fastrand::Rng>,
    ) -> Result<Advice, EngineRefusal> {
        let mut assessment = assess_turn(tablebase, turn)?;
        if !allowed.is_empty() {
            keep_only(allowed, &mut assessment.choices)?;
        }
        if let Some(random) = random {
            let equals = equally_good(&assessment.choices).len();
            random.shuffle(&mut assessment.choices[..equals]);
        }
        let mut actions: Vec<RankedAction> = Vec::new();
        for choice in assessment.choices {
            let action = first_half(choice.played);
            if actions.iter().all(|better| better.action != action) {
                actions.push(RankedAction {
                    action,
                    completed: choice.played,
                    verdict: choice.judgement.verdict,
                });
            }
        }
        Ok(Advice { actions, verdict: assessment.judgement.verdict })
    }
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
