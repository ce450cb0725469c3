// The list of moves played, and stepping through it.

import { button, fill, find, html, offer } from "./dom.js";
import { t } from "./text.js";

/** @import { Colour, Game } from "./api.js" */

const list = find("history");

/**
 * The number that a ply has in a game record.
 * @param {number} index counted from 0
 * @param {Colour} first who made the first move
 */
export function moveNumber(index, first) {
  const half = index + (first === "black" ? 1 : 0);
  return { number: Math.floor(half / 2) + 1, isBlack: half % 2 === 1 };
}

/**
 * @param {string[]} moves
 * @param {{ ply: number, turn: Colour }} now how many are played on the board, and who is to move there
 * @param {{ jump?: (ply: number) => void, mistakes?: number[] }} extras
 */
export function showHistory(moves, { ply, turn }, { jump, mistakes = [] } = {}) {
  const first = (ply % 2 === 0) === (turn === "white") ? "white" : "black";
  /** @type {HTMLElement[]} */
  const rows = [];
  for (const [index, move] of moves.entries()) {
    const { number, isBlack } = moveNumber(index, first);
    if (index === 0 || !isBlack) {
      rows.push(
        html("li", {}, html("span", { class: "number" }, `${number}.`), isBlack && html("span", {}, "…")),
      );
    }
    const isMistake = mistakes.includes(index);
    const attributes = { class: isMistake ? "mistake" : null, "aria-current": index + 1 === ply };
    const text = isMistake ? `${move}?` : move;
    rows
      .at(-1)
      ?.append(jump ? button(() => jump(index + 1), attributes, text) : html("span", attributes, text));
  }
  fill(list, ...rows);
  find("no-moves").hidden = moves.length > 0;
  list.tabIndex = jump ? -1 : 0;
  const current = list.querySelector("[aria-current=true]");
  list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 + 16 : 0;
  const targets = { first: 0, back: ply - 1, forward: ply + 1, last: moves.length };
  for (const [id, target] of Object.entries(targets)) {
    offer(
      id,
      jump !== undefined && target !== ply && target >= 0 && target <= moves.length && (() => jump(target)),
    );
  }
}

/** @param {Game} game */
export function offerToSave({ pgn, history }) {
  const save = () => {
    const href = URL.createObjectURL(new Blob([pgn ?? ""], { type: "text/plain" }));
    html("a", { href, download: `${t.fileName}.pgn` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  offer("save", history.length > 0 && save);
}

/** @type {Record<string, string | undefined>} */
const STEP_KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };

document.addEventListener("keydown", (event) => {
  const id = STEP_KEYS[event.key];
  const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
  if (!id || isTyping || event.altKey || event.ctrlKey || event.metaKey || !find(id).offsetParent) return;
  event.preventDefault();
  find(id).click();
});
