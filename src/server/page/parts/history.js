// The list of moves played, and stepping through it.

import { amend, place } from "../state/place.js";
import { button, fill, find, html, offer } from "./dom.js";
import { moveNumber } from "./numbering.js";

/** @import { Colour } from "../server/replies.js" */

/**
 * @typedef {object} Line
 * @property {string[]} moves
 * @property {Colour} first who made the first of them
 * @property {number} [ply] how many are played on the board; by default, all
 * @property {(ply: number) => void} [jump] given if a person may step through them
 * @property {{ ply: number, length: number, jump: (ply: number) => void }} [branch] a refutation on the
 *   board, which the steps then follow
 * @property {{ indices: number[], explain: (index: number) => void }} [mistakes]
 */

const list = find("history");

/**
 * Its `ply` is the one last asked for, which runs ahead of the board while the server answers.
 * @type {Line & { ply: number }}
 */
let line = { moves: [], first: "white", ply: 0 };

/** @param {Line} shown */
export function showHistory(shown) {
  line = { ...shown, ply: shown.ply ?? shown.moves.length };
  /** @type {HTMLElement[]} */
  const rows = [];
  for (const index of line.moves.keys()) {
    const { number, isBlack } = moveNumber(index, line.first);
    if (index === 0 || !isBlack) {
      const gap = isBlack && html("span", {}, "…");
      rows.push(html("li", {}, html("span", { class: "number" }, `${number}.`), gap));
    }
    rows.at(-1)?.append(entry(index));
  }
  fill(list, ...rows);
  find("no-moves").hidden = rows.length > 0;
  list.tabIndex = line.jump ? -1 : 0;
  const current = list.querySelector("[aria-current=true]");
  const middle = current instanceof HTMLElement ? current.offsetTop + current.offsetHeight / 2 : 0;
  list.scrollTop = middle - list.clientHeight / 2;
  offerSteps();
}

/** @param {number} index */
function entry(index) {
  const { moves, ply, jump, mistakes } = line;
  const attributes = { "aria-current": index + 1 === ply };
  if (mistakes?.indices.includes(index)) {
    return button(() => mistakes.explain(index), { ...attributes, class: "mistake" }, `${moves[index]}?`);
  }
  if (jump) return button(() => stepTo(line, index + 1), attributes, moves[index]);
  return html("span", attributes, moves[index]);
}

function offerSteps() {
  const path = line.branch ?? line;
  const length = line.branch?.length ?? line.moves.length;
  const towards = (/** @type {number} */ target) =>
    path.jump !== undefined &&
    target !== path.ply &&
    target >= 0 &&
    target <= length &&
    (() => stepTo(path, target));
  offer("first", towards(0));
  offer("back", place.state.step ? () => amend({ step: undefined }) : towards(path.ply - 1));
  offer("forward", towards(path.ply + 1));
  offer("last", towards(length));
}

/**
 * @param {{ ply: number, jump?: (ply: number) => void }} path
 * @param {number} ply
 */
function stepTo(path, ply) {
  path.ply = ply;
  path.jump?.(ply);
  offerSteps();
}

/** @type {Record<string, string | undefined>} */
const STEP_KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };

document.addEventListener("keydown", (event) => {
  const id = STEP_KEYS[event.key];
  const isElsewhere =
    event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
  if (!id || isElsewhere || isShortcut || !find(id).offsetParent) return;
  event.preventDefault();
  find(id).click();
});
