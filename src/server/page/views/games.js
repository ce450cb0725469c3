// My games: all that this browser keeps, to reopen, save or delete. It has no state.

import { whileBusy } from "../parts/activity.js";
import { button, fill, find, html } from "../parts/dom.js";
import { agreesTo } from "../parts/question.js";
import { download } from "../parts/sharing.js";
import { getGame } from "../server/api.js";
import { Refusal, orRefusal } from "../server/requests.js";
import { movesOf } from "../state/address.js";
import { allGames, deleteGame, placeOf } from "../state/games.js";
import { TAB_OF, go, place, refresh } from "../state/place.js";
import { deleteRecord, findRecord } from "../state/records.js";
import { rulesInWords, t } from "../words/text.js";
import { namesOf, reviewGame, saveGame } from "./lines.js";

/** @import { KeptGame } from "../state/games.js" */
/** @import { View } from "./lines.js" */

/** How many moves stand for a line in the list: its last ones, where lines differ. */
const MOVES_NAMED = 5;

/** @type {View} */
export const games = { show, underRules: async () => ({}) };

async function show() {
  const rows = [];
  for (const game of allGames()) rows.push(await row(game));
  fill(find("games"), ...rows);
  find("no-games").hidden = rows.length > 0;
}

/** Beside a board that has no game yet, points to the tab's latest, unless that is over. */
export async function offerLatestGame() {
  const latest = place.state.id ? undefined : allGames().find(({ mode }) => TAB_OF[mode] === place.mode);
  const choice = latest && !latest.result && html("li", {}, await opener(latest));
  fill(find("latest-game"), choice);
  find("latest").classList.toggle("unwanted", !choice);
}

/** @param {KeptGame} game */
async function row(game) {
  const { record } = game.facts;
  const shown = placeOf(game);
  const hasMoves = game.lines[0] !== "";
  // A friend's game gets no values until it is over.
  const mayReview = game.mode === "play" || (game.mode === "room" && game.result !== undefined);
  const actions = [
    hasMoves && mayReview && button(() => reviewGame(shown), {}, t.labels.reviewGame),
    hasMoves && button(() => saveGame(shown), {}, t.labels.save),
    record && button(() => whileBusy(() => saveRecord(record)), {}, t.saveRecord),
    button(() => remove(game), {}, t.delete),
  ];
  const links = html("div", { class: "row links" }, ...actions);
  return html("li", { "data-game": game.id }, await opener(game), otherLines(game), links);
}

/** @param {KeptGame} game */
async function opener(game) {
  const plies = movesOf({ moves: game.lines[0] }).length;
  const isPlayed = TAB_OF[game.mode] === "play";
  const facts = [
    new Date(game.changed).toLocaleString(t.tag, { dateStyle: "medium", timeStyle: "short" }),
    plies > 0 && t.plies(plies),
    isPlayed && (game.result ? t.results[game.result] : t.unfinished),
    await rulesOf(game),
  ];
  // The room of a finished game may have expired, or gone on to a rematch.
  const isOverInRoom = game.mode === "room" && game.result && plies > 0;
  const open = () => (isOverInRoom ? reviewGame(placeOf(game)) : go(placeOf(game)));
  const detail = html("span", { class: "aside" }, facts.filter(Boolean).join(" · "));
  return button(open, { class: "opener" }, html("b", {}, titleOf(game)), " ", detail);
}

/** @param {KeptGame} game */
function titleOf(game) {
  const { white, black } = namesOf(placeOf(game));
  const players = white && `${white} – ${black}`;
  const title = players || game.facts.title || ending(game.lines[0]) || game.facts.position;
  return [t.kept[game.mode], title].filter(Boolean).join(": ");
}

/**
 * A record's games have rules of their own, and a room's are not known until it has been opened.
 * @param {KeptGame} game
 */
async function rulesOf({ rules, facts }) {
  if (facts.record || !rules.rules) return undefined;
  const start = await orRefusal(getGame(rules));
  return start instanceof Refusal ? undefined : rulesInWords(start.rules);
}

/** @param {KeptGame} game */
function otherLines(game) {
  const lines = game.lines.slice(1);
  const choices = lines.map((line) =>
    button(() => go(placeOf(game, line)), { class: "opener" }, ending(line)),
  );
  return lines.length > 0 && html("details", {}, html("summary", {}, t.otherLines(lines.length)), ...choices);
}

/** @param {string} line */
function ending(line) {
  const moves = movesOf({ moves: line });
  return (moves.length > MOVES_NAMED ? "… " : "") + moves.slice(-MOVES_NAMED).join(" ");
}

/** @param {string} key */
async function saveRecord(key) {
  const record = await findRecord(key);
  if (record) download(record, `${t.fileName}.pgn`);
}

/** @param {KeptGame} game */
async function remove({ id, facts }) {
  if (!(await agreesTo(t.questions.delete))) return;
  deleteGame(id);
  if (facts.record) await whileBusy(() => deleteRecord(facts.record ?? ""));
  refresh();
}
