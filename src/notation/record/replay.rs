//! Plays a script under the rules.

use std::collections::BTreeMap;

use super::script::{OnLine, Script, append_note};
use crate::game::{self, Action, Colour, Draws, Ending, Game, Position, Rules, Turn};
use crate::notation::pgn::comment;
use crate::notation::position::read_position;
use crate::notation::problem::TextProblem;
use crate::notation::rules::{FullRules, LackedRule};
use crate::notation::warning::{Concern, Warning};

pub struct Played {
    pub game: Game,
    /// The script's notes, by the plies that they follow.
    pub notes: BTreeMap<usize, String>,
    pub warnings: Vec<Warning>,
}

impl Played {
    /// The rule that we lack for the move at which the game is cut short, if it is.
    pub fn lacked_rule(&self) -> Option<LackedRule> {
        self.warnings.iter().find_map(|warning| match warning.concern {
            Concern::CutShort { rule, .. } => Some(rule),
            _ => None,
        })
    }
}

pub fn play(script: &Script, under: &FullRules) -> Result<Played, TextProblem> {
    let from_empty_board = || play_from(empty_board(script, under.rules)?, script, under);
    let Some(OnLine { line, item: text }) = &script.start else {
        return match script.tag("SetUp") {
            Some(OnLine { line, item: "1" }) => Err(TextProblem::SetUpWithoutFen.at(line)),
            _ => from_empty_board(),
        };
    };
    let start = read_position(text, under.rules).map_err(|cause| TextProblem::from(cause).at(*line))?;
    let shown = start.game().map(|game| game.position().bare());
    play_from(start, script, under).or_else(|problem| {
        // A bug report has the position that was reached, and below it the whole game that led there.
        let leads_there =
            |played: &Played| played.game.positions().iter().any(|passed| Some(passed.bare()) == shown);
        from_empty_board().ok().filter(leads_there).ok_or(problem)
    })
}

/// The start of a game with no set-up. White begins, unless the text says that Black does.
fn empty_board(script: &Script, rules: Rules) -> Result<Turn, TextProblem> {
    if let Some(first) = script.numbers.late_start() {
        return Err(TextProblem::StartsLate { number: first.number }.at(first.line));
    }
    let OnLine { line, item: mover } = script.first_mover.unwrap_or(OnLine { line: 1, item: Colour::White });
    let hands = Colour::BOTH.map(|colour| rules.men_of(colour));
    let start = Position::from_masks(rules, [0, 0], mover, hands);
    start.map(Turn::from).map_err(|cause| TextProblem::from(cause).at(line))
}

fn play_from(mut turn: Turn, script: &Script, under: &FullRules) -> Result<Played, TextProblem> {
    script.check_first_mover(&turn).map_err(|wrong| wrong.item.at(wrong.line))?;
    let mut warnings = Vec::new();
    // For each number of actions played, the plies that they have begun.
    let mut plies_begun = vec![0];
    for (index, &OnLine { line, item: written }) in script.actions.iter().enumerate() {
        let is_before_game = turn.game().is_none();
        let action = written.meaning(&turn);
        match apply(&mut turn, action, under) {
            Ok(()) => {}
            Err(DeadEnd::Illegal(problem)) => return Err(TextProblem::from(problem).at(line)),
            Err(DeadEnd::Lacked { rule, game }) => {
                warnings.push(Concern::CutShort { ply: game.moves().len() + 1, rule }.at(line));
                return Ok(cut_short(game, script, &plies_begun[..=index], warnings));
            }
        }
        if let Some(removal) = action.filter(|_| is_before_game && turn.game().is_some()) {
            warnings.push(Concern::StartsMidTurn { removal }.at(line));
        }
        plies_begun
            .push(turn.game().map_or(0, |game| game.moves().len()) + usize::from(turn.pending().is_some()));
    }
    check_complete(script)?;

    let game = match turn {
        Turn::Step(game) => game,
        Turn::Removal { lead_up: Some(lead_up), .. } => {
            let line = script.actions.last().map_or(1, |action| action.line);
            warnings.push(Concern::EndsMidTurn { step: lead_up.step.into() }.at(line));
            lead_up.game
        }
        Turn::Removal { pending, lead_up: None } => {
            let line = script.start.as_ref().map_or(1, |start| start.line);
            return Err(TextProblem::NoWholeTurn { position: pending.to_string() }.at(line));
        }
    };
    warnings.extend(check_ply_count(script, &game));
    Ok(Played { game, notes: notes_by_ply(script, &plies_begun), warnings })
}

