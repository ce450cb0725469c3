//! An answer in plain words.

use super::{Answer, Play, Question};
use crate::analysis::{Choice, Remark, Traps};
use crate::{Colour, Ending, Value, Verdict};

/// Something to know about an answer beyond its value.
#[derive(serde::Serialize)]
pub struct Note {
    /// A fixed name, for programs.
    pub kind: &'static str,
    pub text: String,
}

/// Whose turn it is, with the hands or the clock.
pub fn turn(answer: &Answer) -> String {
    let question = &answer.question;
    let task = match question {
        Question::Removal(_) => "to remove a piece",
        Question::Turn(_) if question.is_placing() => "to place",
        Question::Turn(_) => "to move",
    };
    let [white, black] = [Colour::White, Colour::Black].map(|colour| question.in_hand(colour));
    let detail = match (question.clock(), answer.rules.limit()) {
        _ if question.is_placing() => format!("; White has {white} in hand and Black {black}"),
        (0, _) => String::new(),
        (clock, Some(limit)) => format!("; the clock is at {clock} of {}", plies(limit)),
        (clock, None) => format!("; the clock is at {}", plies(clock)),
    };
    format!("{} {task}{detail}", question.turn())
}

/// The value, as a sentence.
pub fn verdict(answer: &Answer) -> String {
    let (mover, verdict) = (answer.question.turn(), answer.judgement.verdict);
    if let Some(ending) = answer.judgement.ending {
        return format!("The game is over. {}.", result(ending, mover));
    }
    let best = answer.choices.iter().flatten().next();
    match verdict.value {
        Value::Draw => "A draw with best play.".to_owned(),
        Value::Win if best.is_some_and(|best| best.judgement.ending.is_some()) => {
            format!("{mover} wins in 1 ply.")
        }
        _ => format!("{}.", decided(&answer.question, verdict)),
    }
}

/// How a game has ended, with `mover` next to move.
pub fn result(ending: Ending, mover: Colour) -> String {
    match ending.value() {
        Value::Draw => format!("It is a draw: {ending}"),
        _ => format!("{mover} has lost: {ending}"),
    }
}

pub fn notes(answer: &Answer) -> Vec<Note> {
    let question = &answer.question;
    let mut notes = Vec::new();
    let mut note = |kind, text: &str| notes.push(Note { kind, text: text.to_owned() });
    match answer.judgement.remark {
        Some(Remark::DrawnByClock(fresh)) => {
            let left = answer.rules.limit().unwrap_or(0).saturating_sub(question.clock());
            let (left, fresh) = (plies(left), decided(question, fresh));
            note(
                "clock",
                &format!("Only the clock makes this a draw: the limit comes in {left}. At clock 0, {fresh}."),
            );
        }
        Some(Remark::DrawnByRepetition(fresh)) => {
            let fresh = decided(question, fresh);
            note(
                "repetition",
                &format!("Only the repetition rule makes this a draw. Without the history, {fresh}."),
            );
        }
        Some(Remark::Detour) => {
            note(
                "detour",
                "The win takes longer than in the tables, to avoid a third occurrence of a position.",
            );
        }
        Some(Remark::GaveUp) | None => {}
    }
    if answer.gave_up {
        note(
            "repetition_ignored",
            "Positions have occurred twice, and the search for what that changes gave up. A win or loss \
             given here may take longer, or be a draw by repetition.",
        );
    }
    if let Some(unlimited) = answer.without_limit {
        let unlimited = decided(question, unlimited);
        note("limit", &format!("Only the move limit makes this a draw. Without a limit, {unlimited}."));
    }
    let of_moves = answer.choices.iter().flatten().map(|choice| choice.judgement);
    let mut judgements = of_moves.chain([answer.judgement]).filter(|judgement| judgement.ending.is_none());
    let lacks_distance = |verdict: Verdict| verdict.value != Value::Draw && verdict.dtz.is_none();
    if !question.is_placing() && judgements.any(|judgement| lacks_distance(judgement.verdict)) {
        note(
            "values_only",
            "These tables hold values alone, which cannot guarantee progress or judge a running clock: \
             winning moves may go round in circles. Solving again with `--depth dtz` adds distances.",
        );
    }
    if answer.judgement.verdict.clock_ignored {
        note("clock_ignored", "This is the value at clock 0. The move limit may yet make it a draw.");
    }
    notes
}

/// A move's value in a few words: `draw`, `win in 3` to the end of the game, or `loss, DTZ 7`.
pub fn short_verdict(question: &Question, choice: &Choice<Play>) -> String {
    match choice.judgement.verdict {
        Verdict { value: Value::Win, .. } if choice.judgement.ending.is_some() => "win in 1".to_owned(),
        verdict => short(question, verdict),
    }
}

/// What sets a move apart from others of its value, if anything does.
pub fn reason(question: &Question, choice: &Choice<Play>) -> Option<String> {
    let ending = choice.judgement.ending.map(|ending| format!("ends the game: {ending}"));
    let remark = choice.judgement.remark.map(|remark| match remark {
        Remark::DrawnByClock(fresh) => format!("but for the clock, a {}", short(question, fresh)),
        Remark::DrawnByRepetition(fresh) => format!("but for repetition, a {}", short(question, fresh)),
        Remark::Detour => "longer, to avoid a repetition".to_owned(),
        Remark::GaveUp => "unless repetition draws".to_owned(),
    });
    let traps = choice.traps.map(|Traps { replies, losing, .. }| match (losing, replies) {
        (0, _) => "no reply loses".to_owned(),
        (1, _) => format!("1 of {replies} replies loses"),
        _ => format!("{losing} of {replies} replies lose"),
    });
    [ending, traps, remark].into_iter().flatten().reduce(|all, next| format!("{all}; {next}"))
}

fn plies(count: u16) -> String {
    if count == 1 { "1 ply".to_owned() } else { format!("{count} plies") }
}

fn short(question: &Question, verdict: Verdict) -> String {
    match (plies_to_end(question, verdict), verdict.dtz) {
        (Some(plies), _) => format!("{} in {plies}", verdict.value),
        (None, Some(dtz)) => format!("{}, DTZ {dtz}", verdict.value),
        (None, None) => verdict.value.to_string(),
    }
}

fn decided(question: &Question, verdict: Verdict) -> String {
    let (mover, verb) = (question.turn(), if verdict.value == Value::Win { "wins" } else { "loses" });
    match (plies_to_end(question, verdict), verdict.dtz) {
        (Some(count), _) => format!("{mover} {verb} in {}", plies(count)),
        (None, Some(dtz)) => {
            format!("{mover} {verb}, with {} to the next removal or the end (DTZ {dtz})", plies(dtz))
        }
        (None, None) => format!("{mover} {verb} with best play"),
    }
}

/// With three pieces a side any removal ends the game, so the DTZ tells that too.
fn plies_to_end(question: &Question, verdict: Verdict) -> Option<u16> {
    let is_last_stretch = || [Colour::White, Colour::Black].map(|colour| question.pieces(colour)) == [3, 3];
    verdict.dtm.or(verdict.dtz.filter(|_| is_last_stretch()))
}
