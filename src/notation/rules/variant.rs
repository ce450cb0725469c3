//! What a record's `Variant` tag, or a puzzle's id, means for the rules.

use super::choice::is_same_game;
use super::problem::RulesProblem;
use super::settings::Settings;
use super::stated::{Site, without_safe_mills};
use crate::game::{RuleOption, Rules};
use crate::notation::text::{excerpt, name_key};

/// One of Sanmill's named games.
struct Named {
    name: &'static str,
    id: &'static str,
    /// Where it differs from [`NINE_MEN`].
    settings: &'static [(&'static str, &'static str)],
}

pub(super) const NINE_MEN: [(&str, &str); 9] = [
    ("PiecesCount", "9"),
    ("HasDiagonalLines", "false"),
    ("MayFly", "true"),
    ("flyPieceCount", "3"),
    ("MayMoveInPlacingPhase", "false"),
    ("MayRemoveFromMillsAlways", "false"),
    ("MayRemoveMultiple", "false"),
    ("RestrictRepeatedMillsFormation", "false"),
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
    /// One of Sanmill's named games.
    Named(Settings),
    /// Any other game of Sanmill's, with the few settings that its id gives.
    Custom(Settings),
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
        let named = Named::find(name).map(|named| Variant::Named(named.all_settings()));
        let custom = || custom_settings(&key).map(Variant::Custom);
        let preset = || Rules::preset(&key).ok().map(Variant::Preset);
        named
            .or_else(custom)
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

/// The id under which Sanmill applies a puzzle's settings. Under a named game's id it ignores them, so
/// only that very game may have it.
pub fn variant_id(rules: Rules) -> String {
    let lines = if rules.diagonals() { "diag" } else { "nodiag" };
    let custom = || format!("custom_{}p_{lines}", rules.most_men());
    NAMED.iter().find(|named| named.is_the_game_of(rules)).map_or_else(custom, |named| named.id.to_owned())
}

impl Named {
    fn find(name: &str) -> Option<&'static Named> {
        let key = name_key(name);
        NAMED.iter().find(|named| name_key(named.name) == key || name_key(named.id) == key)
    }

    fn all_settings(&self) -> Settings {
        Settings::of(NINE_MEN.iter().chain(self.settings))
    }

    fn is_the_game_of(&self, rules: Rules) -> bool {
        let mut settings = Site::Sanmill.settings();
        settings.overlay(&self.all_settings());
        settings.rules_over(without_safe_mills(rules)).is_ok_and(|own| is_same_game(own, rules))
    }

    fn has_the_moves_of(&self, rules: Rules) -> bool {
        let Ok(asked) = self.all_settings().over(without_safe_mills(rules)) else { return false };
        let is_minor = |option| match option {
            RuleOption::EndgameLimit | RuleOption::FullBoard => true,
            // Flying with a piece in hand is too rare to deny a Lasker game its name.
            RuleOption::EmptyHandFlying => true,
            // Sanmill's reading allows every move that the federation's does.
            RuleOption::ReturnBan => rules.return_ban().and(asked.rules.return_ban()).is_some(),
            _ => false,
        };
        rules.differences(asked.rules).all(is_minor)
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
