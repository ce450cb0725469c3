//! Puzzles from games that need not share their rules.

use super::{Miner, Puzzle, PuzzleFilter};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::probe::Tablebases;
use crate::stop::Stop;

/// Up to `count` puzzles, with each game searched under its own rules. Games under rules that are not
/// solved are an error only if the others hold no puzzle.
pub fn puzzles_in_games(
    tablebases: &Tablebases,
    games: Vec<Game>,
    filter: &PuzzleFilter,
    count: usize,
    stop: &Stop,
) -> Result<Vec<Puzzle>> {
    let mut puzzles = Vec::new();
    let mut first_missing = None;
    for games in by_rules(games) {
        let tablebase = tablebases.get(games[0].position().rules())?;
        let miner = Miner::new(&tablebase, filter.clone()).stopped_by(stop);
        match miner.in_games(&games, count - puzzles.len()) {
            Err(missing @ Error::Missing(_)) => first_missing = first_missing.or(Some(missing)),
            found => puzzles.extend(found?),
        }
    }
    match first_missing {
        Some(missing) if puzzles.is_empty() => Err(missing),
        _ => Ok(puzzles),
    }
}

/// The games of each set of rules, in the order in which they first appear.
fn by_rules(games: Vec<Game>) -> Vec<Vec<Game>> {
    let mut groups: Vec<Vec<Game>> = Vec::new();
    for game in games {
        match groups.iter_mut().find(|group| group[0].position().rules() == game.position().rules()) {
            Some(group) => group.push(game),
            None => groups.push(vec![game]),
        }
    }
    groups
}
