//! The client's side of the engine protocol.

use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use super::process::{Process, Silence};
use crate::game::{Action, Draws, Game, Move, Rules, Turn};
use crate::notation::{RULES_TAG, Settings, excerpt, printable, read_move};

/// The least time that an engine has to start, and to get ready for a game.
const READY_TIME: Duration = Duration::from_secs(5);
const QUIT_TIME: Duration = Duration::from_millis(500);

/// What every engine of a match is told.
pub struct Terms {
    pub rules: Rules,
    pub tables: PathBuf,
    pub move_time: Duration,
    pub margin: Duration,
}

/// What loses an engine its game.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Offence {
    #[error("it ended without a reply")]
    Crashed,
    #[error("it gave no {awaited} in {} ms", allowed.as_millis())]
    Stalled { awaited: &'static str, allowed: Duration },
    #[error("it played {played:?}: {cause}")]
    IllegalMove { played: String, cause: String },
    #[error("it gave no move{}", remark.as_ref().map(|remark| format!(" ({remark})")).unwrap_or_default())]
    NoMove { remark: Option<String> },
}

pub struct Client<'a> {
    /// The program, then its arguments.
    command: &'a [String],
    terms: &'a Terms,
    /// `None` after an offence, until it is needed again.
    process: Option<Process>,
    readiness: Readiness,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Readiness {
    JustStarted,
    BetweenGames,
    Playing,
}

/// The line that was awaited, from its keyword on.
struct Reply {
    /// The word after the keyword.
    argument: String,
    /// The last `info string` before it, which is where an engine says what is wrong.
    remark: Option<String>,
}

impl<'a> Client<'a> {
    pub fn start(command: &'a [String], terms: &'a Terms) -> io::Result<Client<'a>> {
        let process = Some(spawn(command, terms)?);
        Ok(Client { command, terms, process, readiness: Readiness::JustStarted })
    }

    pub fn new_game(&mut self) {
        if self.readiness == Readiness::Playing {
            self.readiness = Readiness::BetweenGames;
        }
    }

    /// The engine's whole turn, in a game that began on the empty board and is not over.
    pub fn choose(&mut self, game: &Game) -> Result<Move, Offence> {
        let process = match self.process.take() {
            Some(process) => process,
            None => {
                self.readiness = Readiness::JustStarted;
                spawn(self.command, self.terms).map_err(|_| Offence::Crashed)?
            }
        };
        // An offence drops the process, whose state is then in doubt.
        self.get_ready(&process)?;
        let played = self.ask_for_turn(&process, game)?;
        self.process = Some(process);
        Ok(played)
    }

    fn get_ready(&mut self, process: &Process) -> Result<(), Offence> {
        let allowed = READY_TIME.max(self.terms.margin);
        if self.readiness == Readiness::JustStarted {
            process.send("uci");
            wait_for(process, "uciok", allowed)?;
            for setting in Settings::declared(self.terms.rules) {
                process.send(&format!("setoption name {} value {}", setting.name, setting.value));
            }
            // The referee counts repetitions in this way, and some of its rules have no setting above.
            process.send("setoption name StrictRefereeProfile value mif-stable-moving-v1");
            process.send(&format!("setoption name {RULES_TAG} value {}", self.terms.rules));
        }
        if self.readiness != Readiness::Playing {
            process.send("ucinewgame");
            process.send("isready");
            wait_for(process, "readyok", allowed)?;
        }
        self.readiness = Readiness::Playing;
        Ok(())
    }

    /// A step that closes a mill takes a second request, for its removal.
    fn ask_for_turn(&self, process: &Process, game: &Game) -> Result<Move, Offence> {
        let mut actions: Vec<Action> =
            game.moves().iter().flat_map(|&played| Action::halves(played)).collect();
        let mut turn = Turn::from(game.clone());
        loop {
            let moves: String = actions.iter().map(|action| format!(" {action}")).collect();
            process
                .send(&format!("position startpos{}{moves}", if moves.is_empty() { "" } else { " moves" }));
            process.send(&format!("go movetime {}", self.terms.move_time.as_millis()));
            let reply = wait_for(process, "bestmove", self.terms.move_time + self.terms.margin)?;
            actions.push(apply(&mut turn, reply)?);
            if let Turn::Step(after) = &turn {
                return Ok(after.moves()[game.moves().len()]);
            }
        }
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

fn spawn(command: &[String], terms: &Terms) -> io::Result<Process> {
    // So that `trilha engine` finds the tables of this match.
    Process::start(Command::new(&command[0]).args(&command[1..]).env("TRILHA_TABLES", &terms.tables))
}

/// Sanmill writes `bestmove` at the end of a line of figures, so the keyword may stand anywhere.
fn wait_for(process: &Process, keyword: &'static str, allowed: Duration) -> Result<Reply, Offence> {
    let deadline = Instant::now() + allowed;
    let mut remark = None;
    loop {
        let line = process.next_line(deadline).map_err(|silence| match silence {
            Silence::Ended => Offence::Crashed,
            Silence::TooLate => Offence::Stalled { awaited: keyword, allowed },
        })?;
        if let Some(text) = line.trim_start().strip_prefix("info string") {
            remark = Some(format!("{:.300}", printable(text)));
            continue;
        }
        let mut words = line.split_whitespace().skip_while(|word| *word != keyword);
        if words.next().is_some() {
            return Ok(Reply { argument: excerpt(words.next().unwrap_or_default()), remark });
        }
    }
}

fn apply(turn: &mut Turn, reply: Reply) -> Result<Action, Offence> {
    let text = reply.argument;
    if ["", "none", "(none)", "0000", "draw"].contains(&text.as_str()) {
        return Err(Offence::NoMove { remark: reply.remark });
    }
    let illegal =
        |cause: &dyn ToString| Offence::IllegalMove { played: text.clone(), cause: cause.to_string() };
    let action = match text.strip_prefix(['x', 'X']) {
        Some(point) => point.parse().map(Action::Removal).map_err(Into::into),
        None => read_move(&text).map(Action::Move),
    };
    let action = action.map_err(|cause| illegal(&cause))?;
    turn.apply(action, Draws::EndTheGame).map_err(|cause| illegal(&cause))?;
    Ok(action)
}
