//! What SQLite and Parquet files say about themselves.

use super::Selection;
use crate::game::{FullBoard, Point, Rules, Table};

/// Pairs of a key and its text.
pub type Metadata = Vec<(&'static str, String)>;

pub const GENERATOR: &str = concat!("trilha ", env!("CARGO_PKG_VERSION"));

pub fn describe(rules: Rules, tables: &[Table], selection: &Selection) -> Metadata {
    let symmetry = if selection.all_symmetries {
        "every arrangement has its own row"
    } else {
        "one row for each class: the least board text, with . before B before W, among its 16 images under \
         the square's turns and reflections, with and without exchanging the outer and inner rings"
    };
    let point_of_view = "values are for the player to move, who is always White, at clock 0; \
                         with Black to move, exchange the colours and the hands";
    let mut metadata = vec![
        ("generator", GENERATOR.to_owned()),
        ("rules", rules.to_string()),
        ("men", rules.men().to_string()),
        ("diagonals", rules.diagonals().to_string()),
        ("flying", rules.flying().to_string()),
        ("limit", rules.limit().map_or("none".to_owned(), |plies| plies.to_string())),
        ("full_board", if rules.full_board() == FullBoard::Draw { "draw" } else { "loss" }.to_owned()),
        ("point_of_view", point_of_view.to_owned()),
        ("points", words(Point::all())),
        ("symmetry", symmetry.to_owned()),
        ("distances", "plies to the next removal or the end (dtz), and to the end (dtm)".to_owned()),
        ("tables", words(tables)),
    ];
    let filters = [
        ("selected_values", (!selection.values.is_empty()).then(|| words(&selection.values))),
        ("selected_dtz", selection.dtz.map(|range| range.to_string())),
        ("selected_dtm", selection.dtm.map(|range| range.to_string())),
        ("sample", selection.sample.map(|sample| sample.rows.to_string())),
        ("seed", selection.sample.map(|sample| sample.seed.to_string())),
    ];
    metadata.extend(filters.into_iter().filter_map(|(key, text)| Some((key, text?))));
    metadata
}

fn words(items: impl IntoIterator<Item: ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
