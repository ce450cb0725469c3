// Problems in a player's English. The server's own sentence serves for every other code: those here
// speak of plies, bytes or HTTP there.

/** @import { Context, Sentences } from "./problems.js" */

/** @type {Record<string, string>} */
const COLOUR = { white: "White", black: "Black" };

const SPLIT = "Split it, or review it with “trilha analyse”";

/**
 * @param {number} ply
 * @param {Context} context
 */
function move(ply, { moveAt }) {
  const { number, isBlack } = moveAt(ply);
  return `move ${number} of ${isBlack ? "Black" : "White"}`;
}

/** @type {Sentences} */
export const englishProblems = {
  "at-line": ({ line, cause }, { word }) => word(cause) && `line ${line}: ${word(cause)}`,
  "under-rules": (p, { word, rules }) => word(p.cause) && `${word(p.cause)} (under “${rules(p.rules)}”)`,
  "illegal-ply": (p, context) =>
    `${move(p.ply, context)}, ${p.played}, is illegal: ${context.word(p.objection)}`,
  "second-removal": (p, context) =>
    `${move(p.ply, context)}, ${p.played}x${p.point}, is illegal: it has no removal left`,
  "unearned-removal": (p, context) =>
    `${move(p.ply, context)}, ${p.played}x${p.point}, is illegal: it earns no removal`,

  "game-over": () => "the game is already over",
  "nothing-in-hand": (p) => `${COLOUR[p.colour]} has no piece left to place`,
  "must-place": (p) => `${COLOUR[p.colour]} must place while pieces are in hand`,
  "no-piece-there": (p) => `${COLOUR[p.colour]} has no piece on ${p.point}`,
  "point-taken": (p) => `${p.point} is taken`,
  "cannot-fly": (p) => `${p.to} is not next to ${p.from}, and ${COLOUR[p.colour]} cannot fly`,
  "straight-back": (p) =>
    `${COLOUR[p.colour]} has just moved ${p.to}-${p.from} to close a mill, and may not go straight back to ` +
    `close the one on ${p.to} again`,
  "must-remove": ({ example }) =>
    example.split("x").length > 2
      ? `it closes several mills, so it must remove a piece for each, as in ${example}`
      : `it closes a mill, so it must remove a piece, as in ${example}`,
  "too-many-removals": (p) =>
    `it removes ${p.earned === 1 ? "one piece" : `${p.earned} pieces`}, and no more`,
  "mills-are-safe": (p) =>
    `all of ${COLOUR[p.colour]}'s pieces are in mills, which are safe under these rules`,
  "no-mill": () => "it closes no mill, so it removes nothing",
  protected: (p) => `${p.point} is in a mill, and ${COLOUR[p.colour]} has pieces that are not`,
  "too-few-pieces": (p) =>
    `${COLOUR[p.colour]} has ${p.on_board + p.in_hand} pieces, on the board and in hand. A side needs three`,

  "played-past-draw": (p, context) =>
    `the record plays on past a draw by ${p.rule === "repetition" ? "repetition" : "the move limit"}, ` +
    `which came with ${move(p.ply, context)}`,
  "repetition-unknown": (p, context) =>
    `from ${move(p.ply, context)} on, too many positions repeat to work out ${p.plies} of the values`,

  "body-too-large": (p) => `the file is too large: the page takes ${p.most_bytes / 2 ** 20} MB. ${SPLIT}`,
  "too-many-plies": (p) => `the file has ${p.plies} moves, and the page takes ${p.most_plies}. ${SPLIT}`,
  "query-too-long": () => "the game is too long for the page. Review it with “trilha analyse”",
  "record-not-here": () => "that record is not kept in this browser. Paste or open it again",
  "no-such-room": (p) => `there is no such room. One expires ${p.days} days after its last move`,
  "no-seat": () => "only the two players may do that",
};
