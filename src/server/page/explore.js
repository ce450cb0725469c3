// Explore: any position, with the value of every move.

import { count, go, movesOf, note } from "./address.js";
import { Refusal, getGame, getRanking, orRefusal } from "./api.js";
import { button, fill, find, html, offer } from "./dom.js";
import { offerToSave, showHistory } from "./history.js";
import { showNotice } from "./notice.js";
import { pickMove } from "./picker.js";
import { showGame } from "./stage.js";
import { t } from "./text.js";
import { chip, distanceInWords, winnerOf } from "./verdict.js";

/** @import { State } from "./address.js" */
/** @import { Game, RankedMove, Ranking } from "./api.js" */

/** @param {State} state `position` and `moves`, of which `ply` are played, or else all */
export async function showExplore(state) {
  const given = movesOf(state);
  const played = count(state.ply, given.length, given.length);
  const game = await getGame(state.position, given.slice(0, played));
  const ranking = game.ending ? null : await orRefusal(getRanking(game));

  const ply = game.history.length;
  const moves = [...game.history, ...given.slice(played)];
  const position = state.position && game.start;
  const stateAt = (/** @type {string[]} */ line, /** @type {number} */ at) => ({
    position,
    moves: line.join(" "),
    ply: at < line.length ? `${at}` : undefined,
  });
  const jump = (/** @type {number} */ at) => go({ state: stateAt(moves, at) });
  const play = (/** @type {string} */ move) =>
    go({ state: stateAt(move === moves[ply] ? moves : [...game.history, move], ply + 1) });
  note({ state: stateAt(moves, ply) });

  showGame(game);
  showHistory(moves, { ply, turn: game.turn }, { jump });
  const answer = ranking instanceof Refusal ? null : ranking;
  if (ranking instanceof Refusal) showNotice(ranking);
  fill(find("verdict"), ...(answer ? explanation(game, answer, play) : []));
  if (!game.ending) pickMove(game, play, { ranked: answer?.moves });

  const here = stateAt(game.history, ply);
  offer("set-up", () => go({ mode: "setup", state: { position: game.position } }));
  offer("copy-link", copyLink);
  offer("play-from-here", !game.ending && (() => go({ mode: "play", state: { ...here, side: game.turn } })));
  offer("review-game", ply > 0 && (() => go({ mode: "review", state: here })));
  offerToSave(game);
}

/**
 * @param {Game} game
 * @param {Ranking} ranking
 * @param {(move: string) => void} play
 */
function explanation(game, ranking, play) {
  const winner = winnerOf(ranking.value, game.turn);
  const row = (/** @type {RankedMove} */ ranked) => {
    const { move, replies, losing_replies: losing } = ranked;
    const traps = replies && losing ? t.traps(losing, replies) : "";
    const detail = html("span", { class: "aside" }, distanceInWords(ranked) || traps);
    const value = html("span", { class: "unseen" }, ` ${t.value[ranked.value]} `);
    const choice = button(() => play(move), {}, chip(ranked), html("b", {}, move), value, detail);
    return html("li", {}, choice);
  };
  return [
    html(
      "div",
      {},
      html("h2", { class: "headline" }, winner ? t.wins[winner] : t.drawn),
      html("p", { class: "aside" }, [t.withBestPlay, distanceInWords(ranking)].filter(Boolean).join(" · ")),
    ),
    ...ranking.notes.map(({ kind, text }) =>
      html("p", { lang: t.notes[kind] ? null : "en" }, t.notes[kind] ?? text),
    ),
    html("ul", { class: "list", "aria-label": t.rankedMoves }, ...ranking.moves.map(row)),
    html("p", { class: "aside" }, t.legend(t.colour[game.turn])),
  ];
}

async function copyLink() {
  const element = find("copy-link");
  try {
    await navigator.clipboard.writeText(location.href);
    element.textContent = t.copied;
    setTimeout(() => (element.textContent = t.labels.copyLink), 1500);
  } catch {
    // Browsers keep the clipboard from pages that are served over plain HTTP by another machine.
    prompt(t.labels.copyLink, location.href);
  }
}
