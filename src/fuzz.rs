//! What the fuzz targets use beyond the API. Any release may change it.

pub use crate::game::Table;
pub use crate::notation::{BatchReader, Notation};
pub use crate::protocol::engine::Engine;
pub use crate::server::parameters::Parameters;
pub use crate::server::rooms::Room;
pub use crate::storage::{Store, Stream};

use crate::error::Result;
use crate::game::{Position, Rules};
use crate::kernels::Kernel;
use crate::storage::{Address, dtm, dtz, values};
use crate::tiles::{Scratch, score};

/// A position of a table, with the number of the run that holds it in each of the table's files.
pub fn random_position(rules: Rules, table: Table, random: &mut fastrand::Rng) -> (Position, usize) {
    let position = Position::random(rules, table, random);
    (position, Address::of(table, position.pieces()).run())
}

/// Decodes the block that holds a position, as a reader of the whole file does with every block.
pub fn decode_block(store: &Store, position: &Position, stream: Stream) -> Result<()> {
    let kernel = Kernel::chosen()?;
    let file = store.require(position.table(), stream)?;
    let layout = file.layout();
    let block = layout.locate(position.pieces()).block;
    let first = block.all_first_copies(layout.rings);
    let planes = |count: usize| Scratch::unwritten(count * first.len());
    match stream {
        Stream::Values => values::unpack(kernel, &file, block, &first, &mut planes(1), &mut planes(1)),
        Stream::Dtz => dtz::unpack(kernel, &file, block).map(drop),
        Stream::Dtm => {
            let values = store.require(position.table(), Stream::Values)?;
            dtm::unpack(kernel, &file, &values, block, &first, &mut planes(score::BITS))
        }
    }
}
