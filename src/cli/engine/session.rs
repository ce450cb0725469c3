//! The engine's state, and its reply to each command. Nothing here waits, so no command can stall.

use std::path::PathBuf;

use serde_json::json;

use super::advice::{Advice, analysis_entry, score};
use super::position::{Request, Situation};
use super::settings::Settings;
use super::{Refusal, split_at_word};
use crate::notation::{Action, printable};
use crate::{Rules, Tablebase, Value};

type Reply = Result<Vec<String>, Refusal>;

pub struct Session {
    directory: PathBuf,
    settings: Settings,
    request: Request,
    /// The tables last used, which stay open until the rules change.
    tablebase: Option<Tablebase>,
    random: fastrand::Rng,
}

impl Session {
    pub fn new(directory: PathBuf, rules: Rules, random: fastrand::Rng) -> Session {
        let request = Request::new(&["startpos"]);
        Session { directory, settings: Settings::new(rules), request, tablebase: None, random }
    }

    /// The lines that answer a command, which is in lower case.
    pub fn answer(&mut self, command: &str, words: &[&str]) -> Vec<String> {
        let is_logical = words.contains(&"logical");
        let reply = match command {
            "uci" => Ok(self.handshake()),
            "isready" => Ok(vec!["readyok".to_owned()]),
            "setoption" => self.set_option(words),
            "ucinewgame" => self.set_position(&["startpos"]),
            "position" => self.set_position(words),
            "go" if is_logical => self.go_logical(),
            "go" => self.go(words),
            "analyze" => self.analyze(),
            "eval" => self.eval(),
            "statejson" => {
                self.situation().map(|now| vec![format!("info string sanmill_state {}", now.state())])
            }
            "d" | "fen" => self.situation().map(|now| now.describe()),
            // Every `go` has been answered already.
            "stop" | "ponderhit" => Ok(Vec::new()),
            _ => Ok(vec![info(&format!("unknown command: {command:.40}"))]),
        };
        reply.unwrap_or_else(|refusal| match command {
            _ if self.is_strict() || is_logical => vec![strict_error(command, refusal)],
            "go" => vec![info(&refusal.message), "bestmove none".to_owned()],
            "analyze" => vec![info(&refusal.message), "info analysis".to_owned()],
            _ => vec![info(&refusal.message)],
        })
    }

    fn handshake(&self) -> Vec<String> {
        let name = format!("id name trilha {}", env!("CARGO_PKG_VERSION"));
        let identity = [name, "id author the trilha authors".to_owned()];
        [&identity, self.settings.declarations(), &["uciok".to_owned()]].concat()
    }

    fn set_option(&mut self, words: &[&str]) -> Reply {
        let (name, value) = split_at_word(split_at_word(words, "name").1, "value");
        let before = self.rules().err().map(|refusal| refusal.message);
        self.settings.set(&name.join(" "), &value.join(" "));
        match self.rules() {
            Err(refusal) if before.as_ref() != Some(&refusal.message) => Err(refusal),
            _ => Ok(Vec::new()),
        }
    }

    fn set_position(&mut self, words: &[&str]) -> Reply {
        self.request = Request::new(words);
        // Unsupported rules were reported when they were set, and will be again at `go`.
        let Ok(rules) = self.rules() else { return Ok(Vec::new()) };
        self.request.replay(rules)?.1.map_or(Ok(Vec::new()), Err)
    }

    fn go(&mut self, words: &[&str]) -> Reply {
        let situation = self.situation()?;
        if let Some(ending) = situation.ending() {
            let word = if ending.value() == Value::Draw { "draw" } else { "none" };
            return Ok(vec![info(&format!("the game is over: {ending}")), format!("bestmove {word}")]);
        }
        let Advice { candidates, caveat, .. } = self.advise(&situation)?;
        let wanted = split_at_word(words, "topn").1.first().and_then(|count| count.parse().ok()).unwrap_or(0);
        let mut lines: Vec<String> = caveat.map(info).into_iter().collect();
        for (rank, candidate) in (1..).zip(candidates.iter().take(wanted)) {
            let score = score(candidate.verdict, situation.turn());
            lines.push(format!("info topn rank {rank} move {} score {score}", candidate.action));
        }
        let (best, nodes) = (&candidates[0], candidates.len());
        let score = score(best.verdict, situation.turn());
        lines.push(format!("info depth 1 score {score} nodes {nodes} bestmove {}", best.action));
        Ok(lines)
    }

    fn go_logical(&mut self) -> Reply {
        let situation = self.situation()?;
        let mut actions = Vec::new();
        if situation.ending().is_none() {
            let best = &self.advise(&situation)?.candidates[0];
            actions.push(best.action.to_string());
            actions.extend(best.removal.map(|point| Action::Removal(point).to_string()));
        }
        let status = if actions.is_empty() { "terminal" } else { "ok" };
        let turn = json!({ "protocol_version": 1, "status": status, "full_turn_actions": actions });
        Ok(vec![format!("info string sanmill_logical_turn {turn}")])
    }

    fn analyze(&mut self) -> Reply {
        let advice = self.advise(&self.situation()?)?;
        let entries = advice.candidates.iter().map(|candidate| format!(" {}", analysis_entry(candidate)));
        Ok(vec![format!("info analysis{}", entries.collect::<String>())])
    }

    fn eval(&mut self) -> Reply {
        let situation = self.situation()?;
        Ok(vec![format!("info eval score {}", score(self.advise(&situation)?.verdict, situation.turn()))])
    }

    fn rules(&self) -> Result<Rules, Refusal> {
        self.settings.rules().map_err(|cause| Refusal::new("rules_unsupported", cause))
    }

    fn is_strict(&self) -> bool {
        self.settings.is_on("StrictFailurePolicy")
    }

    fn situation(&self) -> Result<Situation, Refusal> {
        let unavailable = |refusal| Refusal { code: "position_unavailable", ..refusal };
        match self.request.replay(self.rules()?).map_err(unavailable)? {
            (_, Some(fault)) if self.is_strict() => Err(unavailable(fault)),
            (replay, _) => Ok(Situation::new(&replay, self.settings.is_on("ThreefoldRepetitionRule"))),
        }
    }

    fn advise(&mut self, situation: &Situation) -> Result<Advice, Refusal> {
        let rules = self.rules()?;
        let tablebase = match self.tablebase.take().filter(|open| open.rules() == rules) {
            Some(open) => open,
            None => Tablebase::open(&self.directory, rules)?,
        };
        let random = self.settings.is_on("Shuffling").then_some(&mut self.random);
        Ok(Advice::new(self.tablebase.insert(tablebase), situation, random)?)
    }
}

fn info(message: &str) -> String {
    format!("info string {}", printable(message))
}

fn strict_error(command: &str, Refusal { code, message, token }: Refusal) -> String {
    let mut error = json!({
        "protocol_version": 1, "status": "error", "code": code, "command": command, "message": printable(&message),
    });
    if let Some((index, token)) = token {
        (error["action_index"], error["token"]) = (index.into(), printable(&token).into());
    }
    format!("info string sanmill_error {error}")
}
