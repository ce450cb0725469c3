//! The parameters of a query string. One that is repeated or unknown is an error, never ignored.

use std::str::FromStr;

use axum::extract::Query;
use axum::http::Uri;

use crate::{Error, FullBoard, Result, Rules};

pub struct Parameters(Vec<(String, String)>);

/// Those that every route takes, named after the command line's flags.
const RULES: [&str; 6] = ["rules", "men", "diagonals", "flying", "limit", "full_board"];

impl Parameters {
    /// Reads the parameters of a route that takes those named, besides the rules.
    pub fn read(uri: &Uri, names: &[&str]) -> Result<Parameters> {
        let Query(pairs): Query<Vec<(String, String)>> =
            Query::try_from_uri(uri).map_err(|rejection| Error::Invalid(rejection.body_text()))?;
        let known = [names, &RULES].concat();
        for (index, (name, _)) in pairs.iter().enumerate() {
            if !known.contains(&name.as_str()) {
                let known = known.join(", ");
                return Err(Error::Invalid(format!(
                    "there is no parameter {name:?}; this route takes {known}"
                )));
            }
            if pairs[..index].iter().any(|(earlier, _)| earlier == name) {
                return Err(Error::Invalid(format!("the parameter {name} is given twice")));
            }
        }
        Ok(Parameters(pairs))
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(given, _)| given == name).map(|(_, value)| value.as_str())
    }

    pub fn position(&self) -> Result<&str> {
        self.text("position").ok_or_else(|| {
            Error::Invalid("the parameter position is needed, as in position=start".to_owned())
        })
    }

    pub fn moves(&self) -> &str {
        self.text("moves").unwrap_or_default()
    }

    pub fn parsed<T: FromStr>(&self, name: &str, expected: &str) -> Result<Option<T>> {
        self.text(name).map(|text| text.parse().map_err(|_| unexpected(name, expected, text))).transpose()
    }

    /// The preset that is asked for, or else the server's rules, as the other parameters change it.
    pub fn rules(&self, default: Rules) -> Result<Rules> {
        let base = self.text("rules").map_or(Ok(default), Rules::preset)?;
        let limit = match self.text("limit") {
            Some("none") => None,
            _ => self.parsed("limit", "from 1 to 65535, or none")?.or(base.limit()),
        };
        let full_board = match self.text("full_board") {
            None => base.full_board(),
            Some("draw") => FullBoard::Draw,
            Some("loss") => FullBoard::Loss,
            Some(text) => return Err(unexpected("full_board", "draw or loss", text)),
        };
        base.with_diagonals(self.parsed("diagonals", "true or false")?.unwrap_or(base.diagonals()))
            .with_flying(self.parsed("flying", "true or false")?.unwrap_or(base.flying()))
            .with_full_board(full_board)
            .with_men(self.parsed("men", "from 3 to 12")?.unwrap_or(base.men()))?
            .with_limit(limit)
    }
}

fn unexpected(name: &str, expected: &str, text: &str) -> Error {
    Error::Invalid(format!("the parameter {name} is {expected}, not {text:?}"))
}
