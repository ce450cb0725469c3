//! Makes out the move that a person has typed.

use anyhow::{Result, anyhow, bail};

use super::series::Series;
use crate::game::{Action, Move};
use crate::notation::{TextProblem, read_move};

/// The action that a line means, be it legal or not.
pub fn action(line: &str, series: &Series) -> Result<Action> {
    let Some(step) = series.closing_step() else {
        let played = read_step(line).map_err(|cause| anyhow!("{cause}. Type help for the commands."))?;
        return Ok(played.into());
    };
    match read_move(line.trim_start_matches(['x', 'X', '×'])) {
        Ok(typed) if typed == Move::step(None, typed.to()) => Ok(Action::Removal(typed.to())),
        Ok(whole)
            if let Some(point) = whole.first_removal()
                && step == whole.without_removals() =>
        {
            Ok(Action::Removal(point))
        }
        _ => bail!("Name the piece to remove, or type undo to play something other than {step}."),
    }
}

/// People also type a slide without its dash, as `a7 d7` or `a7d7`.
fn read_step(line: &str) -> Result<Move, TextProblem> {
    let dashed = line.split_at_checked(2).map(|(from, rest)| format!("{from}-{}", rest.trim_start()));
    read_move(line).or_else(|cause| dashed.and_then(|text| text.parse().ok()).ok_or(cause))
}
