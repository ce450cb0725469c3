// Review: a game's value, plotted, and its mistakes.

import { address, count, go, movesOf, queryString } from "./address.js";
import { Refusal, getGame, getReviews, orRefusal } from "./api.js";
import { button, fill, find, html, offer } from "./dom.js";
import { moveNumber, showHistory } from "./history.js";
import { showMissing, showNotice } from "./notice.js";
import { plot } from "./plot.js";
import { parametersOf } from "./rules.js";
import { say, showGame } from "./stage.js";
import { t } from "./text.js";
import { winnerOf } from "./verdict.js";

/** @import { State } from "./address.js" */
/** @import { Colour, Ply, Review, Value } from "./api.js" */
/** @import { Outlook } from "./plot.js" */

const recordText = find("record-text", HTMLTextAreaElement);
const recordFile = find("record-file", HTMLInputElement);
const recordDetails = find("record-details", HTMLDetailsElement);
const gameMenu = find("which-game", HTMLSelectElement);

/** @type {{ body: string | Blob, rules: State } | null} what the user gave last, and under which rules */
let record = null;

/** @type {(Review | { error: string })[]} its games */
let games = [];

/**
 * The address holds a game's moves, so a review can be reloaded or shared, though without its names.
 * @param {Review} review
 */
function addressOf(review) {
  const moves = review.plies.map(({ move }) => move).join(" ");
  return { rules: parametersOf(review.rule_set), state: { position: review.start, moves } };
}

/**
 * @param {number} index
 * @param {string} [ply] by default, that of the first mistake
 */
function openGame(index, ply) {
  const review = games[index];
  if ("error" in review) return;
  const { rules, state } = addressOf(review);
  const firstMistake = review.plies.findIndex((ply) => ply.mistake);
  go({
    rules,
    state: { ...state, game: index > 0 ? `${index}` : undefined, ply: ply ?? `${Math.max(firstMistake, 0)}` },
  });
}

/**
 * @param {State} state
 * @returns {Review | undefined} the game that the address names, if it is among those reviewed
 */
function reviewed({ position, moves, game }) {
  const review = games[count(game, games.length, 0)];
  if (!review || "error" in review) return undefined;
  const { rules, state } = addressOf(review);
  return queryString({ ...rules, ...state }) === queryString({ ...address.rules, position, moves })
    ? review
    : undefined;
}

/**
 * @param {State} state `position` and `moves`, of which `ply` are played; `game` is their place in
 *   the record given, and `read` asks for that record to be read
 */
export async function showReview(state) {
  const review = reviewed(state);
  if (review) return showFindings(review, state);

  const isLinked = movesOf(state).length > 0;
  if (isLinked) {
    recordText.value = `${state.position ?? ""}\n${state.moves}`.trim();
    record = { body: recordText.value, rules: address.rules };
  }
  const answer = record && (isLinked || state.read) ? await orRefusal(getReviews(record)) : null;
  if (answer && !(answer instanceof Refusal)) {
    games = answer.games;
    recordDetails.open = false;
    const wanted = count(state.game, games.length - 1, 0);
    return openGame(
      "error" in games[wanted] ? games.findIndex((game) => !("error" in game)) : wanted,
      state.ply,
    );
  }
  const start = await getGame();
  showGame(start);
  showHistory([], { ply: 0, turn: start.turn });
  say(t.pastePrompt);
  find("findings").classList.add("vacant");
  recordDetails.open = true;
  offer("explore-from-here", null);
  if (answer) showNotice(answer);
}

/**
 * @param {Review} review
 * @param {State} state
 */
