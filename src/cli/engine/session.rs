//! The engine's state, and its reply to each command. Nothing here waits, so no command can stall.

use std::path::PathBuf;

use super::advice::{Advice, analysis_entry, score};
use super::board::{PositionCommand, Replayed, as_the_client_counts};
use super::options::{EngineOptions, Terms};
use super::protocol::{Code, Refusal, has_word, info, json_info, number_after, split_at_word};
use super::reports;
use crate::game::{Action, Draws, Turn};
use crate::{Error, Rules, Tablebase, Value};

type Reply = Result<Vec<String>, Refusal>;

pub struct Session {
    directory: PathBuf,
    options: EngineOptions,
    position: PositionCommand,
    /// The tables last used, which stay open until the rules change.
    tablebase: Option<Tablebase>,
    random: fastrand::Rng,
}

/// The game that a command is about.
struct Present {
    terms: Terms,
    turn: Turn,
    /// The same, with only the history that the client counts.
    counted: Turn,
}

impl Session {
    pub fn new(directory: PathBuf, rules: Rules, random: fastrand::Rng) -> Session {
        let position = PositionCommand::new(&["startpos"]);
        Session { directory, options: EngineOptions::new(rules), position, tablebase: None, random }
    }

    /// The lines that answer a command, which is in lower case.
    pub fn answer(&mut self, command: &str, words: &[&str]) -> Vec<String> {
        self.carry_out(command, words).unwrap_or_else(|refusal| {
            let message = info(&refusal.message);
            // A client that waits for a certain line gets it.
            match command {
                _ if self.options.is_strict() || has_word(words, "logical") => {
                    vec![refusal.strict_line(command)]
                }
                "go" => vec![message, "bestmove none".to_owned()],
                "analyze" => vec![message, "info analysis".to_owned()],
                _ => vec![message],
            }
        })
    }

    fn carry_out(&mut self, command: &str, words: &[&str]) -> Reply {
        match command {
            "uci" => Ok(self.handshake()),
            "isready" => Ok(vec!["readyok".to_owned()]),
            "setoption" => self.set_option(words),
            "ucinewgame" => self.set_position(&["startpos"]),
            "position" => self.set_position(words),
            "go" if has_word(words, "logical") => self.go_logical(),
            "go" if has_word(words, "perft") => {
                reports::perft_by_action(&self.present()?.turn, number_after(words, "perft"))
            }
            "go" => self.go(words),
            "analyze" => self.analyze(),
            "eval" => self.eval(),
            "statejson" => {
                let now = self.present()?;
                Ok(vec![json_info("sanmill_state", &reports::state(&now.turn, &now.counted))])
            }
            "d" => Ok(reports::diagram(&self.present()?.turn)),
            "fen" => Ok(vec![reports::fen(&self.present()?.turn)]),
            "moves" => {
                let actions = reports::legal_actions(&self.present()?.counted);
                Ok(vec![listed("moves", actions.iter().map(Action::to_string))])
            }
            // Every `go` has been answered already.
            "stop" | "ponderhit" => Ok(Vec::new()),
            _ => Ok(vec![info(&format!("unknown command: {command:.40}"))]),
        }
    }

    fn handshake(&self) -> Vec<String> {
        let identity = [
            format!("id name trilha {}", env!("CARGO_PKG_VERSION")),
            "id author the trilha authors".to_owned(),
        ];
        identity.into_iter().chain(self.options.declarations()).chain(["uciok".to_owned()]).collect()
    }

    /// Reports a fault once, when it arises.
    fn set_option(&mut self, words: &[&str]) -> Reply {
        let (name, value) = split_at_word(split_at_word(words, "name").1, "value");
        let before = self.options.terms().err();
        self.options.set(&name.join(" "), &value.join(" "));
        match self.options.terms() {
            Err(refusal) if before.as_ref() != Some(&refusal) => Err(refusal),
            _ => Ok(Vec::new()),
        }
    }

