//! A strategy as bytes. `docs/strategy.md` specifies them, and every later release must read them.

use std::collections::BTreeMap;

use bincode::config::{self, Config};

use super::section::Section;
use crate::error::StrategyProblem;
use crate::game::Table;

const MAGIC: &[u8] = b"\x89TRILHS\n";

const VERSION: u32 = 1;

/// No length in a file makes the reader ask for more memory than this.
const MOST_BYTES: usize = 1 << 28;

/// All that stands between the version and the checksum.
#[derive(Clone, bincode::Encode, bincode::Decode)]
pub struct Contents {
    pub men: u8,
    pub flying: bool,
    /// By [`key_of`] the table, for those in which the strategy can be to move.
    pub sections: BTreeMap<[u8; 4], Section>,
}

pub fn key_of(table: Table) -> [u8; 4] {
    [table.mover, table.opponent, table.mover_hand, table.opponent_hand]
}

/// Little-endian numbers of fixed width.
fn encoding() -> impl Config {
    config::standard().with_fixed_int_encoding().with_limit::<MOST_BYTES>()
}

impl Contents {
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = bincode::encode_to_vec(self, encoding()).expect("writing to memory cannot fail");
        let mut bytes = [MAGIC, &VERSION.to_le_bytes(), &body].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Contents, StrategyProblem> {
        if !bytes.starts_with(MAGIC) {
            return Err(StrategyProblem::NotAStrategy);
        }
        let (checked, checksum) = bytes.split_last_chunk().ok_or(StrategyProblem::Damaged)?;
        if crc32fast::hash(checked) != u32::from_le_bytes(*checksum) {
            return Err(StrategyProblem::Damaged);
        }
        let after_magic = checked.strip_prefix(MAGIC);
        let (version, body) =
            after_magic.and_then(<[u8]>::split_first_chunk).ok_or(StrategyProblem::Senseless)?;
        let version = u32::from_le_bytes(*version);
        if version != VERSION {
            return Err(StrategyProblem::Newer { version });
        }
        match bincode::decode_from_slice::<Contents, _>(body, encoding()) {
            Ok((contents, length)) if length == body.len() && contents.is_well_formed() => Ok(contents),
            _ => Err(StrategyProblem::Senseless),
        }
    }

    fn is_well_formed(&self) -> bool {
        let has_ribbons =
            |section: &Section| section.sieve.ribbon.is_well_formed() && section.ranks.is_well_formed();
        self.sections.values().all(has_ribbons)
    }
}
