//! The engine's state, and its reply to each command. Nothing here waits, so no command can stall.

mod advice;
mod draws;
mod options;
mod perft;
mod position;
mod refusal;
mod reports;

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use super::words::{has_word, number_after, split_at_word};
use crate::analysis::History;
use crate::error::{Error, Result};
use crate::game::{Action, Draws, Position, Rules, Turn, Value, Verdict};
use crate::notation::Lines;
use crate::probe::Tablebase;
use advice::{RankedAction, analysis_entry, rank_actions, score, search_moves};
use draws::{as_the_client_counts, check_stops_at_draws};
use options::{ClientTerms, EngineOptions};
use perft::perft_by_action;
use position::PositionCommand;
use refusal::EngineRefusal;
use reports::{info, json_info};

/// The lines that answer a command.
type EngineReply = Result<Vec<String>, EngineRefusal>;

pub struct Engine {
    directory: PathBuf,
    options: EngineOptions,
    position: PositionCommand,
    /// The tables last used, which stay open until the rules change.
    tablebase: Option<Tablebase>,
    /// That of the game last advised on, which the next usually goes on from.
    history: History,
    random: fastrand::Rng,
}

/// The game that a command is about.
struct ClientGame {
    terms: ClientTerms,
    turn: Turn,
    /// The same, with only the history that the client counts.
    counted: Turn,
}

impl Engine {
    /// `rules` hold until the client sets others.
    pub fn new(directory: PathBuf, rules: Rules, random: fastrand::Rng) -> Engine {
        Engine {
            directory,
            options: EngineOptions::new(rules),
            position: PositionCommand::new("startpos"),
            tablebase: None,
            history: History::starting_at(Position::start(rules), 0),
            random,
        }
    }

    /// Answers each line of the input, until `quit` or its end.
    pub fn converse(mut self, input: impl Read, mut output: impl Write) -> Result<()> {
        let unwritten = Error::at(Path::new("the output"));
        for line in Lines::new(input) {
            let (_, line) = line?;
            let line = line.trim();
            let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let command = command.to_ascii_lowercase();
            if command == "quit" {
                break;
            }
            let reply = self.carry_out(&command, rest);
            for line in reply.unwrap_or_else(|refusal| self.refuse(&command, rest, &refusal)) {
                writeln!(output, "{line}").map_err(&unwritten)?;
            }
            output.flush().map_err(&unwritten)?;
        }
        Ok(())
    }

    fn carry_out(&mut self, command: &str, rest: &str) -> EngineReply {
        let words = || rest.split_whitespace().collect::<Vec<_>>();
        match command {
            "uci" => Ok(self.handshake()),
            "isready" => Ok(vec!["readyok".to_owned()]),
            "setoption" => self.set_option(&words()),
            "ucinewgame" => self.set_position("startpos"),
            "position" => self.set_position(rest),
            "go" => self.go(&words()),
            "analyze" => self.analyze(),
            "eval" => self.eval(),
            "statejson" => {
                let now = self.game()?;
                Ok(vec![json_info("sanmill_state", &reports::state(&now.turn, &now.counted))])
            }
            "d" => Ok(reports::diagram(&self.turn()?)),
            "fen" => Ok(vec![reports::fen(&self.turn()?)]),
            "moves" => {
                let actions = reports::legal_actions(&self.game()?.counted);
                Ok(vec![listed("moves", actions.iter().map(Action::to_string))])
            }
            // Every `go` has been answered already.
            "" | "stop" | "ponderhit" => Ok(Vec::new()),
            _ => Ok(vec![info(&format!("unknown command: {command:.40}"))]),
        }
    }

