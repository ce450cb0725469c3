//! The reply of `/api/analyse`: that of `analyse --report --json`, and what the page needs besides.

use serde::Serialize;

use super::Refusal;
use super::game_files::FileRequest;
use super::rules::Described;
use crate::analysis::{Review, Reviewer};
use crate::present::report::{PlayerJson, Report};
use crate::present::review::{GameJson, review_all};

#[derive(Serialize)]
pub struct Reviews {
    games: Vec<Reviewed>,
    players: Vec<PlayerJson>,
}

#[derive(Serialize)]
struct Reviewed {
    #[serde(flatten)]
    game: GameJson,
    /// A game that cannot be read has none.
    #[serde(flatten)]
    extras: Option<Extras>,
}

#[derive(Serialize)]
struct Extras {
    /// The request's rules, as the record's own change them.
    rule_set: Described,
    /// Solves the first table that was missing.
    missing_command: Option<String>,
}

impl From<&Review> for Extras {
    fn from(review: &Review) -> Extras {
        Extras { rule_set: review.rules().into(), missing_command: review.missing.clone() }
    }
}

/// Reviews every game of a file, in any notation and encoding. It fails if no game can be read.
pub fn review(request: FileRequest<'_>) -> Result<Reviews, Refusal> {
    let records = request.games()?;
    let outcomes = review_all(&Reviewer::new(request.tablebases).stopped_by(request.gone), records)?;

    let mut report = Report::default();
    let mut games = Vec::new();
    for (index, outcome) in outcomes.iter().enumerate() {
        let review = outcome.as_ref().ok();
        if let Some(review) = review {
            report.add_as(index + 1, review);
        }
        games.push(Reviewed { game: outcome.into(), extras: review.map(Extras::from) });
    }
    Ok(Reviews { games, players: report.players() })
}
