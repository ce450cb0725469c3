//! `POST /api/query`: a line of JSON for each position of a batch, in order.
//!
//! The reply is made in rounds, each when the client has taken the one before. So a batch holds
//! little memory, and stops when its client has gone.

use std::io::Cursor;
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::{Request, State};
use axum::http::{Uri, header};
use axum::routing::{MethodRouter, post};
use futures_util::{StreamExt, stream};

use super::Refusal;
use super::parameters::Parameters;
use super::query::Detail;
use super::work::{Desk, Desks};
use crate::notation::{BatchEntry, BatchReader, Notation};
use crate::present::{QueryJson, to_json};
use crate::probe::Tablebases;
use crate::stop::Stop;
use crate::{Rules, parallel};

/// Half a million positions in our own notation.
const MOST_BYTES: usize = 16 << 20;

pub fn route(desks: Desks) -> MethodRouter<Arc<Tablebases>> {
    post(async move |State(tablebases): State<Arc<Tablebases>>, uri: Uri, request: Request| {
        let (desk, body) = desks.admit_with_body(request, MOST_BYTES).await?;
        let parameters = Parameters::read(&uri, &["notation", "value_only"])?;
        let asked = BatchQuestion {
            rules: parameters.rules(tablebases.main().rules())?,
            notation: parameters.notation()?,
            detail: Detail::asked_for(&parameters)?,
            tablebases,
        };
        let rest =
            RestOfBatch { desk, asked, entries: BatchReader::new(Cursor::new(body)), has_begun: false };
        Ok::<_, Refusal>(([(header::CONTENT_TYPE, "application/x-ndjson")], reply(rest).await?))
    })
}

/// Waits for the first round, so that a body that is no batch at all is refused with a status.
async fn reply(batch: RestOfBatch) -> Result<Body, Refusal> {
    let Some((first_round, rest)) = batch.next_round().await? else { return Ok(Body::empty()) };
    let rounds = stream::iter([Ok(first_round)]).chain(stream::try_unfold(rest, RestOfBatch::next_round));
    Ok(Body::from_stream(rounds))
}

/// The part of a batch that has yet to be answered.
struct RestOfBatch {
    desk: Desk,
    asked: BatchQuestion,
    entries: BatchReader<Cursor<Bytes>>,
    has_begun: bool,
}

impl RestOfBatch {
    /// The next lines of the reply and what is then left, or `None` at the end.
    async fn next_round(mut self) -> Result<Option<(String, RestOfBatch)>, Refusal> {
        let desk = self.desk.clone();
        desk.run(move |gone| Ok(self.answer_round(gone)?.map(|lines| (lines, self)))).await
    }

    fn answer_round(&mut self, gone: &Stop) -> Result<Option<String>, Refusal> {
        // Either way, a round usually makes about 100 kB.
        let length = match self.asked.detail {
            Detail::Value => 512,
            Detail::Moves => 64,
        };
        let entries = self.entries.by_ref().take(length);
        let round: Vec<Result<BatchEntry, Refusal>> = entries.map(|entry| Ok(entry?)).collect();
        match round.first() {
            None => return Ok(None),
            Some(Err(unreadable)) if !self.has_begun => return Err(unreadable.clone()),
            Some(_) => self.has_begun = true,
        }
        let lines = parallel::try_map(round, |entry| {
            gone.check().map(|()| json_line(entry.and_then(|entry| self.asked.answer(&entry))))
        });
        Ok(Some(lines?.concat()))
    }
}

/// What is asked about every position.
struct BatchQuestion {
    tablebases: Arc<Tablebases>,
    rules: Rules,
    notation: Notation,
    detail: Detail,
}

impl BatchQuestion {
    fn answer(&self, entry: &BatchEntry) -> Result<QueryJson, Refusal> {
        self.detail.answer(&self.tablebases, entry.read(self.rules, self.notation)?)
    }
}

fn json_line(outcome: Result<QueryJson, Refusal>) -> String {
    let json = match outcome {
        Ok(answer) => to_json(&answer),
        Err(refusal) => to_json(&refusal),
    };
    json + "\n"
}
