//! The protocol's options, and the rules that they amount to.

use std::collections::BTreeMap;

use crate::{Error, FullBoard, Result, Rules};

/// Rule options of which only Sanmill's default is solved here.
const FIXED: [(&str, &str); 12] = [
    ("PiecesAtLeastCount", "3"),
    ("StalemateAction", "0"),
    ("MillFormationActionInPlacingPhase", "0"),
    ("MayRemoveMultiple", "false"),
    ("MayRemoveFromMillsAlways", "false"),
    ("MayMoveInPlacingPhase", "false"),
    ("RestrictRepeatedMillsFormation", "false"),
    ("OneTimeUseMill", "false"),
    ("IsDefenderMoveFirst", "false"),
    ("CustodianCaptureEnabled", "false"),
    ("InterventionCaptureEnabled", "false"),
    ("LeapCaptureEnabled", "false"),
];

/// Values of `BoardFullAction`. It is always White who faces a full board.
const WHITE_LOSES: u16 = 0;
const DRAW: u16 = 4;

/// Values are kept as they were sent and judged together, since whether one is supported can depend
/// on another that comes later.
pub struct Settings {
    /// Each option's value, by its name.
    values: BTreeMap<&'static str, String>,
    /// The `option` lines of the handshake.
    declarations: Vec<String>,
}

impl Settings {
    /// The options at their defaults, which are these rules.
    pub fn new(rules: Rules) -> Settings {
        let full_board = if rules.full_board() == FullBoard::Loss { WHITE_LOSES } else { DRAW };
        let spins = [
            ("PiecesCount", rules.men().into(), 3, 12),
            ("flyPieceCount", 3, 3, 3),
            ("NMoveRule", rules.limit().unwrap_or(0), 0, u16::MAX),
            ("EndgameNMoveRule", 0, 0, u16::MAX),
            ("BoardFullAction", full_board, WHITE_LOSES, DRAW),
        ];
        let checks = [
            ("HasDiagonalLines", rules.diagonals()),
            ("MayFly", rules.flying()),
            ("ThreefoldRepetitionRule", true),
            ("Shuffling", true),
            ("StrictFailurePolicy", false),
        ];
        let mut values = BTreeMap::from(FIXED.map(|(name, value)| (name, value.to_owned())));
        let mut declarations = Vec::new();
        for (name, default, min, max) in spins {
            values.insert(name, default.to_string());
            declarations.push(format!("option name {name} type spin default {default} min {min} max {max}"));
        }
        for (name, default) in checks {
            values.insert(name, default.to_string());
            declarations.push(format!("option name {name} type check default {default}"));
        }
        Settings { values, declarations }
    }

    pub fn declarations(&self) -> &[String] {
        &self.declarations
    }

    /// Ignores names that it does not know: clients send many that steer a search.
    pub fn set(&mut self, name: &str, value: &str) {
        if let Some((_, old)) = self.values.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            *old = value.to_ascii_lowercase();
        }
    }

    /// Whether an option of type `check` is on.
    pub fn is_on(&self, name: &str) -> bool {
        self.values[name] == "true"
    }

    /// The rules, or the option that keeps the engine from playing.
    pub fn rules(&self) -> Result<Rules> {
        if let Some((name, only)) = FIXED.iter().find(|(name, only)| self.values[name] != *only) {
            return Err(self.unsupported(name, &format!("trilha has this rule only as {only}")));
        }
        for name in ["ThreefoldRepetitionRule", "Shuffling", "StrictFailurePolicy"] {
            self.check(name)?;
        }
        let men = u8::try_from(self.number("PiecesCount")?).ok().and_then(|n| Rules::TRILHA.with_men(n).ok());
        let rules = men
            .ok_or_else(|| self.unsupported("PiecesCount", "a side has from 3 to 12 men"))?
            .with_diagonals(self.check("HasDiagonalLines")?)
            .with_flying(self.check("MayFly")?)
            .with_limit(self.limit()?)?;
        if rules.flying() && self.number("flyPieceCount")? != 3 {
            return Err(self.unsupported("flyPieceCount", "a side flies with 3 pieces"));
        }
        match self.number("BoardFullAction")? {
            // Fewer men cannot fill the board.
            _ if rules.men() < 12 => Ok(rules),
            WHITE_LOSES => Ok(rules.with_full_board(FullBoard::Loss)),
            DRAW => Ok(rules.with_full_board(FullBoard::Draw)),
            _ => Err(self.unsupported("BoardFullAction", "a full board is 0 (White loses) or 4 (a draw)")),
        }
    }

    fn limit(&self) -> Result<Option<u16>> {
        let plies = |name| self.number(name).map(|plies| (plies > 0).then_some(plies));
        let limit = plies("NMoveRule")?;
        if plies("EndgameNMoveRule")?.is_some_and(|endgame| limit.is_none_or(|limit| endgame < limit)) {
            let reason = "there is one limit for the whole game, so it must be 0 or no less than NMoveRule";
            return Err(self.unsupported("EndgameNMoveRule", reason));
        }
        Ok(limit)
    }

    fn check(&self, name: &str) -> Result<bool> {
        self.values[name].parse().map_err(|_| self.unsupported(name, "expected true or false"))
    }

    fn number(&self, name: &str) -> Result<u16> {
        self.values[name].parse().map_err(|_| self.unsupported(name, "expected a number from 0 to 65535"))
    }

    fn unsupported(&self, name: &str, reason: &str) -> Error {
        Error::Invalid(format!("{name} = {:.40} is not supported: {reason}", self.values[name]))
    }
}
