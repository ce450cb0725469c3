//! The JSON of `query --json` and of the server's `/api/query`.

use serde::Serialize;

use super::words::{self, Note};
use crate::analysis::{Answer, BestLine, Choice, Traps};
use crate::game::{Action, Colour, Ending, Move, Turn, Verdict};

#[derive(Serialize)]
pub struct QueryJson {
    position: String,
    turn: Colour,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bans: Vec<Move>,
    #[serde(flatten)]
    verdict: ValueJson,
    #[serde(flatten)]
    ranking: Option<RankingJson>,
    ending: Option<Note>,
    notes: Vec<Note>,
    rules: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<LineJson>,
}

#[derive(Serialize)]
struct ValueJson {
    value: &'static str,
    dtz: Option<u16>,
    dtm: Option<u16>,
}

#[derive(Serialize)]
struct RankingJson {
    best: Option<Action>,
    moves: Vec<MoveJson>,
}

#[derive(Serialize)]
struct MoveJson {
    r#move: Action,
    #[serde(flatten)]
    verdict: ValueJson,
    replies: Option<usize>,
    losing_replies: Option<usize>,
    /// The losing replies themselves, the most tempting first.
    traps: Option<Vec<Move>>,
    reason: Option<String>,
}

#[derive(Serialize)]
struct LineJson {
    moves: Vec<Action>,
    r#final: String,
    ending: Option<Note>,
}

impl From<Answer> for QueryJson {
    fn from(answer: Answer) -> QueryJson {
        let notes = words::notes(&answer);
        let verdict = answer.verdict();
        let Answer { turn, judgement, choices, unknown, line } = answer;
        let unknown = unknown.into_iter().map(MoveJson::unknown);
        let ranking = choices.map(|choices| RankingJson {
            best: choices.first().map(|best| best.played),
            moves: choices.into_iter().map(|choice| MoveJson::new(&turn, choice)).chain(unknown).collect(),
        });
        QueryJson {
            position: turn.to_string(),
            turn: turn.mover(),
            bans: turn.banned_steps(),
            verdict: verdict.into(),
            ranking,
            ending: judgement
                .and_then(|judgement| judgement.ending)
                .map(|ending| explain(ending, turn.mover())),
            notes,
            rules: turn.rules().to_string(),
            line: line.map(LineJson::from),
        }
    }
}

impl From<Option<Verdict>> for ValueJson {
    fn from(verdict: Option<Verdict>) -> ValueJson {
        ValueJson {
            value: words::value_name(verdict.map(|verdict| verdict.value)),
            dtz: verdict.and_then(|verdict| verdict.dtz),
            dtm: verdict.and_then(|verdict| verdict.dtm),
        }
    }
}

impl MoveJson {
    fn unknown(played: Action) -> MoveJson {
        let verdict = None.into();
        MoveJson { r#move: played, verdict, replies: None, losing_replies: None, traps: None, reason: None }
    }

    fn new(turn: &Turn, choice: Choice<Action>) -> MoveJson {
        MoveJson {
            r#move: choice.played,
            verdict: Some(choice.judgement.verdict).into(),
            replies: choice.traps.as_ref().map(Traps::replies),
            losing_replies: choice.traps.as_ref().map(|traps| traps.losing.len()),
            reason: words::reason(turn, &choice),
            traps: choice.traps.map(|traps| traps.losing),
        }
    }
}

impl From<BestLine> for LineJson {
    fn from(BestLine { actions, finished }: BestLine) -> LineJson {
        let last = finished.position();
        let ending = finished.ending().map(|ending| explain(ending, last.turn()));
        LineJson { moves: actions, r#final: last.to_string(), ending }
    }
}

/// How a game has ended, with `mover` next to move.
pub fn explain(ending: Ending, mover: Colour) -> Note {
    Note { kind: ending.kind(), text: format!("{}.", words::result(ending, mover)) }
}
