// Narrows the server's list of legal moves down to one, a click at a time.

import { listen } from "./board-input.js";
import { draw } from "./board.js";
import { partsOf } from "./geometry.js";
import { pictureOf, say } from "./stage.js";
import { t } from "./text.js";

/** @import { Game, RankedMove } from "./api.js" */
/** @import { Choice, Picture } from "./board.js" */

/**
 * Lets the user make a move on the board.
 * @param {Game} game
 * @param {(move: string) => void} play
 * @param {{ ranked?: RankedMove[], advice?: string }} shown values come best first
 */
export function pickMove(game, play, { ranked = [], advice } = {}) {
  const rank = new Map(ranked.map(({ move }, index) => [move, index]));
  const moves = game.legal_moves.map((legal) => ({ ...legal, ...partsOf(legal.move) }));
  /** @typedef {(typeof moves)[number]} Candidate */

  /** @type {string | undefined} the piece picked up */
  let lifted;
  /** @type {Candidate[]} moves that differ only in their removal, once the step is made */
  let removals = game.phase === "removing" ? moves : [];

  const best = (/** @type {Candidate[]} */ some) =>
    ranked.at(Math.min(...some.map(({ move }) => rank.get(move) ?? ranked.length)));
  const steps = (/** @type {string | undefined} */ from, /** @type {string | undefined} */ to) =>
    moves.filter((move) => move.from === from && move.to === to);

  /** @returns {Picture} */
  function choosingRemoval() {
    const { from, to, closes } = removals[0];
    const pieces = { ...game.pieces };
    if (from) delete pieces[from];
    if (to) pieces[to] = game.turn;
    /** @type {Map<string, Choice>} */
    const choices = new Map();
    for (const move of removals) choices.set(move.removes ?? "", { action: "remove", verdict: best([move]) });
    const advised = removals.find(({ move }) => move === advice);
    const mills = to ? closes : game.mills;
    return { lines: game.lines, pieces, mills, choices, advice: advised && `x${advised.removes}` };
  }

  /** @returns {Picture} */
  function choosingStep() {
    /** @type {Map<string, Choice>} */
    const choices = new Map();
    const slides = new Map();
    for (const { from, to = "" } of moves) {
      const verdict = best(steps(from, to));
      if (from === lifted) choices.set(to, { action: from ? "land" : "place", verdict });
      if (!from) continue;
      // Flights are too many to draw at once, so a piece shows its best until it is picked up.
      const summary = game.phase === "flying" ? best(moves.filter((move) => move.from === from)) : undefined;
      choices.set(from, from === lifted ? { action: "selected" } : { action: "lift", verdict: summary });
      if (verdict && !summary && !lifted) slides.set(from + to, { from, to, verdict });
    }
    return { ...pictureOf(game), choices, slides: [...slides.values()], advice };
  }

  function show() {
    draw(removals.length > 0 ? choosingRemoval() : choosingStep());
    const task = removals.length > 0 ? t.task.removing : lifted ? t.task.landing : t.task[game.phase];
    say(`${t.colour[game.turn]}: ${task}`);
  }

  function finish(/** @type {Candidate} */ { move, from, to, removes }) {
    const pieces = { ...game.pieces };
    for (const point of [from, removes]) if (point) delete pieces[point];
    if (to) pieces[to] = game.turn;
    listen(null);
    draw({ lines: game.lines, pieces, lastMove: move });
    play(move);
  }

  function cancel() {
    lifted = undefined;
    if (game.phase !== "removing") removals = [];
    show();
  }

  /**
   * @param {string} point
   * @param {string} [from]
   */
  function choose(point, from = lifted) {
    if (removals.length > 0) {
      const chosen = removals.find((move) => move.removes === point);
      if (chosen) finish(chosen);
      else if (point === removals[0].to) cancel();
      else if (game.pieces[point] && game.pieces[point] !== game.turn) say(t.protectedByMill(point));
      return;
    }
    const chosen = steps(from, point);
    if (chosen.length > 0 && !chosen[0].removes) return finish(chosen[0]);
    removals = chosen;
    lifted = point !== lifted && moves.some((move) => move.from === point) ? point : undefined;
    show();
  }

  listen({ choose, cancel });
  show();
}
