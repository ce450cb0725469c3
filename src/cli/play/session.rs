//! The dialogue: reads a move or a command, carries it out, and lets the bot reply.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Stdout, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use super::prompt::Prompt;
use super::series::{Outcome, Series};
use super::{Tables, screen};
use crate::analysis::{AlphaBeta, review};
use crate::cli::analyse::print_review;
use crate::notation::{printable, read_move};
use crate::{Error, Move, Point, Value};

const HELP: &str = "\
d6           place a piece
d6-d5        slide it, or fly when you have three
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
    output: Stdout,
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
    pub fn new(series: Series, tables: Tables<'a>) -> Session<'a> {
        Session { series, tables, output: io::stdout(), saved: None }
    }

    pub fn run(mut self, prompt: &mut Prompt) -> Result<()> {
        self.say(self.series.heading())?;
        self.say("Type a move, such as d6 or d6-d5, or help.")?;
        let outcome = self.converse(prompt);
        // However the dialogue ends, the game is not lost.
        outcome.and(self.list_played())
    }

    fn converse(&mut self, prompt: &mut Prompt) -> Result<()> {
        self.show()?;
        while let Some(line) = prompt.ask(&self.question())? {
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
        let turn = self.series.game.position().turn();
        match self.series.closing {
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
            ("moves", "") => self.say(listed(&self.legal_moves()?))?,
            ("hint", "") => self.hint()?,
            ("review", "") => self.review()?,
            ("save", name) => self.save(name)?,
            (word, rest) => return self.change_game(word, rest, line).map(|()| Next::Show),
        }
        Ok(Next::Ask)
    }

    fn change_game(&mut self, word: &str, rest: &str, line: &str) -> Result<()> {
        let mover = self.series.game.position().turn();
        match (word, rest) {
            ("undo", "") => ensure!(self.series.undo(), "There is no move of yours to take back."),
            ("resign", "") => {
                self.concede(Outcome { winner: Some(!mover), reason: format!("{mover} resigns") })?
            }
            ("draw", "") => {
                ensure!(self.series.is_between_friends(), "The bot plays on until a rule ends the game.");
                self.concede(Outcome { winner: None, reason: "by agreement".to_owned() })?;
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
            let bot = self.series.name(self.series.game.position().turn());
            self.series.game.play(reply)?;
            self.say(format_args!("{bot} plays {reply}."))?;
        }
        self.say(format_args!("\n{}", screen::draw(&self.series, self.tables.options.colours())))?;
        if let Some(Outcome { winner, reason }) = self.series.outcome() {
            let result = winner.map_or("Draw".to_owned(), |winner| format!("{winner} wins"));
            self.say(format_args!("{result}: {reason}.\n{}", self.series.standings()))?;
            self.say("Type review to see each move judged, or new to play again with colours swapped.")?;
        } else if self.series.closing.is_some() {
            let points: Vec<Point> = self.legal_moves()?.iter().filter_map(|played| played.removes).collect();
            self.say(format_args!("A mill! Remove one of {}.", listed(&points)))?;
        }
        Ok(())
    }

    fn play(&mut self, line: &str) -> Result<()> {
        let legal = self.legal_moves()?;
        let played = match self.series.closing {
            Some(step) => {
                let typed = read_move(line.trim_start_matches(['x', 'X', '×'])).ok();
                match typed {
                    Some(Move { from: None, to, removes: None }) => Move { removes: Some(to), ..step },
                    Some(whole) if legal.contains(&whole) => whole,
                    _ => bail!("Name the piece to remove, or type undo to play something other than {step}."),
                }
            }
            None => read_typed_move(line).map_err(|cause| anyhow!("{cause}. Type help for the commands."))?,
        };
        if legal.iter().any(|whole| whole.removes.is_some() && Move { removes: None, ..*whole } == played) {
            self.series.closing = Some(played);
            return Ok(());
        }
        self.series
            .game
            .position()
            .play(played)
            .map_err(|cause| anyhow!("{cause}. Type moves for a list."))?;
        self.series.closing = None;
        Ok(self.series.game.play(played)?)
    }

    /// The ways to finish this turn. Fails if the game is over.
    fn legal_moves(&self) -> Result<Vec<Move>> {
        ensure!(self.series.outcome().is_none(), "The game is over.");
        let mut moves = self.series.game.position().legal_moves();
        moves.retain(|whole| self.series.closing.is_none_or(|step| Move { removes: None, ..*whole } == step));
        Ok(moves)
    }

    fn concede(&mut self, outcome: Outcome) -> Result<()> {
        self.legal_moves()?;
        (self.series.conceded, self.series.closing) = (Some(outcome), None);
        Ok(())
    }

    fn hint(&mut self) -> Result<()> {
        let (legal, game) = (self.legal_moves()?, &self.series.game);
        let ranking = match self.tables.ask(|tablebase| tablebase.rank(game)) {
            Ok(ranking) => ranking,
            Err(missing) if matches!(missing.downcast_ref(), Some(Error::Missing { .. })) => {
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
        let game = &self.series.game;
        ensure!(!game.moves().is_empty(), "There is no move to review yet.");
        // A review passes over missing tables, so it would not have small ones solved by itself.
        let _ = self.tables.ask(|tablebase| tablebase.probe(&game.positions()[0]));
        let review = review(&self.tables.tablebase, game.clone())?;
        print_review(&mut self.output, &review, self.tables.options)?;
        review.warnings().iter().try_for_each(|warning| self.say(format_args!("Warning: {warning}")))
    }

    fn save(&mut self, name: &str) -> Result<()> {
        let unused = || (1..).map(|n| PathBuf::from(format!("game-{n}.pgn"))).find(|path| !path.exists());
        let given = Some(name.trim_matches(['"', '\''])).filter(|name| !name.is_empty()).map(expand_home);
        let path = given.or_else(|| self.saved.clone()).or_else(unused).unwrap_or_default();
        write(&path, &self.series.pgn(), self.saved.as_ref() == Some(&path)).map_err(|cause| match cause
            .kind()
        {
            io::ErrorKind::AlreadyExists => anyhow!("{path:?} exists already; give another name."),
            _ => anyhow!("Cannot write {path:?}: {cause}."),
        })?;
        self.say(format_args!("Saved as {path:?}."))?;
        self.saved = Some(path);
        Ok(())
    }

    fn list_played(&mut self) -> Result<()> {
        match self.series.game.moves() {
            [] => Ok(()),
            moves => self.say(format_args!("Moves played: {}", listed(moves))),
        }
    }

    fn say(&self, text: impl Display) -> Result<()> {
        Ok(writeln!(&self.output, "{text}")?)
    }
}

/// People also type a slide without its dash, as `a7 d7` or `a7d7`.
fn read_typed_move(line: &str) -> crate::Result<Move> {
    let dashed = line.split_at_checked(2).map(|(from, rest)| format!("{from}-{}", rest.trim_start()));
    read_move(line).or_else(|cause| dashed.and_then(|text| text.parse().ok()).ok_or(cause))
}

/// No shell has seen the name, so `~/` is still in it.
fn expand_home(name: &str) -> PathBuf {
    name.strip_prefix("~/").zip(dirs::home_dir()).map_or_else(|| name.into(), |(rest, home)| home.join(rest))
}

fn write(path: &Path, text: &str, overwrite: bool) -> io::Result<()> {
    if overwrite { File::create(path) } else { File::create_new(path) }?.write_all(text.as_bytes())
}

fn listed(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
