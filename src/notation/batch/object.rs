//! A line of JSON Lines: a row of `export`, an answer of `query`, or a position with its moves.

use std::fmt;

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::row::{Heading, NamedCells};
use crate::game::{Rules, Turn};
use crate::notation::problem::TextProblem;
use crate::notation::record::Notation;

/// Whether a line starts an object, or an array of them.
pub fn is_json(line: &str) -> bool {
    let line = line.trim_start();
    let after_bracket = line.strip_prefix('[').map(str::trim_start);
    line.starts_with('{') || after_bracket.is_some_and(|rest| rest.is_empty() || rest.starts_with('{'))
}

pub fn read(line: &str, rules: Rules, notation: Notation) -> Result<Turn, TextProblem> {
    if line.trim_start().starts_with('[') {
        let cause = "this is an array, and a batch takes one object a line (JSON Lines)".to_owned();
        return Err(TextProblem::BadJson { cause });
    }
    // The batch numbers its own lines.
    let bad_json = |cause: serde_json::Error| TextProblem::BadJson {
        cause: cause.to_string().replace("at line 1 column", "at column"),
    };
    let KnownFields(fields) = serde_json::from_str(line).map_err(bad_json)?;
    let mut row = NamedCells::default();
    for (column, value) in fields {
        row.set(column, text_of(value).into())?;
    }
    row.read(rules, notation).map_err(|problem| match problem {
        TextProblem::EmptyCell { .. } => TextProblem::ObjectWithoutPosition,
        other => other,
    })
}

/// A value as a cell would hold it.
fn text_of(value: Value) -> String {
    let is_ranked_move = |item: &Value| item.get("move").is_some() && item.get("value").is_some();
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        // Our own answers list the legal moves with their values. They are no history.
        Value::Array(items) if items.iter().all(is_ranked_move) => String::new(),
        Value::Array(items) if items.iter().all(Value::is_string) => {
            items.into_iter().map(text_of).collect::<Vec<_>>().join(" ")
        }
        // Its braces would make it a comment.
        Value::Object(_) => "object".to_owned(),
        other => other.to_string(),
    }
}

/// The fields of an object that are columns of ours. Unlike a map, it keeps both of two with one name.
struct KnownFields(Vec<(Heading, Value)>);

impl<'de> Deserialize<'de> for KnownFields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<KnownFields, D::Error> {
        deserializer.deserialize_map(KnownFields(Vec::with_capacity(8)))
    }
}

impl<'de> Visitor<'de> for KnownFields {
    type Value = KnownFields;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<KnownFields, A::Error> {
        while let Some(name) = object.next_key::<String>()? {
            match Heading::named(&name) {
                Some(column) => self.0.push((column, object.next_value()?)),
                None => _ = object.next_value::<IgnoredAny>()?,
            }
        }
        Ok(self)
    }
}
