// Explore: any position, with the value of every move.
//
// Its state is a `position` and `moves`, of which `ply` are played on the board, or else all.

import { owedStep, pickMove } from "../board/picker.js";
import { button, fill, find, html, offer } from "../parts/dom.js";
import { showHistory } from "../parts/history.js";
import { showRefusal } from "../parts/notice.js";
import { firstMoverOf } from "../parts/numbering.js";
import { offerToCopy, offerToSave } from "../parts/sharing.js";
import { showGame } from "../parts/stage.js";
import { chip, distanceInWords, winnerOf } from "../parts/verdict.js";
import { getGame, getRanking } from "../server/api.js";
import { Refusal, orRefusal } from "../server/requests.js";
import { count, linkTo, movesOf } from "../state/address.js";
import { go, note, place } from "../state/place.js";
import { t } from "../words/text.js";
import { lineUnderRules } from "./lines.js";

/** @import { Game, RankedMove, Ranking } from "../server/replies.js" */
/** @import { Fields } from "../state/address.js" */
/** @import { View } from "./lines.js" */

/** How many of a trap's losing replies are named in its row. Playing it shows them all. */
const MOST_NAMED = 4;

/** @type {View} */
export const explore = { show, underRules: lineUnderRules };

/** @param {Fields} state */
async function show(state) {
  const whole = await getGame(place.rules, state.position, movesOf(state));
  const moves = whole.history;
  const position = state.position && whole.start;
  const ply = count(state.ply, moves.length, moves.length);
  const game = await getGame(place.rules, position, moves.slice(0, ply));
  const answer = game.ending ? null : await orRefusal(getRanking(game));
  const ranking = answer instanceof Refusal ? null : answer;

  const stateAt = (/** @type {string[]} */ line, /** @type {number} */ at) => ({
    position,
    moves: line.join(" "),
    ply: at < line.length ? `${at}` : undefined,
  });
  const play = (/** @type {string} */ move) => {
    const line = move === moves[ply] ? moves : [...game.history, move];
    go({ state: stateAt(line, ply + 1) });
  };
  note({ state: { ...stateAt(moves, ply), step: owedStep(game) } });

  showGame(game);
  showHistory({ moves, ply, first: firstMoverOf(game), jump: (at) => go({ state: stateAt(moves, at) }) });
  fill(find("verdict"), ...(ranking ? explanation(game, ranking, play) : []));
  if (!game.ending) pickMove({ game, play, ranked: ranking?.moves });
  if (answer instanceof Refusal) showRefusal(answer);

  const isUntouched = !position && ply === 0;
  const fromHere = { ...stateAt(game.history, ply), given: `${ply}`, side: game.turn };
  const canPlay = !game.ending && game.phase !== "removing";
  offer("set-up", () => go({ mode: "setup", state: isUntouched ? {} : { position: game.position } }));
  offer("play-from-here", canPlay && (() => go({ mode: "play", state: fromHere })));
  offer(
    "review-game",
    moves.length > 0 && (() => go({ mode: "review", state: stateAt(moves, moves.length) })),
  );
  offerToCopy("copy-link", linkTo(place));
  offerToSave(moves.length > 0 && whole.pgn);
}

/**
 * @param {Game} game
 * @param {Ranking} ranking
 * @param {(move: string) => void} play
 */
function explanation(game, ranking, play) {
  const winner = winnerOf(ranking.value, game.turn);
  const headline = html("h2", { class: "headline" }, winner ? t.wins[winner] : t.drawn);
  const distance = [t.withBestPlay, distanceInWords(ranking)].filter(Boolean).join(" · ");
  const notes = ranking.notes.map(({ kind, text }) =>
    t.notes[kind] ? html("p", {}, t.notes[kind]) : html("p", { lang: "en" }, text),
  );
  const rows = ranking.moves.map((ranked) => row(ranked, play));
  return [
    html("div", {}, headline, html("p", { class: "aside" }, distance)),
    ...notes,
    html("ul", { class: "list", "aria-label": t.rankedMoves }, ...rows),
    html("p", { class: "aside" }, t.legend(game.turn)),
  ];
}

/**
 * @param {RankedMove} ranked
 * @param {(move: string) => void} play
 */
function row(ranked, play) {
  const value = html("span", { class: "unseen" }, ` ${t.value[ranked.value]} `);
  const detail = html("span", { class: "aside" }, distanceInWords(ranked) || trapInWords(ranked));
  const title = ranked.traps?.join(" ") || null;
  const choice = button(
    () => play(ranked.move),
    { title },
    chip(ranked),
    html("b", {}, ranked.move),
    value,
    detail,
  );
  return html("li", {}, choice);
}

/** @param {RankedMove} ranked */
function trapInWords({ replies, losing_replies, traps }) {
  if (!replies || !losing_replies || !traps) return "";
  const named = traps.slice(0, MOST_NAMED).join(", ");
  return `${t.traps(losing_replies, replies)}: ${named}${losing_replies > MOST_NAMED ? "…" : ""}`;
}
