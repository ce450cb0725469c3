// Brings what earlier versions of the page stored up to date, once.

import { Refusal, orRefusal, send } from "../server/requests.js";
import { queryString, readAddress, rulesAsMeant } from "./address.js";
import { GAME_PREFIX, adopt, allGames, findGame, keep } from "./games.js";
import { discard, isAllStored, store, stored, storedUnder, unlessRefused } from "./memory.js";
import { recordKeys } from "./records.js";

/** @import { Fields } from "./address.js" */

/** A browser tab had a list of its own, beside the one that all of them shared. */
const OWN_PLACES = "trilha:places";

export async function upgradeStorage() {
  await listPlaces();
  await respellGames();
  await respellPuzzles();
}

/**
 * Before it kept games, the page stored a list of addresses, `places`, and left its records and its seats
 * in rooms unlisted. Each of those becomes a game.
 */
async function listPlaces() {
  const own = unlessRefused(() => JSON.parse(sessionStorage.getItem(OWN_PLACES) ?? "[]")) ?? [];
  // The oldest comes first, so that the games keep their order.
  const places = [...own, ...stored("places", [])].reverse().map(readAddress);
  if (places.length === 0) return;

  const rulesAt = (/** @type {string} */ field, /** @type {string} */ value) =>
    places.findLast(({ state }) => state[field] === value)?.rules ?? {};
  for (const record of await recordKeys()) {
    const state = { id: record, record };
    if (!findGame(state.id)) keep({ mode: "review", rules: rulesAt("record", record), state });
  }
  for (const room of storedUnder("seat:")) {
    const state = { id: `${room}-0`, room };
    if (!findGame(state.id)) keep({ mode: "room", rules: rulesAt("room", room), state });
  }
  for (const { mode, rules, state } of places) {
    // A record's game is kept too, in case the record itself was dropped.
    const isListed = mode === "train" || findGame(state.record);
    if (!isListed && (state.moves || state.position)) adopt({ mode, rules, state });
  }

  if (!isAllStored()) return;
  discard("places");
  unlessRefused(() => sessionStorage.removeItem(OWN_PLACES));
}

async function respellGames() {
  for (const { id, rules: old } of allGames()) {
    const rules = await respelt(old);
    // Another tab may have moved in the game meanwhile.
    const game = rules && findGame(id);
    if (game) store(GAME_PREFIX + id, { ...game, rules });
  }
}

/** An attempt's key is its puzzle's rules and position. */
async function respellPuzzles() {
  for (const key of Object.keys(stored("puzzles", {}))) {
    const { position, ...old } = Object.fromEntries(new URLSearchParams(key));
    const rules = await respelt(old);
    if (!rules) continue;
    const { [key]: attempt, ...others } = stored("puzzles", /** @type {Record<string, unknown>} */ ({}));
    store("puzzles", { [queryString({ ...rules, position })]: attempt, ...others });
  }
}

/** @type {Map<string, Fields>} */
const spellings = new Map();

/**
 * Rules are compared by their spelling, which is the server's. If it does not answer, another means the same.
 * @param {Fields} old
 * @returns {Promise<Fields | undefined>} nothing if they need no change
 */
async function respelt(old) {
  const meant = rulesAsMeant(old);
  if (meant === old) return undefined;
  const name = queryString(meant);
  if (!spellings.has(name)) {
    const answer = await orRefusal(send("rules", meant));
    spellings.set(name, answer instanceof Refusal ? meant : answer.rule_sets[0].parameters);
  }
  return spellings.get(name);
}
