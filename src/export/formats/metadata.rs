//! What SQLite and Parquet files say about themselves.

use crate::export::selection::{SampleOrigin, Selection};
use crate::game::{Point, RuleOption, Rules, Table};

const GENERATOR: &str = concat!("trilha ", env!("CARGO_PKG_VERSION"));

const POINT_OF_VIEW: &str = "values are for the player to move, who is always White, at clock 0; \
                             with Black to move, exchange the colours and the hands";
const POINT_OF_VIEW_AT_ODDS: &str = "values are for the player to move, at clock 0; where Black is to move \
                                     and has no row, exchange the colours and the hands";
const EVERY_ARRANGEMENT: &str = "every arrangement has its own row";
const ONE_OF_EACH_CLASS: &str = "one row for each class: the least board text, with . before B before W, among \
                                 those of its 16 images that fit any selected_pattern; the images are the \
                                 square's turns and reflections, with and without exchanging the outer and \
                                 inner rings, and weight is how many of them differ";
const BANS: &str = "no row has a return ban; one that a move starts counts in the values and the moves";
const DISTANCES: &str = "plies to the next removal, placement or the end (dtz), and to the end (dtm)";

pub struct MetadataEntry {
    pub key: String,
    pub text: String,
}

pub fn describe(rules: Rules, tables: &[Table], selection: &Selection) -> Vec<MetadataEntry> {
    let mut entries = Vec::new();
    let mut add = |key: &str, text: &dyn ToString| {
        entries.push(MetadataEntry { key: key.to_owned(), text: text.to_string() })
    };

    add("generator", &GENERATOR);
    add("rules", &rules);
    for option in RuleOption::ALL {
        add(&option.name().replace('-', "_"), &option.value(rules));
    }
    add("point_of_view", &if rules.is_at_odds() { POINT_OF_VIEW_AT_ODDS } else { POINT_OF_VIEW });
    add("points", &between_spaces(Point::all()));
    add("folded", &!selection.all_symmetries);
    add("symmetry", &if selection.all_symmetries { EVERY_ARRANGEMENT } else { ONE_OF_EACH_CLASS });
    add("distances", &DISTANCES);
    if rules.return_ban().is_some() {
        add("bans", &BANS);
    }
    add("tables", &between_spaces(tables));

    if let Some(pattern) = selection.pattern {
        add("selected_pattern", &pattern);
    }
    if !selection.values.is_empty() {
        add("selected_values", &between_spaces(&selection.values));
    }
    if let Some(range) = selection.dtz {
        add("selected_dtz", &range);
    }
    if let Some(range) = selection.dtm {
        add("selected_dtm", &range);
    }
    if selection.only_move {
        add("selected_only_move", &true);
    }
    if selection.zugzwang {
        add("selected_zugzwang", &true);
    }
    if let Some(sample) = selection.sample {
        add(if sample.origin == SampleOrigin::Played { "played" } else { "sample" }, &sample.rows);
        add("seed", &sample.seed);
        if sample.balanced {
            add("balanced", &true);
        }
    }
    entries
}

fn between_spaces(items: impl IntoIterator<Item: ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
