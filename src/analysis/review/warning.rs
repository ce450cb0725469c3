//! What limits a review. Each is a code with arguments, as the problems of `game` are.

use serde::Serialize;

use super::SiteDifferences;
use crate::game::Ending;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum Warning {
    /// The record goes on after a draw by the move limit or by repetition.
    PlayedPastDraw {
        ply: usize,
        #[serde(serialize_with = "Ending::serialize_as_code")]
        rule: Ending,
    },

    /// Some positions have no value. The command solves the first of their tables.
    MissingTables { command: String },

    /// The search for repetitions ran out of memory after so many plies, the first of which is `ply`.
    RepetitionUnknown { ply: usize, plies: usize },

    /// The game is judged by its site's rules, though no table is solved for them.
    SiteRulesUsed(SiteDifferences),

    /// The game is not judged by its site's rules. The command solves their tables.
    SiteRulesUnsolved {
        #[serde(flatten)]
        site: SiteDifferences,
        command: String,
    },
}
