//! The report for a terminal: a table of all players, and then each one's mistakes.

use super::phase_name;
use crate::analysis::{Phase, PlayerTotals, PlayersReport, WorstMoment};
use crate::notation::{defused, shorten};

const NAME_WIDTH: usize = 24;

/// The kinds of mistake that are named for a player.
const COMMONEST: usize = 3;

impl PlayersReport {
    pub fn text(&self) -> String {
        let players = self.players();
        let mut lines = table(&players);
        let omissions = self.omissions(|missing| defused(&missing.command()));
        if !omissions.is_empty() {
            lines.push(String::new());
            lines.extend(omissions);
        }
        for player in players.iter().filter(|player| player.overall.mistakes > 0) {
            lines.push(String::new());
            lines.extend(mistakes(player));
        }
        lines.iter().map(|line| format!("{line}\n")).collect()
    }
}

fn table(players: &[PlayerTotals]) -> Vec<String> {
    let headings = ["Player", "Games", "Won", "Drawn", "Lost", "Decisions", "Mistakes", "Accuracy"];
    let headings = headings.into_iter().chain(Phase::ALL.map(phase_name)).map(str::to_owned).collect();
    let rows: Vec<Vec<String>> = [headings].into_iter().chain(players.iter().map(cells)).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let figures = row.iter().zip(&widths).skip(1).map(|(cell, &width)| format!("  {cell:>width$}"));
        format!("{:1$}", row[0], widths[0]) + &figures.collect::<String>()
    };
    rows.iter().map(line).collect()
}

fn cells(player: &PlayerTotals) -> Vec<String> {
    let PlayerTotals { games, wins, draws, losses, overall, .. } = *player;
    let mut cells = vec![shorten(&player.name, NAME_WIDTH)];
    cells.extend(
        [games, wins, draws, losses, overall.decisions, overall.mistakes].map(|count| count.to_string()),
    );
    cells.push(overall.percentage());
    cells.extend(player.phases.iter().map(|phase| phase.decisions.percentage()));
    cells
}

fn mistakes(player: &PlayerTotals) -> Vec<String> {
    let mut lines = vec![player.name.clone()];
    let kinds =
        player.kinds.iter().take(COMMONEST).map(|kind| format!("{} ({})", kind.kind.words(), kind.count));
    if let Some(kinds) = kinds.reduce(|all, next| format!("{all}, {next}")) {
        lines.push(format!("  Commonest mistakes: {kinds}"));
    }
    lines.push("  Worst moments:".to_owned());
    lines.extend(player.worst.iter().map(moment));
    lines
}

fn moment(moment: &WorstMoment) -> String {
    let WorstMoment { game, opponent, move_number, r#move, mistake, .. } = moment;
    let kind = moment.kind.map(|kind| format!(" ({})", kind.words())).unwrap_or_default();
    let best = moment.best.map(|best| format!("; {best} was best")).unwrap_or_default();
    let marked = format!("{move_number} {}{}", r#move, mistake.mark());
    format!("    Game {game}, against {opponent}: {marked} {}{kind}{best}", mistake.effect())
}
