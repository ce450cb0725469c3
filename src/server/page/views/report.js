// The players' report: each one's results and accuracy over all the games of a record.

import { button, fill, find, html } from "../parts/dom.js";
import { numbered } from "../parts/numbering.js";
import { t } from "../words/text.js";

/** @import { Accuracy, Player, Reviews } from "../server/replies.js" */

/** @typedef {(game: number, ply: number) => void} Opener shows a game, counted from 0, after so many plies */

/**
 * @param {Reviews} reviews
 * @param {Opener} open
 */
export function showReport(reviews, open) {
  const entries = reviews.players.map((player) => {
    const { name } = player;
    const totals = html("span", { class: "aside" }, totalsInWords(player));
    const summary = html("summary", {}, html("b", {}, t.unnamed[name] ?? name), " ", totals);
    return html("details", {}, summary, ...detailsOf(player, reviews, open));
  });
  fill(find("players"), ...entries);
}

/**
 * "Nothing to decide" is said only of a player whose every move was judged.
 * @param {Player} player
 */
function totalsInWords(player) {
  const { wins, draws, losses, decisions, unjudged } = player;
  const facts = [
    t.tally(wins, draws, losses),
    (decisions > 0 || unjudged === 0) && accuracyInWords(player),
    unjudged > 0 && t.leftUnjudged(unjudged),
  ];
  return facts.filter(Boolean).join(" · ");
}

/**
 * @param {Player} player
 * @param {Reviews} reviews
 * @param {Opener} open
 */
function detailsOf({ phases, kinds, worst }, { games }, open) {
  const byPhase = phases
    .filter(({ decisions }) => decisions > 0)
    .map(
      (each) =>
        `${t.themes[each.phase]}: ${accuracyInWords(each)} (${t.outOf(each.mistakes, each.decisions)})`,
    );
  const commonest = kinds.map(({ kind, count }) => `${t.kinds[kind] ?? kind} (${count})`).join(", ");
  const moments = worst.map(({ game, ply, move, kind }) => {
    const review = games[game - 1];
    const first = "plies" in review ? review.plies[0].turn : "white";
    const facts = [t.gameNumber(game), kind && t.kinds[kind]].filter(Boolean).join(" · ");
    const label = [html("b", {}, numbered(move, ply - 1, first)), html("span", { class: "aside" }, facts)];
    const choice = button(() => open(game - 1, ply - 1), {}, ...label);
    return html("li", {}, choice);
  });
  return [
    ...byPhase.map((sentence) => html("p", { class: "aside" }, sentence)),
    commonest && html("p", { class: "aside" }, t.commonest(commonest)),
    moments.length > 0 && html("ul", { class: "list", "aria-label": t.worstMoments }, ...moments),
  ];
}

/** @param {Accuracy} accuracy */
function accuracyInWords({ accuracy }) {
  // Rounded down, so that only a faultless player has 100%.
  return accuracy === null ? t.noDecisions : t.accuracy(Math.floor(accuracy * 100 + 1e-9));
}
