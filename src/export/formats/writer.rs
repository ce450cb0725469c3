//! What the formats share: blocks are made on any thread, and written by one at a time.

use std::mem;

use crate::error::Result;
use crate::export::columns::FullRow;
use crate::export::progress::OnProgress;
use crate::parallel;
use crate::stop::Stop;

/// A format that holds rows.
pub trait RowWriter: Send {
    /// Rows made ready to write.
    type Block: Send;

    /// The rows of every block but the last, whatever the number of threads.
    const BLOCK_ROWS: usize;

    /// The part of the work that any thread can do.
    fn encoder(&self) -> impl Fn(&[FullRow]) -> Result<Self::Block> + Sync + use<Self>;

    fn append(&mut self, block: Self::Block) -> Result<()>;

    fn finish(self, stop: &Stop, on_progress: OnProgress) -> Result<()>;
}

/// Writes each batch of blocks while the next is being made.
pub struct WriteBehind<Block, Write> {
    ready: Vec<Block>,
    write: Write,
}

impl<Block: Send, Write: FnMut(Block) -> Result<()> + Send> WriteBehind<Block, Write> {
    pub fn new(write: Write) -> Self {
        WriteBehind { ready: Vec::new(), write }
    }

    pub fn while_making(&mut self, make: impl FnOnce() -> Result<Vec<Block>> + Send) -> Result<()> {
        let ready = mem::take(&mut self.ready);
        let (written, made) = parallel::join(|| ready.into_iter().try_for_each(&mut self.write), make);
        written?;
        self.ready = made?;
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        self.ready.into_iter().try_for_each(self.write)
    }
}
