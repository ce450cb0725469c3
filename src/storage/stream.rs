//! The kinds of file that a table has.

use crate::game::{Depth, Rules, Table};

/// What one file says about a table's positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stream {
    Values,
    Dtz,
    Dtm,
}

impl Stream {
    pub const ALL: [Stream; 3] = [Stream::Values, Stream::Dtz, Stream::Dtm];

    /// The files of a table that is solved to `depth`. Exactly the cyclic tables have DTZ.
    pub fn of(rules: Rules, table: Table, depth: Depth) -> impl Iterator<Item = Stream> {
        let exists = move |&stream: &Stream| stream != Stream::Dtz || table.is_cyclic(rules);
        Stream::ALL.into_iter().filter(move |stream| stream.depth() <= depth).filter(exists)
    }

    /// The least depth of a solve that writes this stream.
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

/// The most that can be solved under some rules. A limit leaves no distances to mate.
pub fn greatest_depth(rules: Rules) -> Depth {
    if rules.has_limit() { Depth::Dtz } else { Depth::Dtm }
}
