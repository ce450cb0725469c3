//! A turn in progress.
//!
//! A [`Move`] is a whole turn. Most other programs split it in two: the step, and then the removal
//! that the step has earned. Their positions and their lists of moves can stop in between.
//!
//! ```text
//!                 a step that closes a mill
//!   Turn::Step  ---------------------------->  Turn::Removal
//!    |     ^  ^                                     |
//!    +-----+  +-------------------------------------+
//!  a whole move           the last removal
//! ```

use std::fmt;

use super::pending::AfterRemoval;
use super::{
    Action, Colour, Ending, Game, GameProblem, Move, Objection, PendingRemoval, Point, Position, Rules,
};

/// A game that grows an action at a time, and where its present turn stands.
///
/// It is displayed as the board now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn {
    /// The start of a turn, or the end of the game.
    Step(Game),
    /// The middle of a turn.
    Removal {
        pending: PendingRemoval,
        /// `None` if the board was set up like this.
        lead_up: Option<LeadUp>,
    },
}

/// How a game came to owe a removal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeadUp {
    /// The whole turns.
    pub game: Game,
    /// The step that then closed a mill, with the removals that it has made so far.
    pub step: Move,
}

/// Whether a draw by the move limit or by repetition stops the game. Records and an engine's clients
/// may count in their own way, and play on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draws {
    EndTheGame,
    ArePlayedPast,
}

impl From<Game> for Turn {
    fn from(game: Game) -> Turn {
        Turn::Step(game)
    }
}

impl From<Position> for Turn {
    fn from(position: Position) -> Turn {
        Turn::Step(Game::new(position))
    }
}

impl From<PendingRemoval> for Turn {
    fn from(pending: PendingRemoval) -> Turn {
        Turn::Removal { pending, lead_up: None }
    }
}

impl Turn {
    /// Plays an action. One that is refused changes nothing.
    pub fn apply(&mut self, action: Action, draws: Draws) -> Result<(), GameProblem> {
        let play = match draws {
            Draws::EndTheGame => Game::play,
            Draws::ArePlayedPast => Game::play_past_draws,
        };
        let go_on = |game: &mut Game, played: Move| match play(game, played) {
            // Nothing is wrong with the move but that a removal is yet to come.
            Err(GameProblem::IllegalPly { objection: Objection::MustRemove { example }, .. }) => {
                let owed = example.removal_count() - played.removal_count();
                let pending = PendingRemoval { skipped: game.position().play_in_part(played), owed };
                Ok(Turn::Removal { pending, lead_up: Some(LeadUp { game: take(game), step: played }) })
            }
            outcome => outcome.map(|()| Turn::Step(take(game))),
        };
        match (&mut *self, action) {
            (Turn::Step(game), Action::Move(played)) => *self = go_on(game, played)?,
            (Turn::Step(game), Action::Removal(point)) => return Err(unearned_removal(game, point)),
            (Turn::Removal { lead_up: Some(LeadUp { game, step }), .. }, Action::Removal(point)) => {
                *self = go_on(game, step.removing(point))?;
            }
            (Turn::Removal { lead_up: Some(_), .. }, Action::Move(_)) => self.check_whole()?,
            (Turn::Removal { pending, lead_up: None }, _) => {
                let chosen = pending.removable().into_iter().find(|&point| action == Action::Removal(point));
                let refusal = || GameProblem::RemovalOwed {
                    played: action.to_string(),
                    remover: pending.turn(),
                    removable: pending.removable(),
                };
                *self = match pending.without(chosen.ok_or_else(refusal)?) {
                    AfterRemoval::Owing(rest) => rest.into(),
                    AfterRemoval::Whole(next) => next.into(),
                };
            }
        }
        Ok(())
    }

    /// Fails if the last action was a step that still lacks its removal.
    pub fn check_whole(&self) -> Result<(), GameProblem> {
        let Turn::Removal { lead_up: Some(LeadUp { game, step }), .. } = self else { return Ok(()) };
        let ply = game.moves().len() + 1;
        let checked = game.position().check_move(*step);
        checked.map_err(|objection| GameProblem::IllegalPly { ply, played: *step, objection })
    }

    /// The whole turns so far; `None` while the removal that a set-up owes is yet to be made.
    pub fn game(&self) -> Option<&Game> {
        match self {
            Turn::Step(game) => Some(game),
            Turn::Removal { lead_up, .. } => lead_up.as_ref().map(|lead_up| &lead_up.game),
        }
    }

    /// The game, unless it has stopped in the middle of a turn.
    pub fn into_game(self) -> Result<Game, GameProblem> {
        match self {
            Turn::Step(game) => Ok(game),
            Turn::Removal { pending, .. } => {
                Err(GameProblem::MidTurn { remover: pending.turn(), removable: pending.removable() })
            }
        }
    }

