//! A position as its text gives it, and its comparison with the rules.

use super::problem::PositionProblem;
use crate::game::{Colour, GameProblem, PendingRemoval, Point, Position, Rules, Turn};

pub struct Unchecked {
    /// White's points, then Black's, as [`Position::from_masks`] takes them.
    pub masks: [u32; 2],
    pub turn: Colour,
    /// White's, then Black's.
    pub in_hand: [u8; 2],
    pub stage: TurnStage,
    pub bans: Vec<WrittenBan>,
}

#[derive(Clone, Copy)]
pub enum WrittenBan {
    /// A step that must be banned.
    Step { from: Point, to: Point },
    /// A side's last move, which closed a mill. The way back is banned, if that forbids anything.
    LastMill { colour: Colour, from: Point, to: Point },
}

#[derive(Clone, Copy)]
pub enum TurnStage {
    /// A turn starts, at a clock that must fit the position.
    Clock(u16),
    /// A turn starts, with another program's counter. Some count while placing too.
    Counter(u16),
    RemovalsOwed(u8),
    /// The text says that the game is over, and its `turn` is not to be trusted.
    Over {
        counter: u16,
    },
}

impl Unchecked {
    /// White's pieces on the board, then Black's.
    pub fn on_board(&self) -> [usize; 2] {
        self.masks.map(|mask| mask.count_ones() as usize)
    }

    pub fn check(self, rules: Rules) -> Result<Turn, PositionProblem> {
        Ok(match self.stage {
            TurnStage::Clock(clock) => self.position(rules, self.turn)?.with_clock(clock)?.into(),
            TurnStage::Counter(counter) => with_counter(self.position(rules, self.turn)?, counter).into(),
            TurnStage::RemovalsOwed(owed) => {
                let pending = PendingRemoval::from_masks(rules, self.masks, self.turn, self.in_hand)?;
                self.with_bans(pending.with_owed(owed)?, PendingRemoval::with_ban)?.into()
            }
            TurnStage::Over { counter } => self.finished(rules, counter)?.into(),
        })
    }

    fn position(&self, rules: Rules, turn: Colour) -> Result<Position, GameProblem> {
        self.with_bans(Position::from_masks(rules, self.masks, turn, self.in_hand)?, Position::with_ban)
    }

    fn with_bans<Board: Copy>(
        &self,
        board: Board,
        with_ban: fn(Board, Point, Point) -> Result<Board, GameProblem>,
    ) -> Result<Board, GameProblem> {
        self.bans.iter().try_fold(board, |board, &written| match written {
            WrittenBan::Step { from, to } => with_ban(board, from, to),
            WrittenBan::LastMill { colour, from, to } => match with_ban(board, to, from) {
                Err(GameProblem::VoidBan { .. }) => Ok(board),
                Ok(_) if self.masks[colour as usize] & 1 << to.index() == 0 => Ok(board),
                outcome => outcome,
            },
        })
    }

    /// The position with whichever side to move makes it the end of a game.
    fn finished(&self, rules: Rules, counter: u16) -> Result<Position, PositionProblem> {
        let either_side = [self.turn, !self.turn].map(|turn| self.position(rules, turn));
        if let [Err(misfit), Err(_)] = &either_side {
            return Err(misfit.clone().into());
        }
        let ends_on_the_board = either_side.iter().flatten().filter(|position| position.ending().is_some());
        let candidates = ends_on_the_board.chain(either_side.iter().flatten());
        let mut counted = candidates.map(|&position| with_counter(position, counter));
        counted.find(|position| position.ending().is_some()).ok_or(PositionProblem::GameWasOver)
    }
}

/// Where the clock cannot run, the next placement would reset the counter anyway.
fn with_counter(position: Position, counter: u16) -> Position {
    position.with_clock(counter).unwrap_or(position)
}
