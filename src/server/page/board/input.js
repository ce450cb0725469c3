// Turns mouse, touch and keyboard into "this point was chosen".

import { carry, handles, root } from "./drawing.js";
import { nextPoint } from "./geometry.js";

/** @import { Spot } from "./geometry.js" */

/**
 * @typedef {object} Manner
 * @property {string} [from] the piece that was dragged, or whose value on a line was clicked
 * @property {boolean} [isRepeat] it is the second half of a double click
 */

/**
 * @typedef {object} Listener
 * @property {(point: string, manner: Manner) => unknown} choose
 * @property {() => unknown} [putDown] a click missed every point
 * @property {() => unknown} [undo] Escape was pressed
 */

/** @type {Record<string, Spot | undefined>} */
const DIRECTIONS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** A press that strays fewer pixels than this is a click. */
const SLOP = 8;

/** @type {Listener | null} */
let listener = null;

/** @type {{ point: string, x: number, y: number, isDragging: boolean } | null} a press on a piece that can move */
let press = null;

/** A mouse sends a click at the end of a drag too. */
let hasJustDropped = false;

/** @type {string | undefined} */
let lastClicked;

/** @param {Listener | null} next */
export function listen(next) {
  listener = next;
}

/** @param {EventTarget | null} target */
function dataOf(target) {
  const holder = target instanceof Element && target.closest("[data-point]");
  return holder instanceof SVGElement ? holder.dataset : {};
}

/** @param {string | undefined} point */
function actionAt(point) {
  return handles.get(point ?? "")?.dataset.action;
}

root.addEventListener("click", (event) => {
  const { point, from } = dataOf(event.target);
  const isRepeat = event.detail > 1 && point === lastClicked;
  lastClicked = point;
  if (hasJustDropped) hasJustDropped = false;
  else if (point) listener?.choose(point, { from, isRepeat });
  else listener?.putDown?.();
});

// A click leaves the focus off the board, so that the arrow keys go on stepping through the game.
root.addEventListener("mousedown", (event) => {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
});

root.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary) return;
  // A slide's value overlaps its piece, so a drag may start there too.
  const { from, point: pressed } = dataOf(event.target);
  const point = from ?? pressed;
  const canMove = actionAt(point) === "lift" || actionAt(point) === "selected";
  const startsDrag = point && canMove && event.button === 0;
  press = startsDrag ? { point, x: event.clientX, y: event.clientY, isDragging: false } : null;
  hasJustDropped = false;
});

root.addEventListener("pointermove", (event) => {
  if (!press || !event.isPrimary || event.buttons === 0) return;
  if (!press.isDragging) {
    if (Math.hypot(event.clientX - press.x, event.clientY - press.y) < SLOP) return;
    press.isDragging = true;
    root.setPointerCapture(event.pointerId);
    if (actionAt(press.point) === "lift") listener?.choose(press.point, {});
  }
  const toDrawing = root.getScreenCTM()?.inverse();
  carry(press.point, new DOMPoint(event.clientX, event.clientY).matrixTransform(toDrawing));
});

root.addEventListener("pointerup", (event) => {
  if (!event.isPrimary) return;
  if (press?.isDragging) {
    const { point } = dataOf(document.elementFromPoint(event.clientX, event.clientY));
    if (actionAt(point) !== "land") carry(press.point);
    if (point && point !== press.point) listener?.choose(point, { from: press.point });
    hasJustDropped = true;
  }
  press = null;
});

root.addEventListener("pointercancel", () => {
  if (press) carry(press.point);
  press = null;
});

root.addEventListener("keydown", (event) => {
  const { point } = dataOf(event.target);
  const direction = DIRECTIONS[event.key];
  if (!point || event.altKey || event.ctrlKey || event.metaKey) return;
  if (direction) handles.get(nextPoint([...handles.keys()], point, direction) ?? point)?.focus();
  else if (event.key === "Enter" || event.key === " ") listener?.choose(point, {});
  else return;
  event.preventDefault();
  event.stopPropagation();
});

// The board is a single stop for the Tab key: the point that last had the focus.
document.addEventListener("focusin", (event) => {
  const { point } = dataOf(event.target);
  if (point) for (const [name, handle] of handles) handle.tabIndex = name === point ? 0 : -1;
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !document.querySelector("dialog[open]")) listener?.undo?.();
});