    /// A client that waits for a certain line gets it.
    fn refuse(&self, command: &str, rest: &str, refusal: &EngineRefusal) -> Vec<String> {
        let is_logical = has_word(&rest.split_whitespace().collect::<Vec<_>>(), "logical");
        let message = info(&refusal.message);
        match command {
            "statejson" => vec![json_info("sanmill_state", &refusal.as_state())],
            _ if self.options.is_strict() || is_logical => {
                vec![json_info("sanmill_error", &refusal.as_error(command))]
            }
            "go" => vec![message, "bestmove none".to_owned()],
            "analyze" => vec![message, "info analysis".to_owned()],
            _ => vec![message],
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
    fn set_option(&mut self, words: &[&str]) -> EngineReply {
        let (name, value) = split_at_word(split_at_word(words, "name").1, "value");
        let before = self.options.terms().err();
        self.options.set(&name.join(" "), &value.join(" "));
        match self.options.terms() {
            Err(refusal) if before.as_ref() != Some(&refusal) => Err(refusal),
            _ => Ok(Vec::new()),
        }
    }

    fn set_position(&mut self, text: &str) -> EngineReply {
        self.position.replace(text);
        // Unsupported rules were reported when they were set, and will be again at `go`.
        let Ok(terms) = self.options.terms() else { return Ok(Vec::new()) };
        let replay = self.position.replay(terms)?;
        replay.fault.clone().map_or(Ok(Vec::new()), Err)
    }

    fn go(&mut self, words: &[&str]) -> EngineReply {
        if has_word(words, "perft") {
            return perft_by_action(&self.turn()?, words);
        }
        let now = self.game()?;
        let allowed = search_moves(words)?;
        if has_word(words, "logical") {
            return self.go_logical(now, &allowed);
        }
        if let Some(ending) = now.counted.ending() {
            let word = if ending.value() == Value::Draw { "draw" } else { "none" };
            // The whole game's own ending numbers the plies from the start of the list.
            let told = now.turn.ending().unwrap_or(ending);
            return Ok(vec![info(&format!("the game is over: {told}")), format!("bestmove {word}")]);
        }
        let actions = self.advise(&now, &allowed)?;
        let wanted = number_after(words, "topn").unwrap_or(0);
        let mut lines = Vec::new();
        for (rank, ranked) in (1..).zip(actions.iter().take(wanted)) {
            let score = score(ranked.verdict, now.turn.mover());
            lines.push(format!("info topn rank {rank} move {} score {score}", ranked.action));
        }
        let best = &actions[0];
        let score = score(best.verdict, now.turn.mover());
        lines.push(format!("info depth 1 score {score} nodes {} bestmove {}", actions.len(), best.action));
        Ok(lines)
    }

    fn go_logical(&mut self, now: ClientGame, allowed: &[Action]) -> EngineReply {
        let mut actions = Vec::new();
        if now.counted.ending().is_none() {
            actions = self.advise(&now, allowed)?.swap_remove(0).whole_turn;
        }
        let mut after = now.turn;
        for &action in &actions {
            after.apply(action, Draws::ArePlayedPast).map_err(Error::from)?;
        }
        let counted = as_the_client_counts(&after, now.terms.repetitions);
        Ok(vec![json_info("sanmill_logical_turn", &reports::logical_turn(&actions, &after, &counted))])
    }

    fn analyze(&mut self) -> EngineReply {
        let now = self.game()?;
        let actions = self.advise(&now, &[])?;
        Ok(vec![listed("info analysis", actions.iter().map(analysis_entry))])
    }

    fn eval(&mut self) -> EngineReply {
        let now = self.game()?;
        let verdict = match now.counted.ending() {
            Some(ending) => Verdict::plain(ending.value()),
            None => self.advise(&now, &[])?[0].verdict,
        };
        Ok(vec![format!("info eval score {}", score(verdict, now.turn.mover()))])
    }

    /// Where the latest `position` has led.
    fn turn(&mut self) -> Result<Turn, EngineRefusal> {
        let terms = self.options.terms()?;
        let replay = self.position.replay(terms).map_err(EngineRefusal::leaves_no_position)?;
        match &replay.fault {
            Some(fault) if terms.is_strict => Err(fault.clone().leaves_no_position()),
            _ => Ok(replay.turn.clone()),
        }
    }

    fn game(&mut self) -> Result<ClientGame, EngineRefusal> {
        let terms = self.options.terms()?;
        let turn = self.turn()?;
        let counted = as_the_client_counts(&turn, terms.repetitions);
        check_stops_at_draws(&counted)?;
        Ok(ClientGame { terms, turn, counted })
    }

    fn advise(&mut self, now: &ClientGame, allowed: &[Action]) -> Result<Vec<RankedAction>, EngineRefusal> {
        let tablebase = match self.tablebase.take().filter(|open| open.rules() == now.terms.rules) {
            Some(open) => open,
            None => Tablebase::open(&self.directory, now.terms.rules)?,
        };
        let random = now.terms.shuffling.then_some(&mut self.random);
        rank_actions(self.tablebase.insert(tablebase), &now.counted, &mut self.history, allowed, random)
    }
}

fn listed(heading: &str, entries: impl Iterator<Item = String>) -> String {
    entries.fold(heading.to_owned(), |line, entry| line + " " + &entry)
}
