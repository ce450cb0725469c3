// The one owner of what the page shows, and of the browser's history.
//
// All that the page shows follows from `place`, which is kept in the address, so a reload or a link
// brings it back. A view never changes the screen in answer to a person: it calls `go`, `amend` or
// `playLine`, and is then shown afresh. `place` changes at once, so quick actions build on each other
// even while the server is still answering the first.
//
// Going somewhere writes nothing to a game (games.js). Only `playLine` does.
//
// Views do not decide what Back returns to. A change that only adds to the work on the screen, or
// moves about in it, replaces the history's entry. Any other change makes a new one.

import { readAddress, rulesAsMeant, sameRules, writeAddress } from "./address.js";
import { GAME_PREFIX, allGames, caughtUp, findGame, goesBeyond, keep, placeOf } from "./games.js";
import { watchOtherTabs } from "./memory.js";

/** @import { Fields, Mode, Place } from "./address.js" */

/** @type {Record<Mode, Mode>} */
export const TAB_OF = {
  explore: "explore",
  setup: "explore",
  play: "play",
  room: "play",
  train: "train",
  review: "review",
  games: "games",
};

/** The fields that say which piece of work is on the screen, besides its moves. */
const WORK = ["position", "record", "room", "seed", "puzzle", "judge_by"];

export let place = addressed();

/** @type {Map<Mode, Place>} where each tab was left */
const leftAt = new Map();

/** @type {() => void} */
let show = () => {};

/** @returns {Place} */
function addressed() {
  const { mode, rules, state } = readAddress(location.hash);
  return { mode, rules: rulesAsMeant(rules), state };
}

/** @param {() => void} listener shows `place`, now and whenever it changes */
export function watchPlace(listener) {
  show = listener;
  const arrive = () => {
    place = addressed();
    refresh();
  };
  addEventListener("hashchange", arrive);
  watchOtherTabs((name) => {
    const { id } = place.state;
    if (place.mode === "games" || (name === GAME_PREFIX + id && findGame(id))) refresh();
  });
  arrive();
}

/**
 * Goes to another place, and shows it.
 * @param {Partial<Place>} changes
 */
export function go(changes) {
  const next = { ...place, ...changes };
  settleAt(next, keepsWork(place, next) ? "replaceState" : "pushState");
  refresh();
}

/**
 * Changes some fields of the state, and shows the result.
 * @param {Fields} fields
 */
export function amend(fields) {
  go({ state: { ...place.state, ...fields } });
}

/**
 * Makes a move in the game on the screen, or takes some back.
 * @param {string[]} moves the whole line as it is then
 */
export function playLine(moves) {
  const state = { ...place.state, moves: moves.join(" "), ply: undefined, step: undefined, hint: undefined };
  amend({ ...state, id: keep({ ...place, state }) });
}

/** Shows the same place again, as when the server or the storage may have another answer now. */
export function refresh() {
  if (place.state.id) note({ state: caughtUp(place) });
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
 * Returns to where a tab was left, or else to its latest game. The rules stay as they are, except that
 * the games of a review go with their own.
 * @param {Mode} tab
 */
export function openTab(tab) {
  const left = leftAt.get(tab);
  const hasOwnRules = left?.state.record || (tab === "review" && left?.state.moves);
  // From set-up, the tab itself leads back out.
  const leavesSetUp = tab === "explore" && place.mode === "setup";
  if (!left || leavesSetUp || !(hasOwnRules || sameRules(left.rules, place.rules))) {
    return go(latestUnder(place.rules, tab));
  }
  const game = findGame(left.state.id);
  go(game && game.lines[0] !== (left.state.moves ?? "") ? placeOf(game) : left);
}

/**
 * The latest game of a tab under some rules, or else an empty board.
 * @param {Fields} rules
 * @param {Mode} tab
 * @returns {Place}
 */
export function latestUnder(rules, tab) {
  const game = allGames().find(
    (kept) => TAB_OF[kept.mode] === tab && kept.mode !== "setup" && sameRules(kept.rules, rules),
  );
  return game ? placeOf(game) : { mode: tab, rules, state: {} };
}

/**
 * @param {Place} next
 * @param {"pushState" | "replaceState"} entry
 */
function settleAt(next, entry) {
  place = next;
  leftAt.set(TAB_OF[place.mode], place);
  try {
    history[entry](null, "", writeAddress(place));
  } catch {
    // Safari allows only so many changes a second, and the next one catches up.
  }
}

/**
 * @param {Place} before
 * @param {Place} after
 */
function keepsWork(before, after) {
  if (before.mode !== after.mode || !sameRules(before.rules, after.rules)) return false;
  // Set-up has one draft, however its position changes.
  if (after.mode === "setup") return true;
  const [was, is] = [before, after].map(({ state }) => state.moves ?? "");
  const isSameWork = WORK.every((field) => before.state[field] === after.state[field]);
  return isSameWork && (is === was || goesBeyond(is, was));
}
