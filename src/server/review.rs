//! The reply of `/api/analyse`: that of `analyse --json`, and what the page needs to put it in its own words.

use serde::Serialize;

use super::Refusal;
use super::reviews::{FileRequest, check_length};
use super::rules::Described;
use crate::analysis::{Review, Reviewer};
use crate::notation::{Notation, RuleChoice};
use crate::reply::review::{GameJson, read_games, review_all};

#[derive(Serialize)]
pub struct Reviews {
    games: Vec<Reviewed>,
}

#[derive(Serialize)]
struct Reviewed {
    #[serde(flatten)]
    game: GameJson,
    #[serde(flatten)]
    extras: Option<Extras>,
}

#[derive(Serialize)]
struct Extras {
    /// The request's rules, as the record's `Variant` tag changes them.
    rule_set: Described,
    /// Solves the first table that was missing.
    missing_command: Option<String>,
}

/// Reviews every game of a file, in any notation and encoding. It fails if no game can be read.
pub fn review(request: FileRequest<'_>) -> Result<Reviews, Refusal> {
    let records = read_games(request.file, &RuleChoice::by_tag(request.rules), Notation::Auto)?;
    check_length(records.iter().flatten().map(|record| record.game.moves().len()).sum())?;
    let is_gone = || request.gone.load(std::sync::atomic::Ordering::Relaxed);
    let outcomes = review_all(&Reviewer::new(request.tablebases).stopping_when(&is_gone), records)?;
    let extras = |review: &Review| Extras {
        rule_set: review.record.game.position().rules().into(),
        missing_command: review.missing.clone(),
    };
    let games = outcomes
        .iter()
        .map(|outcome| Reviewed { game: outcome.into(), extras: outcome.as_ref().ok().map(extras) });
    Ok(Reviews { games: games.collect() })
}
