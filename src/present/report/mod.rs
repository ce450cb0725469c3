//! The players' report, as text and as a picture.

mod plot;
mod text;

use crate::analysis::{Decisions, Phase, PlayersReport};
use crate::error::MissingTable;
use crate::present::phrases::counted;

impl Decisions {
    /// The accuracy, such as `93.5%`, or `-`.
    pub fn percentage(&self) -> String {
        self.accuracy.map_or("-".to_owned(), |share| format!("{:.1}%", 100.0 * share))
    }
}

impl PlayersReport {
    /// Sentences on what the figures leave out, if anything. `command` spells a solve.
    fn omissions(&self, command: fn(&MissingTable) -> String) -> Vec<String> {
        let unjudged: usize = self.players().iter().map(|player| player.unjudged).sum();
        if unjudged == 0 {
            return Vec::new();
        }
        let mut sentences = vec![format!(
            "The accuracy leaves out {} that cannot be judged.",
            counted(unjudged, "ply", "plies")
        )];
        if self.games_without_rules > 0 {
            sentences.push(format!(
                "Trilha lacks the rules of {}.",
                counted(self.games_without_rules, "game", "games")
            ));
        }
        let advice = |missing| format!("`{}` solves missing tables.", command(missing));
        sentences.extend(self.unsolved.tables().iter().map(advice));
        sentences
    }
}

fn phase_name(phase: Phase) -> &'static str {
    match phase {
        Phase::Placing => "Placing",
        Phase::Sliding => "Sliding",
        Phase::Flying => "Flying",
    }
}
