// Move numbers, as players read them in a record: White's move and Black's reply share one.

/** @import { Colour, Game } from "../server/replies.js" */

/** @param {Game} game */
export function firstMoverOf({ history, turn }) {
  const isSameAsNow = history.length % 2 === 0;
  return isSameAsNow === (turn === "white") ? "white" : "black";
}

/**
 * @param {number} index of a ply, counted from 0
 * @param {Colour} first who made the first move
 */
export function moveNumber(index, first) {
  const half = index + (first === "black" ? 1 : 0);
  return { number: Math.floor(half / 2) + 1, isBlack: half % 2 === 1 };
}

/**
 * Such as "3. b6" for White, or "3… f6" for Black.
 * @param {string} move
 * @param {number} index
 * @param {Colour} first
 */
export function numbered(move, index, first) {
  const { number, isBlack } = moveNumber(index, first);
  return `${number}${isBlack ? "…" : "."}\u00a0${move}`;
}
