//! The dialogue: reads a move or a command, carries it out, and lets the bot reply.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};

use super::prompt::Prompt;
use super::series::{Finish, Series};
use super::{Tables, screen, typed};
use crate::analysis::AlphaBeta;
use crate::error::Error;
use crate::game::{Move, Value};
use crate::notation::{Notation, printable};
use crate::present::phrases::spaced;
use crate::present::review::write_text;

const HELP: &str = "\
d6           place a piece
d6-d5        slide it, or fly when the rules let you
d6-d5xa1     close a mill and remove a1; leave out xa1 to be asked
moves        list the legal moves
hint         suggest a move
undo         take back your last move
board        show the board again
save [FILE]  write the game as PGN
review       judge every move so far
resign       give up this game
draw         agree on a draw with your friend
new          start the next game, with colours swapped
quit         leave";

const HINT_DEPTH: u8 = 4;

pub struct Session<'a> {
    series: Series,
    tables: Tables<'a>,
    notation: Notation,
    /// Where this game was saved, which is the only file that `save` may overwrite.
    saved: Option<PathBuf>,
}

/// What is left to do after a line has been carried out.
enum Next {
    Ask,
    /// The game has changed: the bot may reply, and the board is shown.
    Show,
    Quit,
}

impl<'a> Session<'a> {
    pub fn new(series: Series, tables: Tables<'a>, notation: Notation) -> Session<'a> {
        Session { series, tables, notation, saved: None }
    }

    pub fn run(mut self, prompt: &Prompt) -> Result<()> {
        self.say(self.series.heading())?;
        self.say("Type a move, such as d6 or d6-d5, or help.")?;
        let outcome = self.converse(prompt);
        // However the dialogue ends, the game is not lost.
        outcome.and(self.list_played())
    }

    fn converse(&mut self, prompt: &Prompt) -> Result<()> {
        self.show()?;
        while let Some(line) = prompt.ask(self.question())? {
            match self.obey(line.trim()) {
                Ok(Next::Ask) => {}
                Ok(Next::Show) => self.show()?,
                Ok(Next::Quit) => break,
                Err(mistake) => self.say(printable(&format!("{mistake:#}")))?,
            }
        }
        Ok(())
    }

    fn question(&self) -> String {
        let turn = self.series.game().position().turn();
        match self.series.closing_step() {
            _ if self.series.outcome().is_some() => "review, new, save, undo or quit> ".to_owned(),
            Some(_) => format!("{turn} removes> "),
            None => format!("{turn}> "),
        }
    }

    fn obey(&mut self, line: &str) -> Result<Next> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => {}
            ("help" | "?", _) => self.say(HELP)?,
            ("quit" | "exit", "") => return Ok(Next::Quit),
            ("board", "") => return Ok(Next::Show),
            ("moves", "") => self.say(spaced(&self.legal_moves()?))?,
            ("hint", "") => self.hint()?,
            ("review", "") => self.review()?,
            ("save", name) => self.save(name)?,
            (word, rest) => return self.change_game(word, rest, line).map(|()| Next::Show),
        }
        Ok(Next::Ask)
    }

    fn change_game(&mut self, word: &str, rest: &str, line: &str) -> Result<()> {
        let mover = self.series.game().position().turn();
        match (word, rest) {
            ("undo", "") => ensure!(self.series.undo(), "There is no move of yours to take back."),
            ("resign", "") => {
                self.concede(Finish { winner: Some(!mover), reason: format!("{mover} resigns") })?
            }
            ("draw", "") => {
                ensure!(self.series.is_between_friends(), "The bot plays on until a rule ends the game.");
                self.concede(Finish { winner: None, reason: "by agreement".to_owned() })?;
            }
            ("new", "") => {
                let is_under_way = self.series.outcome().is_none() && self.series.latest_choice().is_some();
                ensure!(!is_under_way, "This game is not over; resign it first.");
                self.series.next_game();
                self.saved = None;
                self.say(format_args!("\n{}", self.series.heading()))?;
            }
            _ => self.play(line)?,
        }
        Ok(())
    }

    /// Lets the bot reply, and shows where the game stands.
    fn show(&mut self) -> Result<()> {
        if let Some(reply) = self.tables.ask(|tablebase| self.series.bot_move(tablebase))? {
            let bot = self.series.name(self.series.game().position().turn());
            self.series.play(reply)?;
            self.say(format_args!("{bot} plays {reply}."))?;
        }
        self.say(format_args!("\n{}", screen::draw(&self.series)))?;
        if let Some(Finish { winner, reason }) = self.series.outcome() {
            let result = winner.map_or("Draw".to_owned(), |winner| format!("{winner} wins"));
            self.say(format_args!("{result}: {reason}.\n{}", self.series.standings()))?;
            self.say("Type review to see each move judged, or new to play again with colours swapped.")?;
        } else if let Some(pending) = self.series.turn().pending() {
            let is_first = self.series.closing_step().is_some_and(|begun| !begun.removes());
            let cause = match pending.owed() {
                _ if !is_first => "Another mill!",
                1 => "A mill!",
                _ => "Several mills, and a piece for each!",
            };
            self.say(format_args!("{cause} Remove one of {}.", spaced(&pending.removable())))?;
        }
        Ok(())
    }

    fn play(&mut self, line: &str) -> Result<()> {
        self.check_goes_on()?;
        if self.notation == Notation::OpenSpiel && line.bytes().all(|byte| byte.is_ascii_digit()) {
            return self.series.apply_openspiel(line).map_err(|problem| anyhow!("{problem}."));
        }
        let played = typed::turn_so_far(line, &self.series)?;
        // The position explains an illegal move without the number of its ply.
        let refusal = self.series.game().position().play(played).err();
        self.series
            .play(played)
            .map_err(|problem| anyhow!("{}. Type moves for a list.", refusal.unwrap_or(problem)))
    }

    fn check_goes_on(&self) -> Result<()> {
        ensure!(self.series.outcome().is_none(), "The game is over.");
        Ok(())
    }

    /// The ways to finish this turn. Fails if the game is over.
    fn legal_moves(&self) -> Result<Vec<Move>> {
        self.check_goes_on()?;
        let position = self.series.game().position();
        let mut moves = position.legal_moves();
        if let Some(pending) = self.series.turn().pending() {
            moves.retain(|&whole| pending.removals().any(|(_, next)| next == position.play_unchecked(whole)));
        }
        Ok(moves)
    }

    fn concede(&mut self, outcome: Finish) -> Result<()> {
        self.check_goes_on()?;
        self.series.concede(outcome);
        Ok(())
    }

    fn hint(&mut self) -> Result<()> {
        let legal = self.legal_moves()?;
        let game = self.series.game();
        let ranking = match self.tables.ask(|tablebase| tablebase.rank(game)) {
            Ok(ranking) => ranking,
            Err(missing) if matches!(missing.downcast_ref(), Some(Error::Missing(_))) => {
                let guess =
                    AlphaBeta::new(HINT_DEPTH, 0).choose_among(game, legal).expect("the game goes on");
                return self.say(format_args!("A short search likes {guess}.\nNo exact hint: {missing:#}."));
            }
            Err(other) => return Err(other),
        };
        let best =
            ranking.moves.iter().find(|ranked| legal.contains(&ranked.played)).expect("all are ranked");
        let promise = match best.verdict.value {
            Value::Win => "wins",
            Value::Draw => "holds the draw",
            Value::Loss => "is best, though it loses against perfect play",
        };
        self.say(format_args!("{} {promise}.", best.played))
    }

    fn review(&mut self) -> Result<()> {
        let game = self.series.game();
        ensure!(!game.moves().is_empty(), "There is no move to review yet.");
        // A review passes over missing tables, so it would not have small ones solved by itself.
        let _ = self.tables.ask(|tablebase| tablebase.probe(&game.positions()[0]));
        let review = self.tables.tablebase.review(game.clone())?;
        write_text(&mut anstream::stdout(), &review)?;
        let warnings = review.warnings_beside_summary();
        warnings.iter().try_for_each(|warning| self.say(format_args!("Warning: {warning}")))
    }

    fn save(&mut self, name: &str) -> Result<()> {
        let unused = || (1..).map(|n| PathBuf::from(format!("game-{n}.pgn"))).find(|path| !path.exists());
        let given = Some(name.trim_matches(['"', '\''])).filter(|name| !name.is_empty()).map(expand_home);
        let path = given.or_else(|| self.saved.clone()).or_else(unused).unwrap_or_default();
        let is_own = self.saved.as_ref() == Some(&path);
        let file = if is_own { File::create(&path) } else { File::create_new(&path) };
        let written = file.and_then(|mut file| file.write_all(self.series.pgn().as_bytes()));
        written.map_err(|cause| match cause.kind() {
            io::ErrorKind::AlreadyExists => anyhow!("{path:?} exists already; give another name."),
            _ => anyhow!("Cannot write {path:?}: {cause}."),
        })?;
        self.say(format_args!("Saved as {path:?}."))?;
        self.saved = Some(path);
        Ok(())
    }

    fn list_played(&mut self) -> Result<()> {
        match self.series.game().moves() {
            [] => Ok(()),
            moves => self.say(format_args!("Moves played: {}", spaced(moves))),
        }
    }

    fn say(&self, text: impl Display) -> Result<()> {
        Ok(writeln!(anstream::stdout(), "{text}")?)
    }
}

/// No shell has seen the name, so `~/` is still in it.
fn expand_home(name: &str) -> PathBuf {
    name.strip_prefix("~/").zip(dirs::home_dir()).map_or_else(|| name.into(), |(rest, home)| home.join(rest))
}