/// Why a record cannot go on.
enum DeadEnd {
    Illegal(game::GameProblem),
    /// The action belongs to a rule that we lack. `game` is the plies before the one that it is part of.
    Lacked {
        rule: LackedRule,
        game: Game,
    },
}

/// `None` is a pass, which Sanmill writes and skips unless a blocked player made it.
fn apply(turn: &mut Turn, action: Option<Action>, under: &FullRules) -> Result<(), DeadEnd> {
    let Some(action) = action else {
        return match turn {
            Turn::Step(game) if is_blocked(game) => {
                Err(DeadEnd::Lacked { rule: LackedRule::Passing, game: game.clone() })
            }
            _ => Ok(()),
        };
    };
    let Err(problem) = turn.apply(action, Draws::ArePlayedPast) else { return Ok(()) };
    let Some(mut game) = turn.game().cloned() else { return Err(DeadEnd::Illegal(problem)) };
    let stated = || under.lacked.iter().copied().find(|rule| rule.allows_other_moves());
    let Some(rule) = rule_behind(action, &game).or_else(stated) else {
        return Err(DeadEnd::Illegal(problem));
    };
    // A removal after a turn that seemed whole is part of that turn.
    let belongs_to_last = matches!(
        problem,
        game::GameProblem::SecondRemoval { .. } | game::GameProblem::UnearnedRemoval { .. }
    );
    if belongs_to_last && !matches!(rule, LackedRule::BlockedRemoval | LackedRule::FullBoardRemoval) {
        game.undo();
    }
    Err(DeadEnd::Lacked { rule, game })
}

/// The rule that we lack under which an illegal action would be legal.
fn rule_behind(action: Action, game: &Game) -> Option<LackedRule> {
    match (action, game.position().ending()?) {
        (Action::Removal(_), Ending::FullBoard(_)) => Some(LackedRule::FullBoardRemoval),
        (Action::Removal(_), Ending::Blocked(_)) => Some(LackedRule::BlockedRemoval),
        _ => None,
    }
}

fn is_blocked(game: &Game) -> bool {
    matches!(game.position().ending(), Some(Ending::Blocked(_)))
}

/// The plies of `game`, with the actions that come after them kept as a comment.
fn cut_short(game: Game, script: &Script, plies_begun: &[usize], warnings: Vec<Warning>) -> Played {
    let plies = game.moves().len();
    let actions_played = plies_begun.iter().rposition(|&begun| begun <= plies).unwrap_or(0);
    let rest: Vec<String> =
        script.actions[actions_played..].iter().map(|action| action.item.to_string()).collect();
    let mut notes = notes_by_ply(script, &plies_begun[..=actions_played]);
    append_note(notes.entry(plies).or_default(), &comment(&rest.join(" ")));
    Played { game, notes, warnings }
}

fn notes_by_ply(script: &Script, plies_begun: &[usize]) -> BTreeMap<usize, String> {
    let mut notes = BTreeMap::new();
    for (&actions, note) in script.notes.range(..plies_begun.len()) {
        append_note(notes.entry(plies_begun[actions]).or_default(), note);
    }
    notes
}

/// Fails on what could not be read, now that the moves before it are known to be legal.
fn check_complete(script: &Script) -> Result<(), TextProblem> {
    if let Some(fault) = &script.fault {
        return Err(fault.item.clone().at(fault.line));
    }
    match script.tags.last() {
        Some(tag) if !script.has_begun() && script.start.is_none() => Err(TextProblem::OnlyTags.at(tag.line)),
        _ => Ok(()),
    }
}

fn check_ply_count(script: &Script, game: &Game) -> Option<Warning> {
    let tag = script.tag("PlyCount")?;
    let count: usize = tag.item.parse().ok()?;
    // Sanmill counts removals as plies of their own.
    let fits = count == game.moves().len() || count == script.actions.len();
    (!fits).then(|| Concern::PlyCountDiffers { count }.at(tag.line))
}
