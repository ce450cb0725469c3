//! Goes through games in search of puzzles.
//!
//! Games are searched in parallel and their puzzles taken in order, so the result depends on the
//! seed and the tables, and not on the threads. Asking for more only adds to it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::{Puzzle, PuzzleFilter, PuzzleGoal, Theme, difficulty, solution};
use crate::analysis::alpha_beta::AlphaBeta;
use crate::analysis::history::History;
use crate::analysis::judgement::unless_missing;
use crate::analysis::symmetry::class_of;
use crate::error::Result;
use crate::game::{Game, Position, Table, Value};
use crate::parallel;
use crate::probe::Tablebase;
use crate::stop::Stop;

/// The games of a round, which is the most that are searched at a time.
const GAMES_AT_ONCE: usize = 64;

/// The share of seeded games that are searched for a win. It is over a half, as wins are the rarer.
const SHARE_FOR_WINS: f32 = 0.7;

/// The seeded games in a row without a new puzzle after which there are taken to be no more.
const PATIENCE: usize = 2000;

/// The plies at the start of the first seeded games that are played at random, so that games differ.
const FEWEST_RANDOM_PLIES: usize = 2;

/// The games that start so, after which their openings begin to recur.
const GAMES_WITH_FEWEST: usize = 1024;

/// The deepest search of a seeded game's players, who have to go wrong now and then.
const DEEPEST_PLAYER: u8 = 3;

/// Where a seeded game is cut, under rules that let it wander.
const LONGEST_GAME: usize = 150;

pub struct Miner<'a> {
    tablebase: &'a Tablebase,
    filter: PuzzleFilter,
    stop: Stop,
}

impl<'a> Miner<'a> {
    pub fn new(tablebase: &'a Tablebase, filter: PuzzleFilter) -> Miner<'a> {
        Miner { tablebase, filter, stop: Stop::default() }
    }

    /// Looks at `stop` before each position.
    pub fn stopped_by(self, stop: &Stop) -> Miner<'a> {
        Miner { stop: stop.clone(), ..self }
    }

    /// `count` puzzles from games between fallible players, or fewer if no more turn up.
    ///
    /// Positions outside the solved tables are passed over. That is an error only if it leaves nothing.
    pub fn seeded(&self, seed: u64, count: usize) -> Result<Vec<Puzzle>> {
        let start = Position::start(self.tablebase.rules());
        self.require_some_table(start)?;
        let mut seeds = fastrand::Rng::with_seed(seed);
        let mut found = Harvest::up_to(count);
        let mut barren_games = 0;
        let mut games = 0;
        while found.wanted() > 0 && barren_games < PATIENCE {
            found.round = games / GAMES_AT_ONCE;
            let batch = (found.wanted() + barren_games).min(GAMES_AT_ONCE - games % GAMES_AT_ONCE);
            let random_plies = random_plies_after(games);
            games += batch;
            let batch: Vec<u64> = (0..batch).map(|_| seeds.u64(..)).collect();
            let search = |seed| self.in_seeded_game(start, random_plies, seed, &found);
            for puzzle in parallel::try_map(batch, search)? {
                barren_games = if found.add(puzzle) { 0 } else { barren_games + 1 };
                if barren_games == PATIENCE {
                    break;
                }
            }
        }
        self.unless_tables_are_to_blame(found, start)
    }

    /// Up to `count` puzzles from these games, in the order of play. The games have the tables' rules.
    pub fn in_games(&self, games: &[Game], count: usize) -> Result<Vec<Puzzle>> {
        let mut found = Harvest::up_to(count);
        for batch in games.chunks(GAMES_AT_ONCE) {
            if found.wanted() == 0 {
                break;
            }
            for puzzles in parallel::try_map(batch, |game| self.in_game(game, found.wanted()))? {
                found.add(puzzles);
            }
        }
        match games.first() {
            Some(first) => self.unless_tables_are_to_blame(found, first.positions()[0]),
            None => Ok(Vec::new()),
        }
    }

    /// Fails at once where nothing at all is solved, with the error of the whole game.
    fn require_some_table(&self, start: Position) -> Result<()> {
        match self.tablebase.depth(Table::SMALLEST) {
            Some(_) => Ok(()),
            None => self.tablebase.value(&start).map(drop),
        }
    }

    fn unless_tables_are_to_blame(&self, found: Harvest, start: Position) -> Result<Vec<Puzzle>> {
        if found.puzzles.is_empty() && found.wanted() > 0 {
            self.tablebase.value(&start)?;
        }
        Ok(found.puzzles)
    }

    /// One puzzle at most, since a later position of the same game could give its answer away.
    fn in_seeded_game(
        &self,
        start: Position,
        random_plies: usize,
        seed: u64,
        found: &Harvest,
    ) -> Result<Option<Puzzle>> {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut moments = fallible_game(start, random_plies, &mut random)?;
        random.shuffle(&mut moments);
        let by_chance = if random.f32() < SHARE_FOR_WINS { PuzzleGoal::Win } else { PuzzleGoal::Draw };
        let goal = self.filter.goal.unwrap_or(by_chance);
        // Openings recur, so the more puzzles there are, the more games would be spent on a known one.
        let mut fresh = moments.iter().filter(|moment| !found.had_before_this_round(moment.position()));
        fresh.find_map(|moment| self.at(moment, Some(goal)).transpose()).transpose()
    }

