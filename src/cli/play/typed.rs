//! Makes out the move that a person has typed.

use anyhow::{Result, anyhow};

use super::series::Series;
use crate::game::Move;
use crate::notation::{TextProblem, read_move};

/// The turn so far with what a line adds to it, be it legal or not.
pub fn turn_so_far(line: &str, series: &Series) -> Result<Move> {
    let Some(begun) = series.closing_step() else {
        return read_step(line).map_err(|cause| anyhow!("{cause}. Type help for the commands."));
    };
    let step = begun.without_removals();
    let longer = match read_move(line.trim_start_matches(['x', 'X', '×'])) {
        Ok(whole) if whole.removes() && whole.without_removals() == step => Some(whole),
        // Without its first x, a list of removals reads as a placement.
        Ok(list) if list.from().is_none() => {
            std::iter::once(list.to()).chain(list.removals()).try_fold(begun, Move::try_removing)
        }
        _ => None,
    };
    longer
        .ok_or_else(|| anyhow!("Name the piece to remove, or type undo to play something other than {step}."))
}

/// People also type a slide without its dash, as `a7 d7` or `a7d7`.
fn read_step(line: &str) -> Result<Move, TextProblem> {
    let dashed = line.split_at_checked(2).map(|(from, rest)| format!("{from}-{}", rest.trim_start()));
    read_move(line).or_else(|cause| dashed.and_then(|text| text.parse().ok()).ok_or(cause))
}
