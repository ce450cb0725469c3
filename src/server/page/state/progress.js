// The puzzles that have been tried in this browser.

import { queryString } from "./address.js";
import { store, stored } from "./memory.js";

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
  return stored("puzzles", {});
}

/** @param {Puzzle} puzzle */
function keyOf({ rule_set, position }) {
  return queryString({ ...rule_set.parameters, position });
}

/** @param {Puzzle[]} puzzles */
export function attemptsAt(puzzles) {
  const all = attempts();
  return puzzles.map((puzzle) => all[keyOf(puzzle)]);
}

/**
 * Once a puzzle is solved, going through it again changes nothing.
 * @param {Puzzle} puzzle
 * @param {"slipped" | "revealed" | "solved"} event
 */
export function recordEvent(puzzle, event) {
  const attempt = attemptsAt([puzzle])[0] ?? { difficulty: puzzle.difficulty };
  if (attempt.solved) return;
  store("puzzles", { ...attempts(), [keyOf(puzzle)]: { ...attempt, [event]: true } });
}

/** @param {number} difficulty */
export function scoreAt(difficulty) {
  const tried = Object.values(attempts()).filter((attempt) => attempt?.difficulty === difficulty);
  const solved = tried.filter((attempt) => attempt?.solved);
  const firstTime = solved.filter((attempt) => !attempt?.slipped && !attempt?.revealed);
  return { tried: tried.length, solved: solved.length, firstTime: firstTime.length };
}
