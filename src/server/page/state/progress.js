// The puzzles that have been tried in this browser.

import { queryString } from "./address.js";
import { share, shared } from "./memory.js";

/** @import { Puzzle } from "../server/replies.js" */

/**
 * @typedef {object} Attempt
 * @property {number} difficulty
 * @property {boolean} [slipped] a wrong move was tried before it was solved
 * @property {boolean} [revealed] its answer was asked for before it was solved
 * @property {boolean} [solved]
 */

/** @returns {Record<string, Attempt | undefined>} */
function attempts() {
  return shared("puzzles", {});
}

/** @param {Puzzle} puzzle */
function keyOf({ rule_set, position }) {
  return queryString({ ...rule_set.parameters, position });
}

/** @param {Puzzle} puzzle */
export function attemptAt(puzzle) {
  return attempts()[keyOf(puzzle)];
}

/**
 * Once a puzzle is solved or revealed, going through it again changes nothing.
 * @param {Puzzle} puzzle
 * @param {"slipped" | "revealed" | "solved"} event
 */
export function recordEvent(puzzle, event) {
  const attempt = attemptAt(puzzle) ?? { difficulty: puzzle.difficulty };
  if (attempt.solved || attempt.revealed) return;
  share("puzzles", { ...attempts(), [keyOf(puzzle)]: { ...attempt, [event]: true } });
}

/** @param {number} difficulty */
export function scoreAt(difficulty) {
  const tried = Object.values(attempts()).filter((attempt) => attempt?.difficulty === difficulty);
  const solved = tried.filter((attempt) => attempt?.solved);
  const firstTime = solved.filter((attempt) => !attempt?.slipped);
  return { tried: tried.length, solved: solved.length, firstTime: firstTime.length };
}
