//! What a text says of the rules that its game was played by.

mod choice;
mod lacked;
mod problem;
mod settings;
mod variant;
mod words;

pub use choice::{Chosen, Difference, RuleChoice, Site, SiteRules, Stated, is_draw_rule};
pub use lacked::LackedRule;
pub use problem::RulesProblem;
pub use settings::Settings;
pub use variant::{Variant, variant_name};
pub use words::{RULES_TAG, rules_from_words};