    fn set_position(&mut self, words: &[&str]) -> Reply {
        self.position = PositionCommand::new(words);
        // Unsupported rules were reported when they were set, and will be again at `go`.
        let Ok(terms) = self.options.terms() else { return Ok(Vec::new()) };
        self.position.replay(terms.rules)?.fault.map_or(Ok(Vec::new()), Err)
    }

    fn go(&mut self, words: &[&str]) -> Reply {
        let now = self.present()?;
        if let Some(ending) = now.counted.ending() {
            let word = if ending.value() == Value::Draw { "draw" } else { "none" };
            // The whole game's own ending numbers the plies from the start of the list.
            let told = now.turn.ending().unwrap_or(ending);
            return Ok(vec![info(&format!("the game is over: {told}")), format!("bestmove {word}")]);
        }
        let Advice { candidates, caveat, .. } = self.advise(&now)?;
        let mut lines: Vec<String> = caveat.map(info).into_iter().collect();
        if now.counted.clock() != now.turn.clock() {
            lines.push(info(
                "the game goes on past the engine's move limit, so the score leaves the clock out",
            ));
        }
        let wanted = number_after(words, "topn").unwrap_or(0);
        for (rank, candidate) in (1..).zip(candidates.iter().take(wanted)) {
            let score = score(candidate.verdict, now.turn.mover());
            lines.push(format!("info topn rank {rank} move {} score {score}", candidate.action));
        }
        let best = &candidates[0];
        let score = score(best.verdict, now.turn.mover());
        lines.push(format!("info depth 1 score {score} nodes {} bestmove {}", candidates.len(), best.action));
        Ok(lines)
    }

    fn go_logical(&mut self) -> Reply {
        let now = self.present()?;
        let mut actions = Vec::new();
        if now.counted.ending().is_none() {
            let best = &self.advise(&now)?.candidates[0];
            actions.push(best.action);
            actions.extend(best.removal.map(Action::Removal));
        }
        let mut after = now.turn;
        for &action in &actions {
            after.apply(action, Draws::ArePlayedPast).map_err(Error::from)?;
        }
        let counted = as_the_client_counts(&after, now.terms.repetitions);
        Ok(vec![json_info("sanmill_logical_turn", &reports::logical_turn(&actions, &after, &counted))])
    }

    fn analyze(&mut self) -> Reply {
        let advice = self.advise(&self.present()?)?;
        Ok(vec![listed("info analysis", advice.candidates.iter().map(analysis_entry))])
    }

    fn eval(&mut self) -> Reply {
        let now = self.present()?;
        Ok(vec![format!("info eval score {}", score(self.advise(&now)?.verdict, now.turn.mover()))])
    }

    fn present(&self) -> Result<Present, Refusal> {
        let terms = self.options.terms()?;
        let unavailable = |refusal| Refusal { code: Code::PositionUnavailable, ..refusal };
        match self.position.replay(terms.rules).map_err(unavailable)? {
            Replayed { fault: Some(fault), .. } if self.options.is_strict() => Err(unavailable(fault)),
            Replayed { turn, .. } => {
                Ok(Present { terms, counted: as_the_client_counts(&turn, terms.repetitions), turn })
            }
        }
    }

    fn advise(&mut self, now: &Present) -> Result<Advice, Refusal> {
        let tablebase = match self.tablebase.take().filter(|open| open.rules() == now.terms.rules) {
            Some(open) => open,
            None => Tablebase::open(&self.directory, now.terms.rules)?,
        };
        let random = now.terms.shuffling.then_some(&mut self.random);
        Ok(Advice::new(self.tablebase.insert(tablebase), &now.counted, random)?)
    }
}

fn listed(heading: &str, entries: impl Iterator<Item = String>) -> String {
    entries.fold(heading.to_owned(), |line, entry| line + " " + &entry)
}
