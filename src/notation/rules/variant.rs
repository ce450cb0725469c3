//! What a record's `Variant` tag, or a puzzle's id, means for the rules.

use super::problem::RulesProblem;
use super::settings::Settings;
use crate::game::{RuleChanges, RuleOption, Rules};
use crate::notation::text::{excerpt, name_key};

/// One of Sanmill's named games.
struct Named {
    name: &'static str,
    id: &'static str,
    /// Where it differs from [`USUAL`].
    settings: &'static [(&'static str, &'static str)],
}

const USUAL: [(&str, &str); 7] = [
    ("PiecesCount", "9"),
    ("HasDiagonalLines", "false"),
    ("MayFly", "true"),
    ("flyPieceCount", "3"),
    ("MayMoveInPlacingPhase", "false"),
    ("MayRemoveFromMillsAlways", "false"),
    ("StalemateAction", "0"),
];

const NAMED: [Named; 4] = [
    Named { name: "Nine Men's Morris", id: "standard_9mm", settings: &[] },
    Named {
        name: "Twelve Men's Morris",
        id: "twelve_mens_morris",
        settings: &[("PiecesCount", "12"), ("HasDiagonalLines", "true")],
    },
    Named {
        name: "Morabaraba",
        id: "morabaraba",
        settings: &[
            ("PiecesCount", "12"),
            ("HasDiagonalLines", "true"),
            ("BoardFullAction", "4"),
            ("EndgameNMoveRule", "10"),
            ("RestrictRepeatedMillsFormation", "true"),
        ],
    },
    Named {
        name: "Lasker Morris",
        id: "lasker_morris",
        settings: &[("PiecesCount", "10"), ("MayMoveInPlacingPhase", "true")],
    },
];

const CUSTOM: &str = "Custom";

pub enum Variant {
    /// One of Sanmill's, with as many of its settings as the name gives.
    Sanmill(Settings),
    /// One of our presets.
    Preset(Rules),
    Unstated,
}

impl Variant {
    pub fn read(name: &str) -> Result<Variant, RulesProblem> {
        let key = name_key(name);
        if key.is_empty() {
            return Ok(Variant::Unstated);
        }
        let sanmill = Named::find(name).map(Named::all_settings).or_else(|| custom_settings(&key));
        let preset = || Rules::preset(&key).ok().map(Variant::Preset);
        sanmill
            .map(Variant::Sanmill)
            .or_else(preset)
            .ok_or_else(|| RulesProblem::UnknownVariant { name: excerpt(name) })
    }
}

/// The name under which Sanmill can play a game's moves. The one that the game was `given` is kept
/// if it will do.
pub fn variant_name(rules: Rules, given: Option<&str>) -> &'static str {
    let mut candidates = given.and_then(Named::find).into_iter().chain(&NAMED);
    candidates.find(|named| named.has_the_moves_of(rules)).map_or(CUSTOM, |named| named.name)
}

impl Named {
    fn find(name: &str) -> Option<&'static Named> {
        let key = name_key(name);
        NAMED.iter().find(|named| name_key(named.name) == key || name_key(named.id) == key)
    }

    fn all_settings(&self) -> Settings {
        let mut settings = Settings::default();
        USUAL.iter().chain(self.settings).for_each(|(name, value)| settings.set(name, value));
        settings
    }

    fn has_the_moves_of(&self, rules: Rules) -> bool {
        let Ok(asked) = self.all_settings().asked() else { return false };
        let differences = RuleChanges::between(rules, asked.changes.applied_to(rules));
        // Flying with a piece in hand is too rare to deny a Lasker game its name.
        let is_minor = |option: &RuleOption| {
            matches!(option, RuleOption::EndgameLimit | RuleOption::FullBoard | RuleOption::EmptyHandFlying)
        };
        differences.given().iter().all(is_minor)
    }
}

/// Reads the key of `Custom`, or of an id such as `custom_10p_nodiag`.
fn custom_settings(key: &str) -> Option<Settings> {
    let mut settings = Settings::default();
    let board = key.strip_prefix("custom")?;
    if !board.is_empty() {
        let (men, lines) = board.split_once('p').filter(|(_, lines)| ["diag", "nodiag"].contains(lines))?;
        settings.set("PiecesCount", men);
        settings.set("HasDiagonalLines", if lines == "diag" { "true" } else { "false" });
    }
    Some(settings)
}