async function showFindings(review, state) {
  const { plies, tags, start } = review;
  const moves = plies.map(({ move }) => move);
  const ply = count(state.ply, moves.length, 0);
  // A record may play on past a draw by rule, which a game cannot: then the position has to do.
  const replayed = await orRefusal(getGame(start, moves.slice(0, ply)));
  const game = replayed instanceof Refusal ? await getGame(plies[ply - 1]?.position ?? start) : replayed;

  const jump = (/** @type {number} */ at) => go({ state: { ...state, ply: `${at}` } });
  const mistakes = [...plies.keys()].filter((index) => plies[index].mistake);
  const next = plies[ply];
  const advice = next?.better[0];
  showGame(game, { names: playersOf(tags), advice });
  if (advice) say((next.mistake ? t.mistake : t.missedWin)(t.colour[next.turn], next.move, advice));
  showHistory(moves, { ply, turn: game.turn }, { jump, mistakes });
  const line =
    replayed instanceof Refusal
      ? { position: game.position }
      : { position: start, moves: state.moves, ply: `${ply}` };
  offer("explore-from-here", () => go({ mode: "explore", state: line }));

  const row = (/** @type {Ply} */ judged, /** @type {number} */ index) => {
    if (judged.better.length === 0) return null;
    const { number, isBlack } = moveNumber(index, plies[0].turn);
    const move = html("b", {}, `${number}${isBlack ? "…" : "."} ${judged.move}`);
    const loss = judged.mistake ? t.change(t.value[judged.before], t.value[judged.after]) : t.missedWinShort;
    const facts = [loss, t.better(judged.better[0]), judged.ply === review.deciding && t.deciding];
    const detail = html(
      "span",
      { class: "aside facts" },
      ...facts.map((fact) => fact && html("span", {}, `${fact} `)),
    );
    const stone = html("i", { class: `stone ${judged.turn}` });
    return html(
      "li",
      {},
      button(() => jump(index), { "aria-current": index === ply }, stone, move, detail),
    );
  };
  const unjudged = plies.filter(({ before, after }) => before === "unknown" || after === "unknown").length;
  find("mistake-count").textContent = unjudged === plies.length ? t.notJudged : t.mistakes(mistakes.length);
  fill(find("plot"), plies.length > 0 && plot(outlooksOf(plies), mistakes, ply, jump));
  fill(find("mistakes"), ...plies.map(row));
  find("findings").classList.remove("vacant");
  showGameMenu(review);
  showWarnings(review, unjudged);
}

/** @param {Review["tags"]} tags */
function playersOf({ White, Black }) {
  const [white, black] = [White, Black].map((name) => (name && name !== "?" ? name : undefined));
  return { white, black };
}

/**
 * @param {Ply[]} plies
 * @returns {Outlook[]}
 */
function outlooksOf(plies) {
  const outlook = (/** @type {Value | "unknown"} */ value, /** @type {Colour} */ turn) =>
    value === "unknown" ? value : (winnerOf(value, turn) ?? "draw");
  return [outlook(plies[0].before, plies[0].turn), ...plies.map(({ after, turn }) => outlook(after, turn))];
}

/** @param {Review} current */
function showGameMenu(current) {
  const options = games.map((game, value) => {
    const { white, black } = playersOf("error" in game ? {} : game.tags);
    const players = white || black ? `: ${white ?? "?"} – ${black ?? "?"}` : "";
    return html(
      "option",
      { value, disabled: "error" in game ? "" : null },
      t.gameNumber(value + 1) + players,
    );
  });
  fill(gameMenu, ...options);
  gameMenu.value = `${games.indexOf(current)}`;
  gameMenu.hidden = games.length < 2;
}

/**
 * @param {Review} review
 * @param {number} unjudged
 */
function showWarnings({ warnings, missing_command: command }, unjudged) {
  const inEnglish = (/** @type {string} */ text) => html("span", { lang: "en" }, text);
  const unread = games.map(
    (game, index) => "error" in game && html("li", {}, t.unreadGame(index + 1), inEnglish(game.error)),
  );
  // The one about missing tables is put in the reader's language instead.
  const others = warnings.filter((warning) => !command || !warning.includes(command));
  fill(find("warnings"), ...unread, ...others.map((warning) => html("li", {}, inEnglish(warning))));
  const retry = () => go({ state: { read: "true", game: address.state.game, ply: address.state.ply } });
  if (command) showMissing(t.unjudged(unjudged), command, retry);
}

/** @param {string | Blob} body */
function read(body) {
  record = { body, rules: address.rules };
  go({ state: { read: "true" } });
}

find("record").addEventListener("submit", (event) => {
  event.preventDefault();
  read(recordText.value);
});

find("open-file").addEventListener("click", () => recordFile.click());

// The file goes to the server as it is, since that reads more encodings than a browser does.
recordFile.addEventListener("change", () => {
  const file = recordFile.files?.[0];
  if (!file) return;
  recordText.value = recordFile.value = "";
  read(file);
});

gameMenu.addEventListener("change", () => openGame(Number(gameMenu.value)));
