//! One module for each format.

pub mod malom;
#[cfg(any(feature = "parquet", feature = "sqlite"))]
pub mod metadata;
#[cfg(feature = "parquet")]
pub mod parquet;
#[cfg(feature = "sqlite")]
pub mod sqlite;
pub mod strategy;
pub mod text;
mod writer;

pub use writer::{RowWriter, WriteBehind};
