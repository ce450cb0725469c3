//! The answer to a query in plain words.

use super::phrases::{counted, losing_replies, named_or_counted, spaced};
use crate::analysis::{Answer, Choice, Judgement, Remark};
use crate::game::{Action, Colour, Ending, FEWEST_MEN, Turn, Value, Verdict};

/// Something to know about an answer beyond its value.
#[derive(serde::Serialize)]
pub struct Note {
    /// A fixed name, for programs.
    pub kind: &'static str,
    pub text: String,
}

/// Whose turn it is, with the hands, the clock and the bans.
pub fn turn(turn: &Turn) -> String {
    let task = match turn {
        Turn::Removal { pending, .. } => match pending.owed() {
            1 => "to remove a piece",
            2 => "to remove two pieces",
            _ => "to remove three pieces",
        },
        Turn::Step(game) if !game.position().is_placing() => "to move",
        Turn::Step(game) if game.position().may_move() => "to place or move",
        Turn::Step(_) => "to place",
    };
    let mut text = format!("{} {task}", turn.mover());
    let [white, black] = Colour::BOTH.map(|colour| turn.in_hand(colour));
    if white + black > 0 {
        text += &format!("; White has {white} in hand and Black {black}");
    }
    match (turn.clock(), limit(turn)) {
        (0, _) => {}
        (clock, Some(limit)) => text += &format!("; the clock is at {clock} of {}", plies(limit)),
        (clock, None) => text += &format!("; the clock is at {}", plies(clock)),
    }
    bans(turn).into_iter().fold(text, |text, bans| format!("{text}; {bans}"))
}

/// Such as "the ban on going straight back forbids d6-d7", if there is one.
pub fn bans(turn: &Turn) -> Option<String> {
    let steps = Some(turn.banned_steps()).filter(|steps| !steps.is_empty())?;
    Some(format!("the ban on going straight back forbids {}", named_or_counted(&steps, "more")))
}

/// `win`, `draw`, `loss`, or `unknown` where there is no value.
pub fn value_name(value: Option<Value>) -> &'static str {
    value.map_or("unknown", Value::name)
}

