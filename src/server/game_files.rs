//! Routes that take a file of games, whose work can last long and whose replies can be large.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{Uri, header};
use axum::routing::{MethodRouter, post};
use serde::Serialize;

use super::parameters::Parameters;
use super::work::Desks;
use super::{Refusal, ServerProblem};
use crate::Rules;
use crate::notation::{self, Record, read_records};
use crate::present::to_json;
use crate::probe::Tablebases;
use crate::stop::Stop;

/// Enough for a thousand games with a clock time at every move.
const MOST_BYTES: usize = 4 << 20;

/// The most plies in a file. Each takes a hundred times more memory when reviewed than as text.
const MOST_PLIES: usize = 200_000;

/// A request with a file of games.
pub struct FileRequest<'a> {
    pub tablebases: &'a Tablebases,
    rules: Rules,
    pub parameters: &'a Parameters,
    file: &'a [u8],
    /// Raised when the client has gone.
    pub gone: &'a Stop,
}

impl FileRequest<'_> {
    /// The file's games, unless its only one is bad, or they have more plies than a reply has room for.
    pub fn games(&self) -> Result<Vec<Result<Record, notation::TextProblem>>, Refusal> {
        let choice = self.parameters.choice_for_records(self.rules)?;
        let games = read_records(self.file, &choice, self.parameters.notation()?)?;
        if let [Err(problem)] = &games[..] {
            return Err(problem.clone().into());
        }
        let plies = games.iter().flatten().map(|record| record.game.moves().len()).sum();
        if plies > MOST_PLIES {
            return Err(ServerProblem::TooManyPlies { plies, most_plies: MOST_PLIES }.into());
        }
        Ok(games)
    }
}

/// A POST route that takes a file, the named parameters and the rules, and answers in JSON.
pub fn route<T: Serialize + 'static>(
    desks: Desks,
    names: &'static [&'static str],
    answer: fn(FileRequest<'_>) -> Result<T, Refusal>,
) -> MethodRouter<Arc<Tablebases>> {
    post(async move |State(tablebases): State<Arc<Tablebases>>, uri: Uri, request: Request| {
        let (desk, file) = desks.admit_with_body(request, MOST_BYTES).await?;
        let parameters = Parameters::read(&uri, names)?;
        let rules = parameters.rules(tablebases.main().rules())?;
        let work = move |gone: &Stop| {
            let request =
                FileRequest { tablebases: &tablebases, rules, parameters: &parameters, file: &file, gone };
            Ok(to_json(&answer(request)?))
        };
        let json = desk.run(work).await?;
        Ok::<_, Refusal>(([(header::CONTENT_TYPE, "application/json")], desk.until_sent(json)))
    })
}
