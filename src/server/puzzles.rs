//! The routes of training: `/api/puzzles`, and `/api/try` for a move that is not the solution.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::routing::{MethodRouter, get};
use serde::Serialize;

use super::Refusal;
use super::game_files::{self, FileRequest};
use super::parameters::Parameters;
use super::rules::RulesJson;
use super::work::Desks;
use crate::analysis::{Miner, Puzzle, PuzzleFilter, Theme, puzzles_in_games};
use crate::notation::{Record, TextProblem};
use crate::present::puzzles::{PuzzleJson, TryJson, judge_try};
use crate::probe::Tablebases;
use crate::{Error, Rules};

/// More than the largest file of games holds.
const MOST_PUZZLES: usize = 100_000;

const LONGEST_SEARCH: Duration = Duration::from_secs(30);

#[derive(Debug, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[derive(strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum PuzzleProblem {
    #[error("the search took more than {seconds} seconds; choose another difficulty or theme")]
    SearchTooLong { seconds: u64 },
}

#[derive(Serialize)]
struct Puzzles {
    puzzles: Vec<PuzzleWithRules>,
}

#[derive(Serialize)]
struct PuzzleWithRules {
    #[serde(flatten)]
    puzzle: PuzzleJson,
    rule_set: RulesJson,
}

impl From<Vec<Puzzle>> for Puzzles {
    fn from(puzzles: Vec<Puzzle>) -> Puzzles {
        let found = |puzzle: &Puzzle| PuzzleWithRules {
            puzzle: puzzle.into(),
            rule_set: puzzle.position().rules().into(),
        };
        Puzzles { puzzles: puzzles.iter().map(found).collect() }
    }
}

/// Which puzzles a request wants.
struct Wishes {
    filter: PuzzleFilter,
    count: usize,
}

impl Wishes {
    fn read(parameters: &Parameters) -> Result<Wishes, Refusal> {
        let mut filter = PuzzleFilter::default();
        let levels = format!("from {} to {}", Puzzle::DIFFICULTIES.start(), Puzzle::DIFFICULTIES.end());
        let read_level = |text: &str| text.parse().ok().filter(|level| Puzzle::DIFFICULTIES.contains(level));
        if let Some(level) = parameters.parsed_by("difficulty", &levels, read_level)? {
            filter.difficulties = level..=level;
        }
        let themes = format!("one of {}", Theme::ALL.map(Theme::name).join(", "));
        filter.themes.extend(parameters.parsed::<Theme>("theme", &themes)?);

        let read_count = |text: &str| text.parse().ok().filter(|count| (1..=MOST_PUZZLES).contains(count));
        let count = parameters.parsed_by("count", &format!("from 1 to {MOST_PUZZLES}"), read_count)?;
        Ok(Wishes { filter, count: count.unwrap_or(1) })
    }
}

/// A GET searches seeded games, and a POST the games in its body.
pub fn route(desks: Desks) -> MethodRouter<Arc<Tablebases>> {
    let in_a_file =
        game_files::route(desks.clone(), &["count", "difficulty", "theme", "notation", "judge_by"], in_file);
    let seeded = get(async move |State(tablebases): State<Arc<Tablebases>>, uri: Uri| {
        in_seeded_games(tablebases, desks, uri).await.map(Json)
    });
    seeded.merge(in_a_file)
}

async fn in_seeded_games(tablebases: Arc<Tablebases>, desks: Desks, uri: Uri) -> Result<Puzzles, Refusal> {
    let parameters = Parameters::read(&uri, &["count", "difficulty", "theme", "seed"])?;
    let rules = parameters.rules(tablebases.main().rules())?;
    let Wishes { filter, count } = Wishes::read(&parameters)?;
    let seed = parameters.seed()?;

    let desk = desks.admit().await;
    let search = desk.run(move |gone| {
        let stop = gone.with_deadline(Instant::now() + LONGEST_SEARCH);
        let tablebase = tablebases.get(rules)?;
        match Miner::new(&tablebase, filter).stopped_by(&stop).seeded(seed, count) {
            Err(Error::Interrupted) => {
                let problem = PuzzleProblem::SearchTooLong { seconds: LONGEST_SEARCH.as_secs() };
                Err(Refusal::of(StatusCode::SERVICE_UNAVAILABLE, problem))
            }
            found => Ok(found?.into()),
        }
    });
    search.await
}

/// Each game is searched under the rules that a review judges it by. Those that cannot be read, or
/// need a rule that we lack, have no puzzles, and a review names them.
fn in_file(request: FileRequest<'_>) -> Result<Puzzles, Refusal> {
    let Wishes { filter, count } = Wishes::read(request.parameters)?;
    let records: Vec<Record> = request.games()?.into_iter().flatten().collect();
    let (playable, others): (Vec<_>, Vec<_>) =
        records.into_iter().partition(|record| record.lacked().is_empty());
    // With no game to search, an empty list would hide the reason.
    if let (None, Some(other)) = (playable.first(), others.first()) {
        other.rules.judged.exactly().map_err(TextProblem::from)?;
    }
    let games = playable.into_iter().map(|record| record.game).collect();
    Ok(puzzles_in_games(request.tablebases, games, &filter, count, request.gone)?.into())
}

/// The reply of `/api/try`.
pub fn judge(tablebases: &Tablebases, rules: Rules, parameters: &Parameters) -> Result<TryJson, Refusal> {
    let game = parameters.turn(rules)?.into_game()?;
    let played = parameters.played()?;
    Ok(judge_try(&*tablebases.get(game.position().rules())?, &game, played)?)
}
