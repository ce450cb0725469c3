// Explore: any position, with the value of every move.
//
// Its state is the `id` under which the line is kept, and its `position` and `moves`, of which `ply` are
// played on the board, or else all.

import { sameMove } from "../board/geometry.js";
import { owedStep, pickMove } from "../board/picker.js";
import { button, fill, find, html, offer } from "../parts/dom.js";
import { showHistory } from "../parts/history.js";
import { showRefusal } from "../parts/notice.js";
import { offerToCopy } from "../parts/sharing.js";
import { showGame } from "../parts/stage.js";
import { chip, distanceInWords, winnerOf } from "../parts/verdict.js";
import { getGame, getRanking } from "../server/api.js";
import { Refusal, orRefusal } from "../server/requests.js";
import { count, linkTo, movesOf, newSeed } from "../state/address.js";
import { adopt, allGames, isFor, lineThrough } from "../state/games.js";
import { amend, go, latestUnder, note, place, playLine } from "../state/place.js";
import { t } from "../words/text.js";
import { offerLatestGame } from "./games.js";
import { offerToSaveAndReview } from "./lines.js";

/** @import { Game, RankedMove, Ranking } from "../server/replies.js" */
/** @import { Fields } from "../state/address.js" */
/** @import { View } from "./lines.js" */

/** How many of a trap's losing replies are named in its row. Playing it shows them all. */
const MOST_NAMED = 4;

/** @type {View} */
export const explore = { show, underRules };

/** @type {View["underRules"]} The line goes along if the rules allow it, to wherever it led under them. */
async function underRules(rules) {
  const { position, moves = "", ply } = place.state;
  const carried = await orRefusal(getGame(rules, position, movesOf({ moves })));
  const isIllegal = carried instanceof Refusal && carried.isFinal;
  if (isIllegal || !(position || moves)) return latestUnder(rules, "explore");
  const there = { ...place, rules, state: { position, moves, ply } };
  const known = allGames().find((game) => isFor(game, there) && lineThrough(game, moves) !== undefined);
  return { state: { ...there.state, id: known?.id } };
}

/** @param {Fields} state */
async function show(state) {
  const start = await getGame(place.rules, state.position);
  const whole = await getGame(place.rules, state.position, movesOf(state));
  const position = state.position && start.start;
  // A game starts only after the removals that a position owes, but a line has them as its first move.
  const leading = /^(?: ?x\w\d)+/i.exec(state.moves ?? "")?.[0].replaceAll(" ", "");
  const removals = start.phase === "removing" ? movesOf({ moves: leading ?? state.moves }).slice(0, 1) : [];
  const moves = [...removals, ...whole.history];
  const ply = count(state.ply, moves.length, moves.length);
  const game = await getGame(place.rules, position, moves.slice(0, ply));
  const answer = game.ending ? null : await orRefusal(getRanking(game));
  const ranking = answer instanceof Refusal ? null : answer;

  const cursorAt = (/** @type {number} */ at) => (at < moves.length ? `${at}` : undefined);
  const jump = (/** @type {number} */ at) => amend({ ply: cursorAt(at), step: undefined });
  const before = moves.slice(0, ply);
  const after = (/** @type {string} */ move) =>
    game.phase === "removing" ? [before.join("") + move] : [...before, move];
  const play = (/** @type {string} */ move) =>
    sameMove(move, moves[ply]) ? jump(ply + 1) : playLine(after(move));
  const line = { position, moves: moves.join(" "), ply: cursorAt(ply), step: owedStep(game) };
  const isEmpty = !position && moves.length === 0;
  note({ state: { id: state.id ?? (isEmpty ? undefined : adopt({ ...place, state: line })), ...line } });

  showGame(game);
  showHistory({ moves, ply, first: start.turn, jump });
  fill(find("verdict"), ...(ranking ? explanation(game, ranking, play) : []));
  if (!game.ending) pickMove({ game, play, ranked: ranking?.moves });
  if (answer instanceof Refusal) showRefusal(answer);

  const isUntouched = !position && ply === 0;
  const played = (/** @type {Game} */ { start, history }) => ({
    position: position && start,
    moves: history.join(" "),
  });
  const fromHere = { ...played(game), given: `${game.history.length}`, side: game.turn, seed: newSeed() };
  const canPlay = !game.ending && game.phase !== "removing";
  offer("set-up", () => go({ mode: "setup", state: isUntouched ? {} : { position: game.position } }));
  offer("play-from-here", canPlay && (() => go({ mode: "play", state: fromHere })));
  offerToCopy("copy-link", linkTo({ ...place, state: line }));
  offerToSaveAndReview({ ...place, state: { ...place.state, ...played(whole) } });
  await offerLatestGame();
}

/**
 * @param {Game} game
 * @param {Ranking} ranking
 * @param {(move: string) => void} play
 */
function explanation(game, ranking, play) {
  const winner = winnerOf(ranking.value, game.turn);
  const noWinner = ranking.value === "unknown" ? t.valueUnknown : t.drawn;
  const headline = html("h2", { class: "headline" }, winner ? t.wins[winner] : noWinner);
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
