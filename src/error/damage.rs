//! Why a file cannot be used as a table.

use std::path::PathBuf;

use crate::game::Rules;

/// A faulty file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    /// The file.
    pub path: PathBuf,
    pub(crate) fault: Fault,
    pub(crate) remedy: Remedy,
    /// The table directory, and the game in it, that a repair has to be given.
    pub(crate) directory: PathBuf,
    pub(crate) rules: Rules,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("it is not a regular file")]
    NotAFile,

    #[error("the file is empty")]
    Empty,

    #[error("the file is cut short, or its header is damaged")]
    CutShort,

    #[error("it does not start as a table file does")]
    NotATable,

    #[error("its header fails its checksum")]
    HeaderChecksum,

    #[error("its header makes no sense")]
    SenselessHeader,

    #[error("it has format version {version}, newer than this program's {known}")]
    NewerVersion { version: u32, known: u32 },

    #[error("it uses codec {codec}, newer than this program's")]
    NewerCodec { codec: u16 },

    #[error("it has the rule {option:?}, newer than this program's")]
    NewerRule { option: String },

    #[error("it holds another table: it was written as {written_as}")]
    AnotherTable { written_as: String },

    #[error("it holds other rules or another kind of data: it was written as {written_as}")]
    OtherRules { written_as: String },

    #[error("it was written as {written_as}")]
    Renamed { written_as: String },

    #[error("no table has this name")]
    NoSuchName,

    #[error("it has {actual} bytes, but its header says {expected}")]
    WrongLength { actual: u64, expected: u64 },

    #[error("page {page} of its data fails its checksum")]
    PageChecksum { page: usize },

    #[error("its data makes no sense")]
    SenselessData,

    #[error("it was made from other values than those in {values}")]
    OtherValues { values: String },

    #[error("its contents differ from those of {original}")]
    DiffersFrom { original: String },

    #[error("its contents do not have the fingerprint in its header")]
    WrongFingerprint,

    #[error("its fingerprint is {stated:016x}, but the published one is {published:016x}")]
    NotAsPublished { stated: u64, published: u64 },

    #[error("it has {stored} for \"{position}\", but the moves give {derived}")]
    WrongEntry { position: String, stored: String, derived: String },

    #[error("its header counts {stored}, but it holds {derived}")]
    WrongCounts { stored: String, derived: String },
}

/// What a repair does with a faulty file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// It is a damaged copy of its table, so nothing is lost by writing over it.
    MakeAgain,
    /// It may be worth something that a solve would not bring back.
    SetAside,
    /// It is a sound table whose own name is free.
    Rename,
    /// A later release may have written it.
    Leave,
    /// Its bytes are as they were written, so the fault may lie in any table that it rests on.
    SolveAnew,
}

impl Fault {
    pub fn remedy(&self) -> Remedy {
        match self {
            Fault::NewerVersion { .. } | Fault::NewerCodec { .. } | Fault::NewerRule { .. } => Remedy::Leave,
            Fault::DiffersFrom { .. } | Fault::WrongEntry { .. } | Fault::WrongCounts { .. } => {
                Remedy::SolveAnew
            }
            Fault::NotAFile
            | Fault::NotATable
            | Fault::AnotherTable { .. }
            | Fault::OtherRules { .. }
            | Fault::Renamed { .. }
            | Fault::NoSuchName => Remedy::SetAside,
            Fault::Empty
            | Fault::CutShort
            | Fault::HeaderChecksum
            | Fault::SenselessHeader
            | Fault::WrongLength { .. }
            | Fault::PageChecksum { .. }
            | Fault::SenselessData
            | Fault::OtherValues { .. }
            | Fault::WrongFingerprint
            | Fault::NotAsPublished { .. } => Remedy::MakeAgain,
        }
    }
}
