//! Puzzles as one HTML file to print, with the answers on pages of their own.

use super::words;
use crate::analysis::Puzzle;
use crate::present::phrases::spaced;
use crate::present::picture::{Picture, board, escape};

const STYLE: &str = include_str!("sheet.css");

pub fn sheet(puzzles: &[Puzzle]) -> String {
    let rules = |puzzle: &Puzzle| puzzle.position().rules();
    let common_rules =
        puzzles.first().map(rules).filter(|&first| puzzles.iter().all(|puzzle| rules(puzzle) == first));
    let stated_rules = common_rules.map(|rules| format!(" Rules: {rules}.")).unwrap_or_default();
    let figure = |(number, puzzle)| figure(number, puzzle, common_rules.is_none());
    let figures: String = (1..).zip(puzzles).map(figure).collect();
    let answers: String = puzzles.iter().map(answer).collect();
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Trilha puzzles</title>
<style>
{STYLE}</style>
</head>
<body>
<h1>Trilha puzzles</h1>
<p>At each of your turns just one move works.{stated_rules}</p>
<section class="puzzles">
{figures}</section>
<section class="answers">
<h1>Answers</h1>
<ol>
{answers}</ol>
</section>
</body>
</html>
"#
    )
}

fn figure(number: usize, puzzle: &Puzzle, states_rules: bool) -> String {
    let position = puzzle.position();
    let mut picture = Picture::new();
    board::draw(&mut picture, position.rules().diagonals(), |point| position.at(point));

    let difficulty = format!("Difficulty {} of {}.", puzzle.difficulty, Puzzle::DIFFICULTIES.end());
    let rules = states_rules.then(|| format!("Rules: {}.", position.rules()));
    let details = [words::state(puzzle), Some(difficulty), rules].into_iter().flatten();
    let details: String = details.map(|detail| format!("<small>{detail}</small>")).collect();
    format!(
        r#"<figure>
<svg viewBox="{}" role="img" aria-label="{position}">
{}
</svg>
<figcaption><b>{number}.</b> {}{details}</figcaption>
</figure>
"#,
        board::VIEW_BOX,
        picture.elements(),
        words::task(puzzle),
    )
}

fn answer(puzzle: &Puzzle) -> String {
    let solution = spaced(&puzzle.solution());
    format!(
        "<li><b>{solution}</b><br>{}<small>{}</small></li>\n",
        escape(&words::point(puzzle)),
        words::themes(puzzle)
    )
}
