//! The reply of `/api/analyse`: that of `analyse --report --json`, and what the page needs besides.

use serde::Serialize;

use super::Refusal;
use super::game_files::FileRequest;
use super::rules::RulesJson;
use crate::analysis::{PlayerTotals, PlayersReport, Review, Reviewer};
use crate::present::review::{ReviewJson, review_all};

#[derive(Serialize)]
pub struct Reviews {
    games: Vec<Reviewed>,
    players: Vec<PlayerTotals>,
}

#[derive(Serialize)]
struct Reviewed {
    #[serde(flatten)]
    game: ReviewJson,
    /// A game that cannot be read has none.
    #[serde(flatten)]
    extras: Option<Extras>,
}

#[derive(Serialize)]
struct Extras {
    /// The rules that the game is judged by.
    rule_set: RulesJson,
    /// Those that it was played by.
    record_rule_set: RulesJson,
}

impl From<&Review> for Extras {
    fn from(review: &Review) -> Extras {
        Extras { rule_set: review.rules().into(), record_rule_set: review.record.rules.own.rules.into() }
    }
}

/// Reviews every game of a file, in any notation and encoding.
pub fn review(request: FileRequest<'_>) -> Result<Reviews, Refusal> {
    let records = request.games()?;
    let outcomes = review_all(&Reviewer::new(request.tablebases).stopped_by(request.gone), records)?;

    let mut report = PlayersReport::default();
    let mut games = Vec::new();
    for (index, outcome) in outcomes.iter().enumerate() {
        let review = outcome.as_ref().ok();
        if let Some(review) = review {
            report.add(index + 1, review);
        }
        games.push(Reviewed { game: outcome.into(), extras: review.map(Extras::from) });
    }
    Ok(Reviews { games, players: report.players() })
}