    /// The removal that is owed, if one is.
    pub fn pending(&self) -> Option<PendingRemoval> {
        match self {
            Turn::Step(_) => None,
            Turn::Removal { pending, .. } => Some(*pending),
        }
    }

    pub fn rules(&self) -> Rules {
        self.board().rules()
    }

    /// The side that is to act.
    pub fn mover(&self) -> Colour {
        match self {
            Turn::Step(game) => game.position().turn(),
            Turn::Removal { pending, .. } => pending.turn(),
        }
    }

    pub fn at(&self, point: Point) -> Option<Colour> {
        self.board().at(point)
    }

    pub fn on_board(&self, colour: Colour) -> u8 {
        self.board().pieces_of(colour).count_ones() as u8
    }

    pub fn in_hand(&self, colour: Colour) -> u8 {
        self.board().in_hand(colour)
    }

    /// A side's pieces, on the board and in hand.
    pub fn men(&self, colour: Colour) -> u8 {
        self.on_board(colour) + self.in_hand(colour)
    }

    /// The plies since the last removal or placement. A removal that is owed has reset it already.
    pub fn clock(&self) -> u16 {
        self.board().clock()
    }

    /// As [`Position::banned_step`].
    pub fn banned_step(&self, colour: Colour) -> Option<Move> {
        self.board().banned_step(colour)
    }

    /// White's banned step, then Black's.
    pub fn banned_steps(&self) -> Vec<Move> {
        self.board().banned_steps().collect()
    }

    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        match self {
            Turn::Step(game) => game.ending(),
            Turn::Removal { .. } => None,
        }
    }

    /// The pieces as they stand. In the middle of a turn, its side to move is not the one to act.
    fn board(&self) -> Position {
        match self {
            Turn::Step(game) => game.position(),
            Turn::Removal { pending, .. } => pending.skipped,
        }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Turn::Step(game) => game.position().fmt(f),
            Turn::Removal { pending, .. } => pending.fmt(f),
        }
    }
}

/// Moves a game out without copying its history, so that a long game takes linear time.
fn take(game: &mut Game) -> Game {
    std::mem::replace(game, Game::new(game.position()))
}

fn unearned_removal(game: &Game, point: Point) -> GameProblem {
    let ply = game.moves().len();
    match game.moves().last() {
        None => GameProblem::RemovalBeforeAnyMove { point },
        Some(&played) if played.removes() => GameProblem::SecondRemoval { ply, played, point },
        Some(&played) => GameProblem::UnearnedRemoval { ply, played, point },
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn half_turns_play_the_same_games_as_whole_moves() {
        let with = |name, value| Rules::TRILHA.with_option(name, value).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let several = Rules::MORABARABA.with_option("multiple-removals", "true").unwrap();
        let others = [with("unprotected-mills", "true"), with("safe-mills", "true"), with("men", "9,5")];
        for rules in [Rules::TWELVE, Rules::LASKER, several].into_iter().chain(others) {
            for _ in 0..10 {
                let mut game = Game::new(Position::start(rules));
                let mut turn = Turn::from(game.clone());
                while game.ending().is_none() {
                    let played = random.choice(game.position().legal_moves()).unwrap();
                    for action in Action::halves(played) {
                        turn.apply(action, Draws::EndTheGame).unwrap();
                        if let Some(pending) = turn.pending().filter(|_| matches!(action, Action::Move(_))) {
                            check_pending(pending, game.position(), played);
                        }
                    }
                    game.play(played).unwrap();
                    assert_eq!(turn, Turn::Step(game.clone()));
                }
            }
        }
    }

    fn check_pending(pending: PendingRemoval, before: Position, played: Move) {
        let whole = before.legal_moves_iter().filter(|other| other.has_step_of(played));
        let expected: HashSet<_> = whole.map(|mill| before.play(mill).unwrap()).collect();
        assert_eq!(pending.removals().map(|(_, next)| next).collect::<HashSet<_>>(), expected);

        let read_back = crate::notation::read_position(&pending.to_string(), before.rules()).unwrap();
        assert_eq!(read_back.pending(), Some(pending));
    }

    #[test]
    fn a_refused_action_changes_nothing() {
        let point = |name: &str| name.parse::<Point>().unwrap();
        let start = Position::from_masks(Rules::TRILHA, [0b011, 0b11000], Colour::White, [7, 7]).unwrap();
        let mut turn = Turn::from(start);
        turn.apply(Action::step(None, point("g7")), Draws::EndTheGame).unwrap();
        for mut turn in [Turn::from(turn.pending().unwrap()), turn] {
            let before = turn.clone();
            for action in [Action::step(None, point("a1")), Action::Removal(point("a7"))] {
                assert!(turn.apply(action, Draws::EndTheGame).is_err());
                assert_eq!(turn, before);
            }
            turn.apply(Action::Removal(point("d6")), Draws::EndTheGame).unwrap();
            assert_eq!(turn.to_string(), "WWWB.................... b 6 7");
        }
    }
}
