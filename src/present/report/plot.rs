//! The report as a picture: a row for each player, with bars for the results and the accuracies.

use super::phase_name;
use crate::analysis::{Decisions, Phase, PlayerTotals, PlayersReport};
use crate::notation::shorten;
use crate::present::flags::portable_solve_command;
use crate::present::phrases::counted;
use crate::present::picture::{DRAW, LOSS, Picture, WIN};

/// More rows would be a table, not a picture.
const MOST_PLAYERS: usize = 40;
const NAME_CHARACTERS: usize = 18;

const WIDTH: i32 = 960;
const HEADER: i32 = 66;
const ROW_HEIGHT: i32 = 46;
const CAPTION_HEIGHT: i32 = 14;
const BAR_HEIGHT: i32 = 18;
const RESULTS_LEFT: i32 = 190;
const RESULTS_WIDTH: i32 = 210;
const ACCURACY_LEFT: i32 = 430;
const ACCURACY_WIDTH: i32 = 112;
const ACCURACY_STEP: i32 = 131;

/// The room that a digit needs inside a bar.
const DIGIT_WIDTH: f64 = 9.0;

const BOLD: &str = r#" font-weight="bold""#;
const SMALL: &str = r##" font-size="11" fill="#666c75""##;

impl PlayersReport {
    /// As SVG.
    pub fn plot(&self) -> String {
        let players = self.players();
        let mut picture = Picture::new();
        let title = format!("Results and accuracy in {}", counted(self.games, "game", "games"));
        picture.heading(&title);
        picture.text(RESULTS_LEFT, HEADER, BOLD, "Won, drawn, lost");
        let columns = ["Accuracy"].into_iter().chain(Phase::ALL.map(phase_name));
        for (column, name) in (0..).zip(columns) {
            picture.text(ACCURACY_LEFT + ACCURACY_STEP * column, HEADER, BOLD, name);
        }

        let mut top = HEADER + 12;
        for player in players.iter().take(MOST_PLAYERS) {
            draw_row(&mut picture, player, top);
            top += ROW_HEIGHT;
        }
        let mut caption =
            "Accuracy is the share of decisions with no mistake. A decision is a turn on which some \
                           move gives away a win or a draw."
                .to_owned();
        if players.len() > MOST_PLAYERS {
            caption += &format!(" {} with fewer games are left out.", players.len() - MOST_PLAYERS);
        }
        for line in [caption].into_iter().chain(self.omissions(portable_solve_command)) {
            top += CAPTION_HEIGHT;
            picture.text(24, top, SMALL, &line);
        }
        picture.finish(&title, WIDTH, top + 20)
    }
}

fn draw_row(picture: &mut Picture, player: &PlayerTotals, top: i32) {
    picture.text(24, top + 14, "", &shorten(&player.name, NAME_CHARACTERS));
    draw_results(picture, player, top);
    let phases = player.phases.iter().map(|phase| &phase.decisions);
    for (column, decisions) in (0..).zip([&player.overall].into_iter().chain(phases)) {
        draw_accuracy(picture, decisions, ACCURACY_LEFT + ACCURACY_STEP * column, top);
    }
}

/// An unfinished game leaves its share of the bar empty.
fn draw_results(picture: &mut Picture, player: &PlayerTotals, top: i32) {
    let mut left = f64::from(RESULTS_LEFT);
    draw_bar(picture, left, top, RESULTS_WIDTH.into(), "#e9e5dc");
    for (count, fill) in [(player.wins, WIN), (player.draws, DRAW), (player.losses, LOSS)] {
        let width = f64::from(RESULTS_WIDTH) * count as f64 / player.games as f64;
        draw_bar(picture, left, top, width, fill);
        let label = count.to_string();
        if width > DIGIT_WIDTH * label.len() as f64 {
            picture.text(
                (left + width / 2.0).round(),
                top + 14,
                r##" text-anchor="middle" fill="#fff""##,
                &label,
            );
        }
        left += width;
    }
    picture.text(RESULTS_LEFT, top + BAR_HEIGHT + 13, SMALL, &counted(player.games, "game", "games"));
}

fn draw_accuracy(picture: &mut Picture, decisions: &Decisions, left: i32, top: i32) {
    draw_bar(picture, left.into(), top, ACCURACY_WIDTH.into(), "#e9e5dc");
    if let Some(share) = decisions.accuracy {
        draw_bar(picture, left.into(), top, f64::from(ACCURACY_WIDTH) * share, "#8db6e8");
        picture.text(left + 6, top + 14, "", &decisions.percentage());
    }
    picture.text(left, top + BAR_HEIGHT + 13, SMALL, &counted(decisions.decisions, "decision", "decisions"));
}

fn draw_bar(picture: &mut Picture, left: f64, top: i32, width: f64, fill: &str) {
    picture.add(format_args!(
        r#"<rect x="{left:.1}" y="{top}" width="{width:.1}" height="{BAR_HEIGHT}" fill="{fill}"/>"#
    ));
}
