//! The JSON of `query --json` and of the server's `/api/query`.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use super::words::{self, Note};
use super::{Answer, Oracle, Play, Question};
use crate::{Colour, Ending, Rules, Tablebase, Value, Verdict};

/// Ranks the moves in `position` after `moves`, which may be empty.
pub fn query(tablebase: &Tablebase, position: &str, moves: &str) -> crate::Result<QueryJson> {
    let question = Question::read(position, moves, tablebase.rules())?;
    Oracle::new(tablebase)?.ranked(question).map(QueryJson::from)
}

#[derive(Serialize)]
pub struct QueryJson {
    position: Text<Question>,
    turn: &'static str,
    #[serde(flatten)]
    verdict: VerdictJson,
    #[serde(flatten)]
    ranking: Option<RankingJson>,
    ending: Option<Note>,
    notes: Vec<Note>,
    rules: Text<Rules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<LineJson>,
}

#[derive(Serialize)]
struct VerdictJson {
    value: Text<Value>,
    dtz: Option<u16>,
    dtm: Option<u16>,
}

#[derive(Serialize)]
struct RankingJson {
    best: Option<Text<Play>>,
    moves: Vec<MoveJson>,
}

#[derive(Serialize)]
struct MoveJson {
    r#move: Text<Play>,
    #[serde(flatten)]
    verdict: VerdictJson,
    replies: Option<u16>,
    losing_replies: Option<u16>,
    reason: Option<String>,
}

#[derive(Serialize)]
struct LineJson {
    moves: Vec<Text<Play>>,
    r#final: String,
    ending: Option<Note>,
}

/// Written as the string that it displays as.
struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl From<Verdict> for VerdictJson {
    fn from(verdict: Verdict) -> VerdictJson {
        VerdictJson { value: Text(verdict.value), dtz: verdict.dtz, dtm: verdict.dtm }
    }
}

impl From<Answer> for QueryJson {
    fn from(answer: Answer) -> QueryJson {
        let notes = words::notes(&answer);
        let Answer { rules, question, judgement, choices, line, .. } = answer;
        let ranking = choices.map(|choices| {
            let moves = choices.iter().map(|choice| MoveJson {
                r#move: Text(choice.played),
                verdict: choice.judgement.verdict.into(),
                replies: choice.traps.map(|traps| traps.replies),
                losing_replies: choice.traps.map(|traps| traps.losing),
                reason: words::reason(&question, choice),
            });
            RankingJson { best: choices.first().map(|best| Text(best.played)), moves: moves.collect() }
        });
        let line = line.map(|line| LineJson {
            moves: line.plays.into_iter().map(Text).collect(),
            r#final: line.finished.position().to_string(),
            ending: line.finished.ending().map(|ending| explain(ending, line.finished.position().turn())),
        });
        QueryJson {
            turn: if question.turn() == Colour::White { "white" } else { "black" },
            verdict: judgement.verdict.into(),
            ranking,
            ending: judgement.ending.map(|ending| explain(ending, question.turn())),
            notes,
            rules: Text(rules),
            line,
            position: Text(question),
        }
    }
}

pub fn explain(ending: Ending, mover: Colour) -> Note {
    let kind = match ending {
        Ending::TwoPieces => "two_pieces",
        Ending::Blocked | Ending::BlockedDraw => "blocked",
        Ending::FullBoard(_) => "full_board",
        Ending::MoveLimit => "move_limit",
        Ending::Repetition(_) => "repetition",
    };
    Note { kind, text: format!("{}.", words::result(ending, mover)) }
}
