//! The start of a table file: what it holds, under which rules, and the table's statistics.
//!
//! ```text
//! magic (8) | version (4) | length (4) | the fields of `wire.rs` (length) | checksum of all that (8)
//! ```

use twox_hash::XxHash3_64;

use super::identity::{Identity, changed_options};
use super::statistics::{Longest, Statistics};
use super::stream::Stream;
use super::wire;
use crate::error::Fault;
use crate::game::{FullBoard, MOST_MEN, Rules, Table};

const MAGIC: [u8; 8] = *b"\x89TRILHA\n";
/// The format that is written. Version 1, whose header has fewer rules, is only read.
const VERSION: u32 = 2;
const BEFORE_FIELDS: usize = 16;
const AFTER_FIELDS: usize = 8;

/// The most bytes that a header can take.
pub const MOST_HEADER_BYTES: usize = BEFORE_FIELDS + wire::MOST_BYTES + AFTER_FIELDS;

/// The streams, by their numbers in a file.
const STREAMS: [Stream; 3] = [Stream::Values, Stream::Dtz, Stream::Dtm];

/// How the body is coded, with its number in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Codec {
    /// There is no body: the positions follow from their successors.
    Derived = 0,
    /// The stream's runs, as `docs/format.md` gives them.
    Packed = 1,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub identity: Identity,
    pub codec: Codec,
    /// Of this stream's decoded contents.
    pub fingerprint: u64,
    /// Of the values that this stream goes with.
    pub values_fingerprint: u64,
    /// The bytes of the run index and the runs.
    pub body_bytes: u64,
    pub stats: Statistics,
}

/// The bytes of a header, which end in their checksum.
pub struct Frame<'a>(&'a [u8]);

