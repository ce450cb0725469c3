//! Bounds on text input, far above real use, which keep memory and time bounded.

/// Bytes in a line of any input.
pub const LINE_BYTES: usize = 1 << 20;
/// Bytes in one position.
pub const POSITION_BYTES: usize = 1000;
/// Bytes in a file of games. A batch of positions is streamed, and may have any size.
pub const RECORD_BYTES: usize = 16 << 20;
/// Games in a file.
pub const GAMES: usize = 100_000;
/// Placements, slides and removals in a game.
pub const ACTIONS: usize = 10_000;
/// Tags in a game.
pub const TAGS: usize = 100;
/// Variations inside one another.
pub const NESTING: usize = 100;
