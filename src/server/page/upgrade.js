// Brings what the page of 1.x stored up to date, once.
//
// It had no list of games. It stored addresses, `places`, and left its records and its seats in rooms unlisted.

import { getCatalogue, getGame, getRoom } from "./server/api.js";
import { Refusal, orRefusal } from "./server/requests.js";
import { movesOf, queryString, readAddress, rulesAsMeant } from "./state/address.js";
import { adopt, findGame, keep, noteResult } from "./state/games.js";
import { discard, isAllStored, store, stored, storedUnder, unlessRefused } from "./state/memory.js";
import { areRecordsStored, findRecord, keepRecord, recordKeys } from "./state/records.js";
import { resultOf } from "./views/lines.js";
import { titleOfText } from "./views/review.js";
import { keepRoom, tokenFor } from "./views/room.js";

/** @import { Fields, Place } from "./state/address.js" */

/** A record's key was the time in base 36, and then so many random characters. */
const RANDOM_PART = 4;

export async function upgradeStorage() {
  await listPlaces();
  await respellPuzzles();
}

async function listPlaces() {
  // The oldest comes first, so that the games keep their order.
  const places = [...new Set([...storedByTab("places", []), ...stored("places", [])])]
    .reverse()
    .map(readAddress);
  if (places.length === 0) return;
  for (const place of places) place.rules = await respelt(place.rules);

  for (const key of await recordKeys()) await listRecord(key, places);
  await listUnsentText();
  for (const name of storedUnder("seat:")) await listRoom(name);
  for (const place of places.filter(hasWork)) await listGame(place);

  if (!isAllStored() || !areRecordsStored()) return;
  discard("places");
  unlessRefused(() => sessionStorage.clear());
}

/**
 * A browser tab had values of its own, beside those that all of them shared.
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
function storedByTab(name, otherwise) {
  return unlessRefused(() => JSON.parse(sessionStorage.getItem(`trilha:${name}`) ?? "null")) ?? otherwise;
}

/**
 * @param {string} key
 * @param {Place[]} places
 */
async function listRecord(key, places) {
  // Once a record has been found, keeping the same text again makes no second one.
  const record = await findRecord(key);
  if (findGame(key)) return;
  const title = typeof record === "string" ? titleOfText(record) : undefined;
  const rules = places.findLast(({ state }) => state.record === key)?.rules ?? {};
  const opened = parseInt(key.slice(0, -RANDOM_PART), 36);
  keep({ mode: "review", rules, state: { id: key, record: key, title } }, opened);
}

/** Review's form now has one text for all tabs, so another that was left in this one becomes a record. */
async function listUnsentText() {
  const text = storedByTab("pasted", "");
  if (!text || text === stored("pasted", "")) return;
  const key = await keepRecord(text);
  if (findGame(key)) return;
  keep({ mode: "review", rules: {}, state: { id: key, record: key, title: titleOfText(text) } });
}

/**
 * Only the server has a room's moves, so one that has expired leaves nothing to list.
 * @param {string} name
 */
async function listRoom(name) {
  const room = await orRefusal(getRoom(name, tokenFor(name)));
  if (!(room instanceof Refusal)) return keepRoom(room);
  const id = `${name}-0`;
  if (!room.isFinal && !findGame(id)) keep({ mode: "room", rules: {}, state: { id, room: name } });
}

/**
 * A record's game counts only if the record itself was dropped.
 * @param {Place} place
 */
function hasWork({ mode, state }) {
  if (mode === "train" || findGame(state.record)) return false;
  const hasPieces = /[WB]/.test(state.position ?? "");
  return hasPieces || Boolean(state.moves);
}

/** @param {Place} place */
async function listGame(place) {
  const { mode, rules, state } = place;
  const id = adopt(place);
  if (mode !== "play") return;
  const game = await orRefusal(getGame(rules, state.position, movesOf(state)));
  if (!(game instanceof Refusal)) noteResult({ ...state, id }, resultOf(game));
}

/** An attempt's key is its puzzle's rules and position. */
async function respellPuzzles() {
  for (const key of Object.keys(stored("puzzles", {}))) {
    const { position, ...old } = Object.fromEntries(new URLSearchParams(key));
    const rules = await respelt(old);
    if (rules === old) continue;
    const { [key]: attempt, ...others } = stored("puzzles", /** @type {Record<string, unknown>} */ ({}));
    store("puzzles", { [queryString({ ...rules, position })]: attempt, ...others });
  }
}

/**
 * Rules are compared by their spelling, which is the server's. If it does not answer, another means the same.
 * @param {Fields} old
 * @returns {Promise<Fields>} the same object if they need no change
 */
async function respelt(old) {
  const meant = rulesAsMeant(old);
  if (meant === old) return old;
  const answer = await orRefusal(getCatalogue(meant));
  return answer instanceof Refusal ? meant : answer.rule_sets[0].parameters;
}
