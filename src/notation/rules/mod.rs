//! What a text says of the rules that its game was played by, and which rules it is judged by.

mod choice;
mod lacked;
mod problem;
mod settings;
mod stated;
mod tag;
mod variant;

pub use choice::{FullRules, RuleChoice, RuleDifference, RulesOrigin};
pub use lacked::LackedRule;
pub use problem::RulesProblem;
pub use settings::Settings;
pub use stated::{Site, StatedRules};
pub use tag::{RULES_TAG, read_rules, write_rules};
pub use variant::{Variant, variant_id, variant_name};
