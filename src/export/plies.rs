//! Ranges of distances.

use std::fmt;
use std::str::FromStr;

use crate::error::ExportProblem;

/// A range that includes both ends, written `5`, `5..9`, `5..` or `..9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plies {
    pub least: u16,
    pub most: u16,
}

impl Plies {
    /// A position without the distance is in no range.
    pub fn contains(self, distance: Option<u16>) -> bool {
        distance.is_some_and(|plies| (self.least..=self.most).contains(&plies))
    }
}

impl FromStr for Plies {
    type Err = ExportProblem;

    fn from_str(text: &str) -> Result<Plies, ExportProblem> {
        let number = |digits: &str| digits.parse().map_err(|_| ExportProblem::NotPlies);
        let Some((least, most)) = text.split_once("..=").or_else(|| text.split_once("..")) else {
            return number(text).map(|plies| Plies { least: plies, most: plies });
        };
        let least = if least.is_empty() { 0 } else { number(least)? };
        let most = if most.is_empty() { u16::MAX } else { number(most)? };
        if least <= most { Ok(Plies { least, most }) } else { Err(ExportProblem::PliesBackwards) }
    }
}

impl fmt::Display for Plies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Plies { least, most } if least == most => write!(f, "{least}"),
            Plies { least, most: u16::MAX } => write!(f, "{least}.."),
            Plies { least, most } => write!(f, "{least}..{most}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_read_and_print() {
        for (text, least, most) in
            [("5", 5, 5), ("5..9", 5, 9), ("5..=9", 5, 9), ("5..", 5, 65535), ("..9", 0, 9)]
        {
            let plies = Plies { least, most };
            assert_eq!(text.parse::<Plies>().unwrap(), plies);
            assert_eq!(plies.to_string().parse::<Plies>().unwrap(), plies);
        }
        for text in ["", "9..5", "-1", "5...9", "65536", "five"] {
            assert!(text.parse::<Plies>().is_err(), "{text}");
        }
    }
}
