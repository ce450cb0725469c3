//! A set of rules, and its presets.
//!
//! [`Rules`] holds the values. `options.rs` lists the options with their names and wording, and
//! everything that reads or writes rules as text goes through that list.

mod changes;
mod option_text;
mod options;
mod sharing;

use std::fmt;
use std::num::NonZeroU16;
use std::ops::RangeInclusive;

pub use changes::RuleChanges;
pub use option_text::OptionKind;
pub use options::RuleOption;

use super::{Colour, GameProblem, board};

/// A side with fewer men than this has lost.
pub const FEWEST_MEN: u8 = 3;

/// Two sides with this many men can fill the board.
pub const MOST_MEN: u8 = 12;

const MEN: RangeInclusive<u8> = FEWEST_MEN..=MOST_MEN;

/// What a full board means for the player to move. Only twelve men can fill it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FullBoard {
    /// The game is drawn.
    Draw,
    /// The mover is blocked, and loses.
    Loss,
}

/// A reading of Morabaraba's rule that a piece which has left one mill to close another may not go
/// straight back and close the first again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ReturnBan {
    /// It holds for the side's next turn, whatever becomes of the new mill.
    Federation,
    /// It holds only while the piece stands in a mill.
    Sanmill,
}

/// A set of rules: a preset, changed by the `with_` methods.
///
/// ```
/// use trilha::Rules;
///
/// let rules = Rules::TRILHA.with_limit(Some(100))?.with_option("men", "9,7")?;
/// assert_eq!(rules.to_string(), "9 men against 7, flying, limit 100 plies");
/// assert_eq!(rules.option("blocked")?, "loss");
/// # Ok::<(), trilha::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    white_men: u8,
    black_men: u8,
    diagonals: bool,
    place_or_move: bool,
    flying: bool,
    fly_at: u8,
    empty_hand_flying: bool,
    return_ban: Option<ReturnBan>,
    multiple_removals: bool,
    unprotected_mills: bool,
    safe_mills: bool,
    blocked_draws: bool,
    limit: Option<NonZeroU16>,
    endgame_limit: Option<NonZeroU16>,
    full_board: FullBoard,
}

/// A set of rules with a name.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    pub name: &'static str,
    pub rules: Rules,
}

pub const PRESETS: [Preset; 5] = [
    Preset { name: "trilha", rules: Rules::TRILHA },
    Preset { name: "classic", rules: Rules::CLASSIC },
    Preset { name: "twelve", rules: Rules::TWELVE },
    Preset { name: "morabaraba", rules: Rules::MORABARABA },
    Preset { name: "lasker", rules: Rules::LASKER },
];

impl Rules {
    /// Nine men, flying, and a draw after 50 plies without a mill.
    pub const TRILHA: Rules = Rules {
        white_men: 9,
        black_men: 9,
        diagonals: false,
        place_or_move: false,
        flying: true,
        fly_at: 3,
        empty_hand_flying: false,
        return_ban: None,
        multiple_removals: false,
        unprotected_mills: false,
        safe_mills: false,
        blocked_draws: false,
        limit: NonZeroU16::new(50),
        endgame_limit: None,
        full_board: FullBoard::Draw,
    };
    /// Nine men with no move limit, as Gasser and Malom solved the game.
    pub const CLASSIC: Rules = Rules { limit: None, ..Rules::TRILHA };
    /// Trilha de doze: twelve men, diagonals, and the limit of 50 plies.
    pub const TWELVE: Rules = Rules { white_men: 12, black_men: 12, diagonals: true, ..Rules::TRILHA };
    /// The federation's game: twelve men, no going straight back into a mill, and a draw after 10 plies
    /// without a mill once a side has three men.
    pub const MORABARABA: Rules = Rules {
        return_ban: Some(ReturnBan::Federation),
        limit: None,
        endgame_limit: NonZeroU16::new(10),
        ..Rules::TWELVE
    };
    /// Twelve men with no move limit, which Malom calls Morabaraba.
    pub(crate) const TWELVE_UNLIMITED: Rules = Rules { limit: None, ..Rules::TWELVE };
    /// Lasker Morris, as Malom solved it: ten men, who may be moved before all are placed, and no limit.
    pub const LASKER: Rules = Rules { white_men: 10, black_men: 10, place_or_move: true, ..Rules::CLASSIC };

