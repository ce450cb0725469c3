//! A game on its way through the tables, a ply at a time.
//!
//! Values are always exact. Advice has a budget that each ply adds a little to: traps, refutations,
//! and the searches for repetitions after moves that were not played. An ordinary game never spends
//! it. One of thousands of mistakes does, and then gets less advice.

use std::cmp::Reverse;

use super::bounds::OtherLimits;
use super::{Caveat, ReviewedMove};
use crate::analysis::budget::Budget;
use crate::analysis::choice::{Choice, Ends};
use crate::analysis::history::History;
use crate::analysis::judgement::{Judge, Remark, unless_missing};
use crate::analysis::limit::TablesWithoutLimit;
use crate::analysis::mistake::{Evidence, MistakeKind, MoveFault};
use crate::analysis::ranking::{Assessment, RankedMove};
use crate::analysis::refutation::{Refutation, refute};
use crate::error::{Error, MissingTable, Result};
use crate::game::{Colour, Ending, Move, Position, Value, Verdict};
use crate::probe::Tablebase;

/// What each ply adds to the budget.
const LOOK_UPS_A_PLY: usize = 8;

pub(super) struct ReviewWalk<'a> {
    tablebase: &'a Tablebase,
    unlimited: Option<TablesWithoutLimit>,
    bounds: OtherLimits,
    history: History,
    standing: Standing,
    /// The moves in the position now, if a refutation has had them ranked already.
    ranked: Option<Assessment<Move>>,
    advice_budget: Budget,
    /// The first table that was missing.
    pub missing: Option<MissingTable>,
}

/// The position now, for the player to move.
#[derive(Clone, Copy, Default)]
struct Standing {
    value: Option<Value>,
    /// Whether the game's own tables give the value. Any other comes from the bounds.
    is_judged: bool,
    caveat: Option<Caveat>,
}