impl<'a> Frame<'a> {
    /// Finds the header at the start of a file.
    pub fn read(file: &'a [u8]) -> Result<Frame<'a>, Fault> {
        if file.is_empty() {
            return Err(Fault::Empty);
        }
        // One wrong byte is damage. With more, this is somebody's other file.
        if file.iter().zip(MAGIC).filter(|&(&byte, magic)| byte != magic).count() > 1 {
            return Err(Fault::NotATable);
        }
        let version = u32_at(file, 8).ok_or(Fault::CutShort)?;
        // A later version may frame its header differently, so it is never called damaged.
        if version > VERSION {
            return Err(Fault::NewerVersion { version, known: VERSION });
        }
        let length = u32_at(file, 12).ok_or(Fault::CutShort)? as usize;
        let end = length.saturating_add(BEFORE_FIELDS + AFTER_FIELDS);
        let frame = Frame(file.get(..end).ok_or(Fault::CutShort)?);
        let passes = end <= MOST_HEADER_BYTES
            && file.starts_with(&MAGIC)
            && frame.checksum() == XxHash3_64::oneshot(&file[..end - AFTER_FIELDS]);
        if passes { Ok(frame) } else { Err(Fault::HeaderChecksum) }
    }

    /// For bytes that come from [`Header::encode`].
    pub fn unchecked(bytes: &'a [u8]) -> Frame<'a> {
        Frame(bytes)
    }

    /// Where the body starts.
    pub fn end(&self) -> usize {
        self.0.len()
    }

    pub fn checksum(&self) -> u64 {
        u64::from_le_bytes(*self.0.last_chunk().expect("a frame ends in its checksum"))
    }

    pub fn header(&self) -> Result<Header, Fault> {
        let fields = &self.0[BEFORE_FIELDS..self.end() - AFTER_FIELDS];
        match u32_at(self.0, 8) {
            Some(1) => Header::from_version_1(wire::decode(fields).ok_or(Fault::SenselessHeader)?),
            Some(2) => Header::from_version_2(wire::decode(fields).ok_or(Fault::SenselessHeader)?),
            _ => Err(Fault::SenselessHeader),
        }
    }
}

fn u32_at(bytes: &[u8], offset: usize) -> Option<u32> {
    bytes.get(offset..)?.first_chunk().copied().map(u32::from_le_bytes)
}

impl Header {
    /// The start of the file.
    pub fn encode(&self) -> Vec<u8> {
        let fields = wire::encode(self.to_version_2());
        let mut bytes = Vec::from(MAGIC);
        bytes.extend(VERSION.to_le_bytes());
        bytes.extend((fields.len() as u32).to_le_bytes());
        bytes.extend(fields);
        bytes.extend(XxHash3_64::oneshot(&bytes).to_le_bytes());
        bytes
    }

    fn from_version_1(fields: wire::Version1) -> Result<Header, Fault> {
        let rules = Rules::default()
            .with_diagonals(fields.diagonals)
            .with_flying(fields.flying)
            .with_full_board(if fields.full_board_loses { FullBoard::Loss } else { FullBoard::Draw })
            .with_limit((fields.limit > 0).then_some(fields.limit))
            .map_err(|_| Fault::SenselessHeader)?;
        Header::checked(rules, fields.counts, fields.contents)
    }

    fn to_version_2(self) -> wire::Version2 {
        let rules = self.identity.rules();
        let options: Vec<String> = changed_options(rules)
            .into_iter()
            .map(|option| format!("{}={}", option.name(), option.value(rules)))
            .collect();
        wire::Version2 { counts: self.counts(), options: options.join(" "), contents: self.contents() }
    }

    fn from_version_2(fields: wire::Version2) -> Result<Header, Fault> {
        let mut rules = Rules::default();
        for option in fields.options.split_whitespace() {
            let (name, value) = option.split_once('=').ok_or(Fault::SenselessHeader)?;
            rules =
                rules.with_option(name, value).map_err(|_| Fault::NewerRule { option: option.to_owned() })?;
        }
        Header::checked(rules, fields.counts, fields.contents)
    }

    fn counts(&self) -> wire::Counts {
        let Table { mover, opponent, mover_hand, opponent_hand } = self.identity.table();
        wire::Counts { mover, opponent, mover_hand, opponent_hand }
    }

    fn contents(&self) -> wire::StreamFields {
        let example = |Longest { plies, pieces: [mover, opponent] }| wire::Example { plies, mover, opponent };
        let stream = STREAMS.iter().position(|&stream| stream == self.identity.stream());
        wire::StreamFields {
            stream: stream.expect("every stream has a number") as u32,
            codec: self.codec as u16,
            fingerprint: self.fingerprint,
            values_fingerprint: self.values_fingerprint,
            body_bytes: self.body_bytes,
            wins: self.stats.wins,
            draws: self.stats.draws,
            losses: self.stats.losses,
            longest_win: self.stats.longest_win.map(example),
            longest_loss: self.stats.longest_loss.map(example),
        }
    }

    /// The header with these fields, if a solve could have written it.
    fn checked(rules: Rules, counts: wire::Counts, contents: wire::StreamFields) -> Result<Header, Fault> {
        let codec = match contents.codec {
            0 => Codec::Derived,
            1 => Codec::Packed,
            codec => return Err(Fault::NewerCodec { codec }),
        };
        let wire::Counts { mover, opponent, mover_hand, opponent_hand } = counts;
        let table = Table { mover, opponent, mover_hand, opponent_hand };
        // Checked first, since all that follows adds up the counts.
        if table.most_men() > MOST_MEN {
            return Err(Fault::SenselessHeader);
        }
        let stream = *STREAMS.get(contents.stream as usize).ok_or(Fault::SenselessHeader)?;
        let identity = Identity::new(rules, table, stream);
        let longest = |wire::Example { plies, mover, opponent }| Longest { plies, pieces: [mover, opponent] };
        let stats = Statistics {
            wins: contents.wins,
            draws: contents.draws,
            losses: contents.losses,
            longest_win: contents.longest_win.map(longest),
            longest_loss: contents.longest_loss.map(longest),
        };
        // The search that derives a position would never end on a cycle.
        let can_be_read = codec == Codec::Packed || !table.is_cyclic(rules);
        let is_ours = identity.is_possible() && identity.rules() == rules;
        if !(is_ours && can_be_read && stats.fit(table)) {
            return Err(Fault::SenselessHeader);
        }
        let wire::StreamFields { fingerprint, values_fingerprint, body_bytes, .. } = contents;
        Ok(Header { identity, codec, fingerprint, values_fingerprint, body_bytes, stats })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::identity::tests::many_identities;
    use crate::storage::tests::rules_with;

    fn header_of(identity: Identity) -> Header {
        let stats = Statistics { draws: identity.table().arrangements(), ..Statistics::default() };
        Header { identity, codec: Codec::Packed, fingerprint: 1, values_fingerprint: 2, body_bytes: 3, stats }
    }

    #[test]
    fn a_header_reads_back_as_it_was_written() {
        for header in many_identities().into_iter().map(header_of) {
            let bytes = header.encode();
            assert_eq!(Frame::read(&bytes).unwrap().header(), Ok(header));
        }
    }

    #[test]
    fn the_fields_lie_where_the_specification_says() {
        let rules = rules_with("limit=none blocked=draw");
        let bytes = header_of(Identity::new(rules, Table::sliding(12, 12), Stream::Dtz)).encode();
        let counts = [12, 12, 0, 0];
        let dtz_packed = [1, 0, 0, 0, 1, 0];
        let expected = [&counts[..], &23u64.to_le_bytes(), b"blocked=draw limit=none", &dtz_packed].concat();
        assert!(bytes[BEFORE_FIELDS..].starts_with(&expected));
    }

    #[test]
    fn a_rule_that_we_do_not_know_is_newer_and_not_damage() {
        let header = header_of(Identity::new(rules_with("fly-at=4"), Table::sliding(4, 4), Stream::Values));
        for option in ["fly-at=5", "huffing=true"] {
            let fields = wire::Version2 { options: option.to_owned(), ..header.to_version_2() };
            assert_eq!(Header::from_version_2(fields), Err(Fault::NewerRule { option: option.to_owned() }));
        }
    }

    #[test]
    fn a_table_on_a_cycle_is_never_derived() {
        let table = "3+1v3+1".parse().unwrap();
        let derived = |rules| {
            let header = header_of(Identity::new(rules, table, Stream::Values));
            Frame::unchecked(&Header { codec: Codec::Derived, ..header }.encode()).header()
        };
        assert!(derived(Rules::CLASSIC).is_ok());
        assert_eq!(derived(Rules::LASKER), Err(Fault::SenselessHeader));
    }
}