/// The value, as a sentence.
pub fn verdict(answer: &Answer) -> String {
    let mover = answer.turn.mover();
    let Some(Judgement { verdict, ending, .. }) = answer.judgement else {
        return "The value is unknown.".to_owned();
    };
    match ending {
        Some(ending) => format!("The game is over. {}.", result(ending, mover)),
        None if verdict.value == Value::Draw => "A draw with best play.".to_owned(),
        None => format!("{}.", decided(&answer.turn, verdict)),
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
    let note = |kind, text: &str| Note { kind, text: text.to_owned() };
    let remark = answer.judgement.and_then(|judgement| judgement.remark);
    let mut notes = Vec::from_iter(remark.and_then(|remark| note_on(&answer.turn, remark)));
    if answer.judgement.is_none() || !answer.unknown.is_empty() {
        notes.push(note(
            "repetition_unknown",
            "Positions have occurred twice. Where a value is unknown, working out what they change \
             would take too much memory.",
        ));
    }
    if lacks_distances(answer) {
        notes.push(note(
            "values_only",
            "These tables hold values alone, which cannot guarantee progress: winning moves may go \
             round in circles. Solving again with `--depth dtz` adds distances.",
        ));
    }
    notes
}

/// A move's value in a few words: `draw`, `win in 3` to the end of the game, or `loss, DTZ 7`.
pub fn short_verdict(turn: &Turn, choice: &Choice<Action>) -> String {
    short(turn, choice.judgement.verdict)
}

/// What sets a move apart from others of its value, if anything does.
pub fn reason(turn: &Turn, choice: &Choice<Action>) -> Option<String> {
    let later = choice.later_removals(turn);
    let later = (!later.is_empty()).then(|| format!("then {}", spaced(&later)));
    let ending = choice.judgement.ending.map(|ending| format!("ends the game: {ending}"));
    let traps = choice.traps.as_ref().map(|traps| losing_replies(&traps.losing, &traps.safe));
    let remark = choice.judgement.remark.map(|remark| match remark {
        Remark::DrawnByClock(fresh) => format!("but for the clock, a {}", short(turn, fresh)),
        Remark::DrawnByRepetition(fresh) => format!("but for repetition, a {}", short(turn, fresh)),
        Remark::DrawnByLimit(fresh) => format!("but for the limit, a {}", short(turn, fresh)),
        Remark::Detour => "longer, to avoid a repetition".to_owned(),
    });
    [later, ending, traps, remark].into_iter().flatten().reduce(|all, next| format!("{all}; {next}"))
}

fn note_on(turn: &Turn, remark: Remark) -> Option<Note> {
    Some(match remark {
        Remark::DrawnByClock(fresh) => {
            let left = plies(limit(turn)?.saturating_sub(turn.clock()));
            let fresh = decided(turn, fresh);
            let text =
                format!("Only the clock makes this a draw: the limit comes in {left}. At clock 0, {fresh}.");
            Note { kind: "clock", text }
        }
        Remark::DrawnByRepetition(fresh) => {
            let fresh = decided(turn, fresh);
            let text = format!("Only the repetition rule makes this a draw. Without the history, {fresh}.");
            Note { kind: "repetition", text }
        }
        Remark::DrawnByLimit(unlimited) => {
            let unlimited = decided(turn, unlimited);
            let text = format!("Only the move limit makes this a draw. Without a limit, {unlimited}.");
            Note { kind: "limit", text }
        }
        Remark::Detour => {
            let text = "The win takes longer than in the tables, to avoid a third occurrence of a position.";
            Note { kind: "detour", text: text.to_owned() }
        }
    })
}

/// Whether a win or a loss has no DTZ, although positions can repeat.
fn lacks_distances(answer: &Answer) -> bool {
    let is_cyclic =
        Colour::BOTH.into_iter().all(|colour| answer.turn.rules().may_move_with(answer.turn.in_hand(colour)));
    let of_moves = answer.choices.iter().flatten().map(|choice| choice.judgement);
    let mut going_on = of_moves.chain(answer.judgement).filter(|judgement| judgement.ending.is_none());
    is_cyclic
        && going_on.any(|judgement| judgement.verdict.value != Value::Draw && judgement.verdict.dtz.is_none())
}

fn limit(turn: &Turn) -> Option<u16> {
    turn.game()?.position().limit()
}

fn plies(count: u16) -> String {
    counted(count.into(), "ply", "plies")
}

fn short(turn: &Turn, verdict: Verdict) -> String {
    match (plies_to_end(turn, verdict), verdict.dtz) {
        (Some(plies), _) => format!("{} in {plies}", verdict.value),
        (None, Some(dtz)) => format!("{}, DTZ {dtz}", verdict.value),
        (None, None) => verdict.value.to_string(),
    }
}

fn decided(turn: &Turn, verdict: Verdict) -> String {
    let mover = turn.mover();
    let verb = if verdict.value == Value::Win { "wins" } else { "loses" };
    let reset = if has_empty_hands(turn) { "removal" } else { "placement, removal" };
    match (plies_to_end(turn, verdict), verdict.dtz) {
        (Some(count), _) => format!("{mover} {verb} in {}", plies(count)),
        (None, Some(dtz)) => {
            format!("{mover} {verb}, with {} to the next {reset} or the end (DTZ {dtz})", plies(dtz))
        }
        (None, None) => format!("{mover} {verb} with best play"),
    }
}

/// With three pieces a side on the board any removal ends the game, so the DTZ tells that too.
fn plies_to_end(turn: &Turn, verdict: Verdict) -> Option<u16> {
    let has_three = |colour| turn.men(colour) == FEWEST_MEN;
    let is_last_stretch = has_empty_hands(turn) && Colour::BOTH.into_iter().all(has_three);
    verdict.dtm.or(verdict.dtz.filter(|_| is_last_stretch))
}

fn has_empty_hands(turn: &Turn) -> bool {
    Colour::BOTH.into_iter().all(|colour| turn.in_hand(colour) == 0)
}
