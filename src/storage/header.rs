//! The start of a table file: what it holds, under which rules, and the table's statistics.

use bincode::{Decode, Encode};
use twox_hash::XxHash3_64;

use crate::game::{Depth, FullBoard, Rules, Table};

const MAGIC: [u8; 8] = *b"\x89TRILHA\n";
pub const VERSION: u32 = 1;

/// Far more than a header needs, and all that a damaged length can make us read.
const MOST_BYTES: usize = 4096;

/// Fixed-width little-endian fields, so that the format needs no knowledge of bincode.
const ENCODING: bincode::config::Configuration<
    bincode::config::LittleEndian,
    bincode::config::Fixint,
    bincode::config::Limit<MOST_BYTES>,
> = bincode::config::standard().with_fixed_int_encoding().with_limit();

/// What one file says about a table's positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
pub enum Stream {
    Values,
    Dtz,
    Dtm,
}

impl Stream {
    pub const ALL: [Stream; 3] = [Stream::Values, Stream::Dtz, Stream::Dtm];

    /// The files of a table that is solved to `depth`.
    pub fn of(table: Table, depth: Depth) -> impl Iterator<Item = Stream> {
        Stream::ALL
            .into_iter()
            .filter(move |&stream| stream.depth() <= depth && (stream != Stream::Dtz || table.is_sliding()))
    }

    pub fn depth(self) -> Depth {
        match self {
            Stream::Values => Depth::None,
            Stream::Dtz => Depth::Dtz,
            Stream::Dtm => Depth::Dtm,
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Stream::Values => "wdl",
            Stream::Dtz => "dtz",
            Stream::Dtm => "dtm",
        }
    }
}

/// A longest win or loss of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Longest {
    pub plies: u16,
    /// The mover's and the opponent's points in one such position.
    pub pieces: [u32; 2],
}

/// Counts are of all arrangements. The longest are in DTM for that stream, and otherwise in DTZ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct Stats {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub longest_win: Option<Longest>,
    pub longest_loss: Option<Longest>,
}

/// A table with just the rules that its values depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Identity {
    counts: [u8; 4],
    diagonals: bool,
    flying: bool,
    /// 0 for none.
    limit: u16,
    /// Never set where the board cannot fill any more.
    full_board_loses: bool,
    pub stream: Stream,
}

impl Identity {
    pub fn new(rules: Rules, table: Table, stream: Stream) -> Identity {
        Identity {
            counts: [table.mover, table.opponent, table.mover_hand, table.opponent_hand],
            diagonals: rules.diagonals(),
            flying: rules.flying(),
            limit: rules.limit().unwrap_or(0),
            full_board_loses: table.can_fill_board() && rules.full_board() == FullBoard::Loss,
            stream,
        }
    }

    pub fn table(self) -> Table {
        let [mover, opponent, mover_hand, opponent_hand] = self.counts;
        Table { mover, opponent, mover_hand, opponent_hand }
    }

    pub fn directory_name(self) -> String {
        let board = if self.diagonals { "diagonals" } else { "plain" };
        let flying = if self.flying { "flying" } else { "no-flying" };
        if self.limit == 0 {
            format!("{board}-{flying}-no-limit")
        } else {
            format!("{board}-{flying}-limit-{}", self.limit)
        }
    }

    pub fn file_name(self) -> String {
        let full_board = if self.full_board_loses { "-full-board-loss" } else { "" };
        format!("{}{full_board}.{}", self.table(), self.stream.extension())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Header {
    pub identity: Identity,
    /// [`Header::DERIVED`] or [`Header::PACKED`].
    pub codec: u16,
    /// Of this stream's decoded contents.
    pub fingerprint: u64,
    /// Of the values that this stream goes with.
    pub values_fingerprint: u64,
    /// The bytes of the run index and the runs.
    pub body_bytes: u64,
    pub stats: Stats,
}

/// Why a file cannot be used.
pub enum Fault {
    Damaged(String),
    TooNew(String),
}

impl Header {
    /// The file has no body: its positions follow from their successors.
    pub const DERIVED: u16 = 0;
    /// The stream's codec of format version 1.
    pub const PACKED: u16 = 1;

    /// The most bytes that a header can take, with all that frames it.
    pub const LONGEST: usize = 24 + MOST_BYTES;

    /// The start of the file, and its checksum, with which it ends.
    pub fn encode(&self) -> (Vec<u8>, u64) {
        let fields =
            bincode::encode_to_vec(self, ENCODING).expect("writing plain fields to memory cannot fail");
        let mut bytes =
            [&MAGIC[..], &VERSION.to_le_bytes(), &(fields.len() as u32).to_le_bytes(), &fields].concat();
        let checksum = XxHash3_64::oneshot(&bytes);
        bytes.extend(checksum.to_le_bytes());
        (bytes, checksum)
    }

    /// The header of a file, its checksum and its length.
    pub fn decode(file: &[u8]) -> Result<(Header, u64, usize), Fault> {
        let damaged = |reason: &str| Fault::Damaged(reason.to_owned());
        let cut = || {
            damaged(if file.is_empty() {
                "the file is empty"
            } else {
                "the file is cut short, or its header is damaged"
            })
        };
        let (magic, rest) = file.split_first_chunk::<8>().ok_or_else(cut)?;
        if *magic != MAGIC {
            return Err(damaged("it does not start as a table file does"));
        }
        let (version, rest) = rest.split_first_chunk::<4>().ok_or_else(cut)?;
        let version = u32::from_le_bytes(*version);
        if version > VERSION {
            return Err(Fault::TooNew(format!(
                "it has format version {version}, newer than this program's {VERSION}"
            )));
        }
        let (length, rest) = rest.split_first_chunk::<4>().ok_or_else(cut)?;
        let (fields, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize).ok_or_else(cut)?;
        let checksum = u64::from_le_bytes(*rest.first_chunk().ok_or_else(cut)?);
        if fields.len() > MOST_BYTES
            || version == 0
            || checksum != XxHash3_64::oneshot(&file[..16 + fields.len()])
        {
            return Err(damaged("its header fails its checksum"));
        }
        // Bytes after the known fields are for later releases, and safe to pass over.
        let (header, _): (Header, _) =
            bincode::decode_from_slice(fields, ENCODING).map_err(|_| damaged("its header makes no sense"))?;
        if header.codec > Header::PACKED {
            return Err(Fault::TooNew(format!("it uses codec {}, newer than this program's", header.codec)));
        }
        if !header.is_possible() {
            return Err(damaged("its header makes no sense"));
        }
        Ok((header, checksum, 24 + fields.len()))
    }

    fn is_possible(&self) -> bool {
        let (table, stats) = (self.identity.table(), self.stats);
        let fits = |Longest { pieces: [mover, opponent], .. }: Longest| {
            mover & opponent == 0
                && (mover | opponent) >> 24 == 0
                && [mover, opponent].map(u32::count_ones) == [table.mover, table.opponent].map(u32::from)
        };
        self.identity.counts.iter().all(|&count| count <= 12)
            && [stats.wins, stats.draws, stats.losses].map(u128::from).iter().sum::<u128>() == u128::from(table.arrangements())
            && stats.longest_win.into_iter().chain(stats.longest_loss).all(fits)
            // Search ends only because every placement makes progress.
            && (self.codec == Header::PACKED || !table.is_sliding())
    }
}
