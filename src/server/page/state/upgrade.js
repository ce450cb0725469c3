// Before it kept games, the page stored a list of addresses, `places`, and left its records and its seats
// in rooms unlisted. Each of those becomes a game, once.

import { readAddress } from "./address.js";
import { adopt, findGame, keep } from "./games.js";
import { discard, isAllStored, stored, storedUnder, unlessRefused } from "./memory.js";
import { recordKeys } from "./records.js";

/** A browser tab had a list of its own, beside the one that all of them shared. */
const OWN_PLACES = "trilha:places";

export async function upgradeStorage() {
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
