//! The client's side of the engine protocol.

use std::process::Command;
use std::time::{Duration, Instant};

use super::MatchTerms;
use super::fixture::{Offence, OrOffence};
use super::handshake::Declarations;
use super::process::{Process, Silence};
use crate::error::{RequestProblem, Result};
use crate::game::{Action, Draws, Game, Move, Turn};
use crate::notation::{excerpt, printable};
use crate::protocol::words::read_action;

/// The least time that an engine has to start, and to get ready for a game.
const READY_TIME: Duration = Duration::from_secs(5);
const QUIT_TIME: Duration = Duration::from_millis(500);

pub struct Client<'a> {
    /// The program, then its arguments.
    command: &'a [String],
    terms: &'a MatchTerms,
    /// `None` after an offence, until it is needed again.
    process: Option<Process>,
    /// `None` until the engine is first asked in a game.
    told: Option<ToldGame>,
}

/// A game as the protocol lists it. It grows with the game, and is not written anew for each move.
#[derive(Default)]
struct ToldGame {
    /// Each after a space.
    actions: String,
    plies: usize,
}

/// The line that was awaited, from its keyword on.
struct AwaitedLine {
    /// The word after the keyword.
    argument: String,
    /// The last `info string` before it, which is where an engine says what is wrong.
    remark: Option<String>,
}

impl<'a> Client<'a> {
    /// Fails on what is the user's slip and no forfeit: a program that cannot be started, or rules
    /// that it cannot be told.
    pub fn start(command: &'a [String], terms: &'a MatchTerms) -> Result<Client<'a>> {
        let mut client = Client { command, terms, process: None, told: None };
        client.process = client.connect()?.ok();
        Ok(client)
    }

    pub fn new_game(&mut self) {
        self.told = None;
    }

    /// The engine's whole turn, in a game that began on the empty board and is not over.
    pub fn choose(&mut self, game: &Game) -> Result<OrOffence<Move>> {
        let process = match self.process.take() {
            Some(process) => Ok(process),
            None => self.connect()?,
        };
        // An offence drops the process, whose state is then in doubt.
        Ok(process.and_then(|process| {
            let actions = self.catch_up(&process, game)?;
            let played = self.ask_for_turn(&process, game, actions)?;
            self.process = Some(process);
            Ok(played)
        }))
    }

    /// Starts the engine, and tells it the rules.
    fn connect(&self) -> Result<OrOffence<Process>> {
        let mut command = Command::new(&self.command[0]);
        // So that `trilha engine` finds the tables of this match.
        command.args(&self.command[1..]).env("TRILHA_TABLES", &self.terms.tables);
        let process = Process::start(command, self.terms.stop.clone()).map_err(|cause| {
            RequestProblem::CannotStart { program: self.command[0].clone(), cause: cause.to_string() }
        })?;
        let mut declared = Declarations::default();
        process.send("uci");
        if let Err(offence) = wait_for(&process, "uciok", self.ready_time(), |line| declared.note(line)) {
            return Ok(Err(offence));
        }
        for (name, value) in declared.options_for(&self.command.join(" "), self.terms.rules)? {
            process.send(&format!("setoption name {name} value {value}"));
        }
        Ok(Ok(process))
    }

    /// The game's actions so far. Before the engine's first move, it is made ready.
    fn catch_up(&mut self, process: &Process, game: &Game) -> OrOffence<String> {
        if self.told.is_none() {
            process.send("ucinewgame");
            process.send("isready");
            wait_for(process, "readyok", self.ready_time(), |_| {})?;
        }
        let told = self.told.get_or_insert_default();
        let new_actions = game.moves()[told.plies..].iter().flat_map(|&played| Action::halves(played));
        told.actions.extend(new_actions.map(|action| format!(" {action}")));
        told.plies = game.moves().len();
        Ok(told.actions.clone())
    }

    /// A step that closes a mill takes another request for each removal.
    fn ask_for_turn(&self, process: &Process, game: &Game, mut actions: String) -> OrOffence<Move> {
        let mut turn = Turn::from(game.clone());
        loop {
            let keyword = if actions.is_empty() { "" } else { " moves" };
            process.send(&format!("position startpos{keyword}{actions}"));
            process.send(&format!("go movetime {}", self.terms.move_time.as_millis()));
            let reply = wait_for(process, "bestmove", self.terms.move_time + self.terms.margin, |_| {})?;
            actions += &format!(" {}", apply(&mut turn, reply)?);
            if let Turn::Step(after) = &turn {
                return Ok(after.moves()[game.moves().len()]);
            }
        }
    }

    fn ready_time(&self) -> Duration {
        READY_TIME.max(self.terms.margin)
    }
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        if let Some(process) = &self.process {
            process.send("quit");
            process.wait_for_end(QUIT_TIME);
        }
    }
}

/// Shows each line to `notice`, up to one with the keyword. Sanmill writes `bestmove` at the end of
/// a line of figures, so that may stand anywhere.
fn wait_for(
    process: &Process,
    keyword: &'static str,
    allowed: Duration,
    mut notice: impl FnMut(&str),
) -> OrOffence<AwaitedLine> {
    let deadline = Instant::now() + allowed;
    let mut remark = None;
    loop {
        let line = process.next_line(deadline).map_err(|silence| match silence {
            Silence::Ended => Offence::Crashed,
            Silence::TooLate => Offence::Stalled { awaited: keyword, allowed },
        })?;
        notice(&line);
        if let Some(text) = line.trim_start().strip_prefix("info string") {
            remark = Some(format!("{:.300}", printable(text)));
            continue;
        }
        let mut words = line.split_whitespace().skip_while(|word| *word != keyword);
        if words.next().is_some() {
            return Ok(AwaitedLine { argument: excerpt(words.next().unwrap_or_default()), remark });
        }
    }
}

fn apply(turn: &mut Turn, reply: AwaitedLine) -> OrOffence<Action> {
    let text = reply.argument;
    if ["", "none", "(none)", "0000", "draw"].contains(&text.as_str()) {
        return Err(Offence::NoMove { remark: reply.remark });
    }
    let illegal =
        |cause: &dyn ToString| Offence::IllegalMove { played: text.clone(), cause: cause.to_string() };
    let action = read_action(&text).map_err(|cause| illegal(&cause))?;
    turn.apply(action, Draws::EndTheGame).map_err(|cause| illegal(&cause))?;
    Ok(action)
}