    /// A game is left where a draw by rule ends it, since later positions could not be reached.
    fn in_game(&self, whole: &Game, count: usize) -> Result<Vec<Puzzle>> {
        let mut game = Game::new(whole.positions()[0]);
        let mut history = History::of(&game);
        let mut puzzles: Vec<Puzzle> = Vec::new();
        let mut moves = whole.moves().iter();
        while history.ending().is_none() && puzzles.len() < count {
            let is_in_last_puzzle = puzzles.last().is_some_and(|last| covers(last, game.position()));
            if history.seen_twice().len() == 0 && !is_in_last_puzzle {
                puzzles.extend(self.at(&game, self.filter.goal)?);
            }
            let Some(&played) = moves.next() else { break };
            game.play_past_draws(played)?;
            history.play(played);
        }
        Ok(puzzles)
    }

    /// The puzzle in the position that a game has reached, if there is one and it is wanted.
    fn at(&self, game: &Game, wanted: Option<PuzzleGoal>) -> Result<Option<Puzzle>> {
        self.stop.check()?;
        let goal = match unless_missing(self.tablebase.probe(&game.position()))? {
            Some(verdict) if verdict.value == Value::Win => PuzzleGoal::Win,
            Some(verdict) if verdict.value == Value::Draw => PuzzleGoal::Draw,
            _ => return Ok(None),
        };
        if wanted.is_some_and(|wanted| wanted != goal) {
            return Ok(None);
        }
        let Some(solution) = solution::find(self.tablebase, game, goal)? else { return Ok(None) };
        let themes = Theme::all_of(&solution);
        if !self.filter.themes.is_empty() && !self.filter.themes.iter().any(|wanted| themes.contains(wanted))
        {
            return Ok(None);
        }
        let difficulty = difficulty(&solution.turns);
        let solution::Solution { turns, shows, wrong_try } = solution;
        let is_wanted = self.filter.difficulties.contains(&difficulty);
        Ok(is_wanted.then(|| Puzzle {
            lead_up: game.clone(),
            goal,
            turns,
            shows,
            wrong_try,
            difficulty,
            themes,
        }))
    }
}

/// Whether the solver meets a position in the course of a puzzle.
fn covers(puzzle: &Puzzle, position: Position) -> bool {
    puzzle.turns.iter().any(|turn| turn.position == position)
}

/// The players often make the same moves, so a few openings hold only so many puzzles. Once those are
/// found, a game is searched for longer, and more often in vain. So there is one more random ply for
/// each fourfold number of games, which always starts with a round.
fn random_plies_after(games: usize) -> usize {
    let more = (games / GAMES_WITH_FEWEST).checked_ilog(4).map_or(0, |fourfolds| fourfolds + 1);
    FEWEST_RANDOM_PLIES + more as usize
}

/// A game between two short searches, as it stood before each of its moves.
fn fallible_game(start: Position, random_plies: usize, random: &mut fastrand::Rng) -> Result<Vec<Game>> {
    let mut players = [(); 2].map(|()| AlphaBeta::new(random.u8(1..=DEEPEST_PLAYER), random.u64(..)));
    let mut wanderer = AlphaBeta::new(0, random.u64(..));
    let mut game = Game::new(start);
    let mut moments = Vec::new();
    for ply in 0..LONGEST_GAME {
        let player = if ply < random_plies { &mut wanderer } else { &mut players[ply % 2] };
        let Some(played) = player.choose(&game) else { break };
        moments.push(game.clone());
        game.play(played)?;
    }
    Ok(moments)
}

/// The puzzles so far, of which no two are symmetric.
struct Harvest {
    puzzles: Vec<Puzzle>,
    /// The round in which each class was found.
    classes: HashMap<Position, usize>,
    round: usize,
    count: usize,
}

impl Harvest {
    fn up_to(count: usize) -> Harvest {
        Harvest { puzzles: Vec::new(), classes: HashMap::new(), round: 0, count }
    }

    fn wanted(&self) -> usize {
        self.count - self.puzzles.len()
    }

    /// What the round itself has found depends on how its games are batched, so that does not count.
    fn had_before_this_round(&self, position: Position) -> bool {
        self.classes.get(&class_of(position)).is_some_and(|&round| round < self.round)
    }

    /// Says whether any was new.
    fn add(&mut self, puzzles: impl IntoIterator<Item = Puzzle>) -> bool {
        let before = self.puzzles.len();
        for puzzle in puzzles {
            if self.wanted() > 0
                && let Entry::Vacant(class) = self.classes.entry(class_of(puzzle.position()))
            {
                class.insert(self.round);
                self.puzzles.push(puzzle);
            }
        }
        self.puzzles.len() > before
    }
}
