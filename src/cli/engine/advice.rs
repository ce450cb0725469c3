//! The ranking of moves in the protocol's terms: half turns, and scores from White's side.

use crate::analysis::{Remark, assess_turn, equally_good};
use crate::game::{Action, Turn};
use crate::{Colour, Point, Tablebase, Value, Verdict};

/// A won game on Sanmill's `cp` scale.
const WON: i32 = 80;

/// One thing that the side to act may do.
pub struct Candidate {
    pub action: Action,
    /// The best removal to follow a step that closes a mill.
    pub removal: Option<Point>,
    /// For the side to act.
    pub verdict: Verdict,
}

impl Candidate {
    fn new(played: Action, verdict: Verdict) -> Candidate {
        match played {
            Action::Move(whole) => {
                Candidate { action: whole.without_removals().into(), removal: whole.first_removal(), verdict }
            }
            Action::Removal(_) => Candidate { action: played, removal: None, verdict },
        }
    }
}

pub struct Advice {
    /// Each legal action once, best first. Empty if the game is over.
    pub candidates: Vec<Candidate>,
    /// The verdict for the side to act.
    pub verdict: Verdict,
    /// Why the best action may fall short of perfect play.
    pub caveat: Option<&'static str>,
}

impl Advice {
    /// With `random`, any of the equally good actions may come first.
    pub fn new(
        tablebase: &Tablebase,
        turn: &Turn,
        random: Option<&mut fastrand::Rng>,
    ) -> crate::Result<Advice> {
        let mut assessment = assess_turn(tablebase, turn)?;
        if let Some(random) = random {
            let equals = equally_good(&assessment.choices).len();
            random.shuffle(&mut assessment.choices[..equals]);
        }
        let caveat = assessment.choices.first().and_then(|best| {
            let Verdict { value, dtz, .. } = best.judgement.verdict;
            if best.judgement.remark == Some(Remark::GaveUp) {
                Some("the search for repetitions gave up, so the score leaves the history out")
            } else if value != Value::Draw && dtz.is_none() && best.next.is_cyclic() && best.next.clock() > 0
            {
                Some("these tables hold no distances, so play may not make progress; solve with --depth dtz")
            } else {
                None
            }
        });
        let mut candidates: Vec<Candidate> = Vec::new();
        for choice in assessment.choices {
            let candidate = Candidate::new(choice.played, choice.judgement.verdict);
            if candidates.iter().all(|better| better.action != candidate.action) {
                candidates.push(candidate);
            }
        }
        Ok(Advice { candidates, verdict: assessment.judgement.verdict, caveat })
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
pub fn analysis_entry(&Candidate { action, verdict, .. }: &Candidate) -> String {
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