impl<'a> ReviewWalk<'a> {
    pub fn new(
        tablebase: &'a Tablebase,
        unlimited: Option<TablesWithoutLimit>,
        bounds: OtherLimits,
        history: History,
    ) -> Result<ReviewWalk<'a>> {
        let mut walk = ReviewWalk {
            tablebase,
            unlimited,
            bounds,
            history,
            standing: Standing::default(),
            ranked: None,
            advice_budget: Budget::full(),
            missing: None,
        };
        walk.standing = walk.judge_now()?;
        Ok(walk)
    }

    pub fn value_for_white(&self) -> Option<Value> {
        self.standing.value.map(|value| value.for_white(self.history.position().turn()))
    }

    pub fn ending(&self) -> Option<Ending> {
        self.history.ending()
    }

    /// If the game is drawn by rule, starts the clock or the count of repetitions again.
    pub fn pass_any_draw(&mut self) -> Result<Option<Ending>> {
        let Some(draw) = self.history.ending() else { return Ok(None) };
        let position = self.history.position();
        let restarted = if draw == Ending::MoveLimit { position.without_clock() } else { position };
        self.history = History::starting_at(restarted, self.history.ply());
        self.standing = self.judge_now()?;
        self.ranked = None;
        Ok(Some(draw))
    }

    /// Judges a legal move, and plays it.
    pub fn play(&mut self, played: Move) -> Result<ReviewedMove> {
        self.advice_budget.earn_look_ups(LOOK_UPS_A_PLY);
        let position = self.history.position();
        let before = self.standing;
        self.history.play(played);
        self.standing = self.judge_now()?;
        let mut ply = ReviewedMove {
            before: before.value,
            after: self.standing.value.map(|value| -value),
            is_judged: before.is_judged && self.standing.is_judged,
            caveat: self.standing.caveat,
            ..ReviewedMove::unjudged(self.history.ply(), position, played)
        };

        self.history.undo();
        let compared = if ply.is_judged {
            self.compare_with_other_moves(&mut ply)
        } else {
            self.compare_by_bounds(&mut ply)
        };
        self.history.play(played);
        unless_missing(compared)?;

        if let Some(fault) = ply.fault.filter(|_| ply.is_mistake() && ply.is_judged) {
            self.explain(&mut ply, fault)?;
            ply.spoiling_ban = unless_missing(self.costly_ban(self.history.position(), ply.mover))?.flatten();
        }
        if ply.is_judged {
            ply.better_but_banned = unless_missing(self.costly_ban(position, ply.mover))?.flatten();
        }
        Ok(ply)
    }

    /// A side's banned step, if the ban changes the value. No position has occurred twice while one lasts,
    /// so the tables tell.
    fn costly_ban(&self, position: Position, colour: Colour) -> Result<Option<Move>> {
        let Some(step) = position.banned_step(colour) else { return Ok(None) };
        let if_free = self.tablebase.value(&position.without_ban_of(colour))?;
        Ok((if_free != self.tablebase.value(&position)?).then_some(step))
    }

    fn judge_now(&mut self) -> Result<Standing> {
        if let Some(ending) = self.history.ending() {
            return Ok(Standing { value: Some(ending.value()), is_judged: true, caveat: None });
        }
        let judgement = match Judge::new(self.tablebase, &self.history).ignoring_dtm().current() {
            Err(Error::Missing(missing)) => {
                self.missing.get_or_insert(missing);
                return Ok(Standing { value: self.bounds.value(&self.history)?, ..Standing::default() });
            }
            Err(error) if error.is_unknown_value() => {
                return Ok(Standing { caveat: Some(Caveat::RepetitionUnknown), ..Standing::default() });
            }
            judgement => judgement?,
        };
        let caveat = match (judgement.remark, &self.unlimited) {
            (Some(Remark::DrawnByClock(_)), _) => Some(Caveat::Clock),
            (Some(Remark::DrawnByRepetition(_)), _) => Some(Caveat::Repetition),
            (_, Some(unlimited)) if judgement.verdict.value == Value::Draw => {
                unlimited.decided(self.history.position())?.map(|_| Caveat::Limit)
            }
            _ => None,
        };
        Ok(Standing { value: Some(judgement.verdict.value), is_judged: true, caveat })
    }

    /// Fills in what takes the other moves. The history stands before the ply.
    fn compare_with_other_moves(&mut self, ply: &mut ReviewedMove) -> Result<()> {
        let ranked = self.ranked.take();
        let Some((before, after)) = ply.before.zip(ply.after) else { return Ok(()) };
        let mut judge = Judge::new(self.tablebase, &self.history).within(self.advice_budget.look_ups_left());
        if before == Value::Draw && after == Value::Draw {
            ply.best = Some(ply.played);
            ply.is_decision = has_a_losing_move(&mut judge)?;
            return Ok(());
        }

        // After a move that keeps the value, only a win on the spot is listed as better.
        let wanted = if after == before { Ends::OfTheBest } else { Ends::OfEveryMove };
        let mut assessment = ranked.map_or_else(|| Assessment::quick(&mut judge, wanted), Ok)?;
        self.advice_budget.spend_look_ups(judge.look_ups());
        // Telling draws apart is dear, and matters only where they are offered as better.
        if before == Value::Draw && !self.advice_budget.is_spent() {
            assessment.find_traps(&mut judge)?;
            let traps = assessment.choices.iter().filter_map(|choice| choice.traps.as_ref());
            self.advice_budget.spend_look_ups(traps.map(|traps| traps.replies()).sum());
        }
        let choices = &assessment.choices;
        ply.best = choices.first().map(|best| best.played);
        let has_won = choices.iter().any(|choice| choice.played == ply.played && choice.wins_at_once());
        ply.missed_win_in_one = !has_won && choices.iter().any(Choice::wins_at_once);

        let is_better =
            |choice: &&Choice<Move>| choice.value() > after || ply.missed_win_in_one && choice.wins_at_once();
        ply.better = choices.iter().filter(is_better).map(RankedMove::from).collect();
        ply.fault = ply.better.first().map(|best| MoveFault::between(best.verdict.value, after));
        ply.is_decision = ply.is_mistake() || choices.iter().any(|choice| choice.value() < before);
        for &played in assessment.unknown.iter().filter(|_| before == Value::Win) {
            // Repetition makes no win, so a move that does not win by the tables lets the win go.
            ply.is_decision |= !self.tablebase.is_lost(&ply.position.play_unchecked(played))?;
        }
        Ok(())
    }

    /// Marks a mistake that the bounds prove, with the moves that they prove better. The history stands
    /// before the ply.
    fn compare_by_bounds(&mut self, ply: &mut ReviewedMove) -> Result<()> {
        self.ranked = None;
        let Some((before, after)) = ply.before.zip(ply.after).filter(|(before, after)| after < before) else {
            return Ok(());
        };
        for played in ply.position.legal_moves() {
            self.history.play(played);
            let standing = self.judge_now();
            self.history.undo();
            if let Some(value) = standing?.value.map(|value| -value).filter(|&value| value > after) {
                ply.better.push(RankedMove { played, verdict: Verdict::plain(value) });
            }
        }
        ply.better.sort_by_key(|better| Reverse(better.verdict.value));
        ply.fault = Some(MoveFault::between(before, after));
        Ok(())
    }

    /// Adds the refutation of a mistake, and its kind. The history stands after the ply.
    fn explain(&mut self, ply: &mut ReviewedMove, fault: MoveFault) -> Result<()> {
        let mut judge = Judge::new(self.tablebase, &self.history).within(self.advice_budget.look_ups_left());
        self.ranked = unless_missing(Assessment::quick(&mut judge, Ends::OfEveryMove))?;
        self.advice_budget.spend_look_ups(judge.look_ups());
        let refutation = match &self.ranked {
            Some(replies) => refute(self.tablebase, &mut self.history, &self.advice_budget, replies)?,
            None => Refutation::default(),
        };
        let ends_by_rule = matches!(self.history.ending(), Some(Ending::MoveLimit | Ending::Repetition(_)));
        ply.kind = MistakeKind::of(&Evidence {
            position: ply.position,
            played: ply.played,
            fault,
            better: &ply.better,
            refutation: &refutation,
            is_drawn_by_rule: fault == MoveFault::WinToDraw
                && (ends_by_rule || matches!(ply.caveat, Some(Caveat::Clock | Caveat::Repetition))),
        });
        ply.refutation = Some(refutation);
        Ok(())
    }
}

/// For a drawn position.
fn has_a_losing_move(judge: &mut Judge) -> Result<bool> {
    let position = judge.position();
    for played in position.moves() {
        if judge.is_won(position.play_unchecked(played))? {
            return Ok(true);
        }
    }
    Ok(false)
}
