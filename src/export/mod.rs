//! Writing solved tables in the formats of other tools.
