//! Reviews the games of a match, and adds up each player's results and accuracy.

use serde::Serialize;

use super::fixture::{PlayedGame, Termination, seat};
use crate::analysis::{PlayerTotals, PlayersReport, Review, Reviewer};
use crate::notation::{Record, comment, write_annotated};
use crate::present::phrases::counted;
use crate::present::to_json;
use crate::probe::Tablebases;
use crate::{Colour, MissingTable, Result, parallel};

pub struct Standings<'a> {
    tablebases: &'a Tablebases,
    names: [String; 2],
    seed: u64,
    report: PlayersReport,
    games: Vec<MatchGameJson>,
}

/// What there is to tell of a game at once.
pub struct GameNews {
    pub pgn: String,
    pub forfeit: Option<String>,
}

#[derive(Serialize)]
struct MatchJson<'a> {
    players: [PlayerTotals; 2],
    rules: String,
    seed: u64,
    games: &'a [MatchGameJson],
}

#[derive(Serialize)]
struct MatchGameJson {
    white: String,
    black: String,
    result: &'static str,
    termination: &'static str,
    /// Why the game was forfeited.
    offence: Option<String>,
    plies: usize,
}

impl<'a> Standings<'a> {
    pub fn new(tablebases: &'a Tablebases, names: [String; 2], seed: u64) -> Standings<'a> {
        Standings { tablebases, names, seed, report: PlayersReport::default(), games: Vec::new() }
    }

    pub fn add(&mut self, games: Vec<PlayedGame>) -> Result<Vec<GameNews>> {
        let reviews = parallel::try_map(&games, |finished| self.review(finished))?;
        Ok(games.iter().zip(reviews).map(|(finished, review)| self.count(finished, &review)).collect())
    }

    pub fn missing(&self) -> Option<String> {
        self.report.unsolved.tables().first().map(MissingTable::command)
    }

    pub fn json(&self) -> String {
        let rules = self.tablebases.main().rules().to_string();
        to_json(&MatchJson { players: self.players(), rules, seed: self.seed, games: &self.games }) + "\n"
    }

    pub fn text(&self) -> String {
        let games = counted(self.games.len(), "game", "games");
        let mut text = format!("{games}; {}; seed {}\n\n", self.tablebases.main().rules(), self.seed);
        text += "Wins  Draws  Losses  Decisions  Mistakes  Accuracy  Player\n";
        for PlayerTotals { name, wins, draws, losses, overall, .. } in self.players() {
            let accuracy = overall.percentage();
            text += &format!(
                "{wins:>4}  {draws:>5}  {losses:>6}  {:>9}  {:>8}  {accuracy:>8}  {name}\n",
                overall.decisions, overall.mistakes
            );
        }
        text
    }

    fn players(&self) -> [PlayerTotals; 2] {
        self.names.each_ref().map(|name| self.report.player(name))
    }

    fn name(&self, finished: &PlayedGame, colour: Colour) -> &str {
        &self.names[seat(finished.number, colour)]
    }

    fn tags(&self, finished: &PlayedGame) -> Vec<(String, String)> {
        let tags = [
            ("Event", "trilha match"),
            ("Round", &finished.number.to_string()),
            ("White", self.name(finished, Colour::White)),
            ("Black", self.name(finished, Colour::Black)),
            ("Result", finished.result()),
            ("Termination", finished.termination()),
        ];
        tags.map(|(name, value)| (name.to_owned(), value.to_owned())).into()
    }

    fn review(&self, finished: &PlayedGame) -> Result<Review> {
        let record = Record { tags: self.tags(finished), ..Record::from(finished.game.clone()) };
        let mut review = Reviewer::new(self.tablebases).review(record)?;
        // The players had no say in the opening.
        review.plies.iter_mut().take(finished.opening_plies).for_each(|ply| ply.is_decision = false);
        Ok(review)
    }

    fn count(&mut self, finished: &PlayedGame, review: &Review) -> GameNews {
        self.report.add(finished.number as usize, review);
        let offence = match &finished.end {
            Termination::Forfeit(offence) => Some(offence.to_string()),
            Termination::OnTheBoard | Termination::TooLong => None,
        };
        let offender = self.name(finished, finished.game.position().turn());
        let forfeit =
            offence.as_ref().map(|offence| format!("{offender} loses game {}: {offence}", finished.number));

        let plies = finished.game.moves().len();
        let tags: Vec<(&str, &str)> =
            review.record.tags().iter().map(|(name, value)| (&**name, &**value)).collect();
        let last_comment = |ply| forfeit.as_deref().filter(|_| ply == plies).map(comment).unwrap_or_default();
        let pgn = write_annotated(&finished.game, &tags, last_comment);
        self.games.push(MatchGameJson {
            white: self.name(finished, Colour::White).to_owned(),
            black: self.name(finished, Colour::Black).to_owned(),
            result: finished.result(),
            termination: finished.termination(),
            offence,
            plies,
        });
        GameNews { pgn, forfeit }
    }
}