    /// The preset called `trilha`, `classic`, `twelve`, `morabaraba` or `lasker`.
    pub fn preset(name: &str) -> Result<Rules, GameProblem> {
        let found = PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name));
        found.map(|preset| preset.rules).ok_or_else(|| GameProblem::UnknownPreset { name: name.to_owned() })
    }

    /// Sets an option by the name and the value that it has on the command line, such as `men` to
    /// `9,7` or `limit` to `none`. A switch, such as `place-or-move`, is `true` or `false`.
    ///
    /// Fails also if the option cannot go with one that the rules have.
    pub fn with_option(self, name: &str, value: &str) -> Result<Rules, GameProblem> {
        self.with_options([(name, value)])
    }

    /// Sets several options by name and value. Only the result has to be free of clashes, so any order will do.
    pub fn with_options<'a>(
        self,
        options: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Rules, GameProblem> {
        let set = |rules, (name, value)| RuleOption::named(name)?.set(rules, value);
        options.into_iter().try_fold(self, set)?.check()
    }

    /// Fails if two options cannot go together.
    pub(crate) fn check(self) -> Result<Rules, GameProblem> {
        let clash = |one: RuleOption, other: RuleOption| {
            let options = [one.name(), other.name()];
            let [one, other] = [one, other].map(|option| option.words(self).unwrap_or_default());
            Err(GameProblem::OptionsClash { one, other, options })
        };
        match self.return_ban {
            _ if self.safe_mills && self.unprotected_mills => {
                clash(RuleOption::SafeMills, RuleOption::UnprotectedMills)
            }
            // A mill that removes nothing could start a ban inside a cycle, where tables hold none.
            Some(_) if self.safe_mills => clash(RuleOption::SafeMills, RuleOption::ReturnBan),
            // There Sanmill's ban outlasts any number of placements.
            Some(ReturnBan::Sanmill) if self.place_or_move => {
                clash(RuleOption::PlaceOrMove, RuleOption::ReturnBan)
            }
            _ => Ok(self),
        }
    }

    /// An option's value, as [`with_option`](Self::with_option) takes it.
    pub fn option(self, name: &str) -> Result<String, GameProblem> {
        Ok(RuleOption::named(name)?.value(self))
    }

    /// The name of every option.
    pub fn option_names() -> impl Iterator<Item = &'static str> {
        RuleOption::ALL.into_iter().map(RuleOption::name)
    }

    /// Sets the number of pieces a side, from 3 to 12.
    pub fn with_men(self, men: u8) -> Result<Rules, GameProblem> {
        self.with_men_each(men, men)
    }

    /// Sets the number of plies without a removal or placement that draws the game.
    pub fn with_limit(self, limit: Option<u16>) -> Result<Rules, GameProblem> {
        Ok(Rules { limit: checked_limit(limit)?, ..self })
    }

    /// Adds or takes away the four diagonals, which are both paths and mills.
    pub fn with_diagonals(self, diagonals: bool) -> Rules {
        Rules { diagonals, ..self }
    }

    /// Sets whether a side with three pieces may move to any empty point.
    pub fn with_flying(self, flying: bool) -> Rules {
        Rules { flying, ..self }
    }

    /// Sets what a full board means.
    pub fn with_full_board(self, full_board: FullBoard) -> Rules {
        Rules { full_board, ..self }
    }

    /// The number of pieces that each side starts with; in a game at odds, the greater number.
    pub(crate) fn most_men(self) -> u8 {
        self.white_men.max(self.black_men)
    }

    /// The number of pieces that one side starts with.
    pub fn men_of(self, colour: Colour) -> u8 {
        match colour {
            Colour::White => self.white_men,
            Colour::Black => self.black_men,
        }
    }

    /// Whether the board has diagonals.
    pub fn diagonals(self) -> bool {
        self.diagonals
    }

    /// Whether a side with three pieces flies.
    pub fn flying(self) -> bool {
        self.flying
    }

    /// The move limit, in plies. An endgame limit can shorten it: see
    /// [`Position::limit`](crate::Position::limit).
    pub fn limit(self) -> Option<u16> {
        self.limit.map(NonZeroU16::get)
    }

    /// What a full board means.
    pub fn full_board(self) -> FullBoard {
        self.full_board
    }

    pub(crate) fn with_men_each(self, white_men: u8, black_men: u8) -> Result<Rules, GameProblem> {
        match [white_men, black_men].into_iter().find(|men| !MEN.contains(men)) {
            Some(men) => Err(GameProblem::MenOutOfRange { men }),
            None => Ok(Rules { white_men, black_men, ..self }),
        }
    }

    /// The options in which other rules differ from these.
    pub(crate) fn differences(self, other: Rules) -> impl Iterator<Item = RuleOption> {
        RuleOption::ALL.into_iter().filter(move |option| option.value(self) != option.value(other))
    }

    /// Whether the sides start with different numbers of men.
    pub(crate) fn is_at_odds(self) -> bool {
        self.white_men != self.black_men
    }

    /// Whether a side with pieces in hand may move instead of placing.
    pub(crate) fn place_or_move(self) -> bool {
        self.place_or_move
    }

    /// Whether a mill may remove a piece from a mill while others stand free.
    pub(crate) fn unprotected_mills(self) -> bool {
        self.unprotected_mills
    }

    /// Whether a piece in a mill is never removed.
    #[inline]
    pub(crate) fn safe_mills(self) -> bool {
        self.safe_mills
    }

    /// Whether a step removes a piece for each mill that it closes.
    #[inline]
    pub(crate) fn multiple_removals(self) -> bool {
        self.multiple_removals
    }

    #[inline]
    pub(crate) fn return_ban(self) -> Option<ReturnBan> {
        self.return_ban
    }

    /// The pieces that it takes to move from one mill to another. Those of a flight may share a point.
    pub(crate) fn fewest_for_ban(self) -> u8 {
        if self.flying && self.fly_at == 4 { 4 } else { 5 }
    }

    /// Whether a side with no move draws, instead of losing.
    pub(crate) fn blocked_draws(self) -> bool {
        self.blocked_draws
    }

    /// The limit that holds while a side has three men, if it is shorter than the general one.
    pub(crate) fn endgame_limit(self) -> Option<u16> {
        let is_shorter = |endgame: &NonZeroU16| self.limit.is_none_or(|general| *endgame < general);
        self.endgame_limit.filter(is_shorter).map(NonZeroU16::get)
    }

    /// Whether the clock can ever draw a game. Distances to mate exist only where it cannot.
    pub(crate) fn has_limit(self) -> bool {
        self.limit.is_some() || self.endgame_limit.is_some()
    }

    /// The same rules with no limit of either kind.
    pub(crate) fn without_limits(self) -> Rules {
        Rules { limit: None, endgame_limit: None, ..self }
    }

    /// The points of a ring at which a spoke leaves it.
    pub(crate) fn spokes(self) -> u8 {
        board::spokes(self.diagonals)
    }

    /// With diagonals, a corner lies on three lines.
    #[inline]
    pub(crate) fn most_lines_through_a_point(self) -> u8 {
        if self.diagonals { 3 } else { 2 }
    }

    /// Whether a side with this many pieces in hand may slide or fly.
    #[inline]
    pub(crate) fn may_move_with(self, in_hand: u8) -> bool {
        in_hand == 0 || self.place_or_move
    }

    /// Whether a side with these pieces goes to any empty point, when it moves.
    #[inline]
    pub(crate) fn flies(self, on_board: u8, in_hand: u8) -> bool {
        let hand_allows = in_hand == 0 || self.place_or_move && !self.empty_hand_flying;
        self.flying && hand_allows && on_board + in_hand <= self.fly_at
    }

    /// Those of a side's pieces that a mill may remove.
    #[inline]
    pub(crate) fn removable(self, pieces: u32) -> u32 {
        match board::loose(pieces, self.spokes()) {
            _ if self.unprotected_mills => pieces,
            0 if !self.safe_mills => pieces,
            loose => loose,
        }
    }

    /// The most pieces that one move can take from a side. Nothing is removed once the game is over.
    #[inline]
    pub(crate) fn most_removals(self, pieces: u32, in_hand: u8) -> u8 {
        let exposed = if self.safe_mills { board::loose(pieces, self.spokes()) } else { pieces };
        let spare_men = (pieces.count_ones() as u8 + in_hand).saturating_sub(FEWEST_MEN - 1);
        spare_men.min(exposed.count_ones() as u8)
    }
}

fn checked_limit(plies: Option<u16>) -> Result<Option<NonZeroU16>, GameProblem> {
    plies.map(|plies| NonZeroU16::new(plies).ok_or(GameProblem::LimitOfZero)).transpose()
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::TRILHA
    }
}

/// The rules in words, such as "9 men, flying, limit 50 plies".
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phrases: Vec<String> = RuleOption::ALL.iter().filter_map(|option| option.words(*self)).collect();
        f.write_str(&phrases.join(", "))
    }
}

/// As they are displayed.
impl serde::Serialize for Rules {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
