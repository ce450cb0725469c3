// The games that this browser keeps: those played, lines explored, rooms and records. Each has an `id`.
//
// A game holds every line that was ever played in it. `keep` only adds to them, so no order of Back,
// Forward, reloads and tabs can lose a move. Only `deleteGame` takes anything away.

import { newToken, queryString, sameRules } from "./address.js";
import { discard, store, stored, storedUnder } from "./memory.js";

/** @import { Fields, Mode, Place } from "./address.js" */

/**
 * @typedef {object} KeptGame
 * @property {string} id
 * @property {Mode} mode the view that shows it
 * @property {Fields} rules
 * @property {Fields} facts the fields of its view's state that say which game it is
 * @property {string[]} lines the moves last played, and then each line that was left for another
 * @property {string} [result] of the first line, as PGN spells it
 * @property {number} started in milliseconds since 1970
 * @property {number} changed
 */

const FACTS = "position level seed side given room resigned record title played_under".split(" ");

export const GAME_PREFIX = "game:";

/**
 * @param {string | undefined} id
 * @returns {KeptGame | undefined}
 */
export function findGame(id) {
  return id ? stored(GAME_PREFIX + id, undefined) : undefined;
}

/** The latest first. */
export function allGames() {
  const games = storedUnder(GAME_PREFIX).flatMap((id) => findGame(id) ?? []);
  return games.sort((one, other) => other.changed - one.changed);
}

/**
 * Makes a place's moves the present line of its game, or of a new game if it has no `id`.
 * @param {Place} place
 * @param {number} changed when, in milliseconds since 1970
 * @returns {string} the id
 */
export function keep({ mode, rules, state }, changed = Date.now()) {
  const { id = newToken().slice(0, 12), moves = "" } = state;
  const known = findGame(id);
  const facts = factsOf(state);
  const isSameGame = known && sameRules(known.rules, rules) && haveSameFacts(known.facts, facts);
  if (isSameGame && known.lines[0] === moves) return id;

  const all = [moves, ...(known?.lines ?? [])];
  const isWithinAnother = (/** @type {string} */ line) => all.some((other) => goesBeyond(other, line));
  const left = all.filter((line) => line !== moves && !isWithinAnother(line));
  const started = known?.started ?? changed;
  store(GAME_PREFIX + id, { id, mode, rules, facts, lines: [moves, ...left], started, changed });
  return id;
}

/**
 * The id of a game that came without one, as from a link. Opening the link again finds the same game.
 * @param {Place} place
 */
export function adopt(place) {
  const facts = factsOf(place.state);
  const isSame = (/** @type {KeptGame} */ game) =>
    isFor(game, place) && haveSameFacts(game.facts, facts) && game.lines.includes(place.state.moves ?? "");
  return allGames().find(isSame)?.id ?? keep(place);
}

/**
 * Only the server knows when a line has ended, so the list of games learns it from the view.
 * @param {Fields} state
 * @param {string | undefined} result
 */
export function noteResult({ id, moves = "" }, result) {
  const game = findGame(id);
  if (game?.lines[0] === moves && game.result !== result) store(GAME_PREFIX + id, { ...game, result });
}

/** @param {string} id */
export function deleteGame(id) {
  discard(GAME_PREFIX + id);
}

/**
 * @param {KeptGame} game
 * @returns {Place}
 */
export function placeOf({ id, mode, rules, facts, lines }, moves = lines[0]) {
  return { mode, rules, state: { id, ...facts, moves } };
}

/**
 * An address may be older than its game, so its moves go on as far as they have been played since.
 * One that is no line of a game of this browser's is only a link, and loses its id.
 * @param {Place} place
 * @returns {Fields} the place's state
 */
export function caughtUp(place) {
  const { id, moves = "", ...rest } = place.state;
  const game = findGame(id);
  const line = game && isFor(game, place) ? lineThrough(game, moves) : undefined;
  if (line === undefined) return { ...rest, moves };
  return line === moves ? place.state : { ...place.state, moves: line, step: undefined, hint: undefined };
}

/**
 * Whether a game starts where a place does, in its mode and under its rules.
 * @param {KeptGame} game
 * @param {Place} place
 */
export function isFor(game, { mode, rules, state }) {
  return game.mode === mode && sameRules(game.rules, rules) && game.facts.position === state.position;
}

/**
 * The latest line of a game that starts with some moves.
 * @param {KeptGame} game
 * @param {string} moves
 */
export function lineThrough({ lines }, moves) {
  return lines.find((line) => line === moves || goesBeyond(line, moves));
}

/**
 * @param {string} line
 * @param {string} start
 */
export function goesBeyond(line, start) {
  return start === "" ? line !== "" : line.startsWith(`${start} `);
}

/** @param {Fields} state */
function factsOf(state) {
  return Object.fromEntries(FACTS.filter((name) => state[name]).map((name) => [name, state[name]]));
}

/**
 * @param {Fields} one
 * @param {Fields} other
 */
function haveSameFacts(one, other) {
  return queryString(one) === queryString(other);
}
