//! One module for each format. Each also knows its own files again, so that they may be replaced.

pub mod malom;
#[cfg(any(feature = "parquet", feature = "sqlite"))]
pub mod metadata;
#[cfg(feature = "parquet")]
pub mod parquet;
#[cfg(feature = "sqlite")]
pub mod sqlite;
pub mod text;
mod writer;

pub use writer::{RowWriter, WriteBehind};
