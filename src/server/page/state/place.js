// The one owner of the page's state and of the browser's history.
//
// All that the page shows follows from `place`, which is kept in the address, so a reload or a link
// brings it back. A view never changes the screen in answer to a person: it calls `go` or `amend`,
// and is then shown afresh. `place` changes at once, so quick actions build on each other even
// while the server is still answering the first.
//
// Views do not decide what Back returns to. A change that only adds to the work on the screen, or
// moves about in it, replaces the history's entry. Any other change makes a new one.

import { movesOf, queryString, readAddress, writeAddress } from "./address.js";
import { recall, remember } from "./memory.js";

/** @import { Fields, Mode, Place } from "./address.js" */

/** @type {Record<Mode, Mode>} */
export const TAB_OF = {
  explore: "explore",
  setup: "explore",
  play: "play",
  room: "play",
  train: "train",
  review: "review",
};

/** The fields that say which piece of work is on the screen, besides its moves. */
const WORK = ["position", "text", "record", "room", "seed", "puzzle"];

/** How many places are remembered, each with another mode or other rules. */
const MOST_REMEMBERED = 40;

export let place = readAddress(location.hash);

/** @type {() => void} */
let show = () => {};

/** @param {() => void} listener shows `place`, now and whenever it changes */
export function watchPlace(listener) {
  show = listener;
  addEventListener("hashchange", () => {
    place = readAddress(location.hash);
    show();
  });
  show();
}

/**
 * Goes to another place, and shows it.
 * @param {Partial<Place>} changes
 */
export function go(changes) {
  const next = { ...place, ...changes };
  settleAt(next, keepsWork(place, next) ? "replaceState" : "pushState");
  show();
}

/**
 * Changes some fields of the state, and shows the result.
 * @param {Fields} fields
 */
export function amend(fields) {
  go({ state: { ...place.state, ...fields } });
}

/** Shows the same place again, as when the server may have another answer now. */
export function refresh() {
  show();
}

/**
 * Spells out in the address what is already being shown, such as a seed that was left to chance.
 * @param {Partial<Place>} changes
 */
export function note(changes) {
  settleAt({ ...place, ...changes }, "replaceState");
}

/**
 * Returns to the work that was left on a tab, under its own rules, or else opens it under the present ones.
 * @param {Mode} tab
 */
export function openTab(tab) {
  const isWanted = (/** @type {Place} */ { mode }) =>
    // From set-up or a room, the tab itself leads back out.
    TAB_OF[place.mode] === tab ? mode === tab : TAB_OF[mode] === tab;
  const left = remembered().find(isWanted);
  go(left && hasWork(left.state) ? left : { mode: tab, state: left?.state ?? {} });
}

/**
 * The work that was left in a mode under some rules.
 * @param {Mode} mode
 * @param {Fields} rules
 */
export function workLeft(mode, rules) {
  const left = remembered().find((other) => sharesModeAndRules(other, { mode, rules }));
  return left && hasWork(left.state) ? left.state : undefined;
}

/**
 * Whether a person has entered anything here.
 * @param {Fields} state
 */
export function hasWork({ position, moves, record, room, step }) {
  return Boolean(position || moves || record || room || step);
}

/**
 * @param {Place} next
 * @param {"pushState" | "replaceState"} entry
 */
function settleAt(next, entry) {
  place = next;
  const others = remembered().filter((other) => !sharesModeAndRules(other, place));
  remember("places", [place, ...others].slice(0, MOST_REMEMBERED).map(writeAddress));
  try {
    history[entry](null, "", writeAddress(place));
  } catch {
    // Safari allows only so many changes a second, and the next one catches up.
  }
}

/** The latest first. */
function remembered() {
  return recall("places", /** @type {string[]} */ ([])).map(readAddress);
}

/**
 * @param {Omit<Place, "state">} one
 * @param {Omit<Place, "state">} other
 */
function sharesModeAndRules(one, other) {
  return one.mode === other.mode && queryString(one.rules) === queryString(other.rules);
}

/**
 * @param {Place} before
 * @param {Place} after
 */
function keepsWork(before, after) {
  const movesAfter = movesOf(after.state);
  return (
    sharesModeAndRules(before, after) &&
    WORK.every((field) => before.state[field] === after.state[field]) &&
    movesOf(before.state).every((move, index) => move === movesAfter[index])
  );
}
