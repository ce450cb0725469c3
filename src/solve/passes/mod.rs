//! Solving one table, or one cyclic pair, in memory from the tables that its moves lead to.
//!
//! There is one method for every table, and it has two stages:
//!
//! 1. **Seed** it from its *exits*: the edges of the table graph that lead to tables already solved.
//!    A table with no cycle, such as a placing table under the usual rules, is then finished.
//! 2. **Iterate** over the *quiet moves* of a cycle: the slides or flights that remove nothing. Ply `n`
//!    settles as wins the positions with a move to a loss of ply `n - 1`, and as losses those whose last
//!    escape became a win at ply `n - 1`.
//!
//! Both stages ask the same thing of all the positions of a block at once: what is the greatest
//! number that some of their moves lead to? That is [`Workspace::reach`]. With planes of one bit it
//! finds values and DTZ, and with planes of scores it finds distances to mate.
//!
//! ```text
//! values, mate          the two stages, for values and for scores
//! agenda                the exits that are yet to settle a distance to mate
//! exits, removal, stuck what seeding needs
//! ban, safe_mills       the exits under a ban; the moves that remove less where mills are safe
//! results, loose        what values and scores have in common; the positions with few loose pieces
//! cycle, marks, front   the state of a cycle, how a position is settled, and what one ply settled
//! pass, dense, sparse   one ply for one side: over all positions, or back from the few that changed
//! moves, reach          moves as the kernels know them, and what they lead to
//! ```

mod agenda;
mod ban;
mod cycle;
mod dense;
mod exits;
mod flags;
mod front;
mod loose;
mod marks;
mod mate;
mod moves;
mod pass;
mod reach;
mod removal;
mod results;
mod safe_mills;
mod sparse;
mod stuck;
mod values;
mod workspace;

pub use ban::{Memo, exits_under_ban, starts_bans, tables_behind_bans};
pub use mate::mate_too_long;
pub use results::Results;
pub use values::{Distances, Seeded, Seeds};
pub use workspace::Workspace;
