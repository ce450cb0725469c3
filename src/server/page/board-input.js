// Turns mouse, touch and keyboard into "this point was chosen".

import { carry, handles, root } from "./board.js";
import { nextPoint } from "./geometry.js";

/** @import { Spot } from "./geometry.js" */

/**
 * @typedef {object} Listener
 * @property {(point: string, from?: string) => void} choose `from` comes with a drag or a value on a line
 * @property {() => void} [cancel]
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

/** @type {{ point: string, x: number, y: number, dragging: boolean } | null} */
let press = null;

let justDropped = false;

/** @param {Listener | null} next */
export function listen(next) {
  listener = next;
}

/** @param {EventTarget | null} target */
function dataOf(target) {
  const holder = target instanceof Element && target.closest("[data-point]");
  return holder instanceof SVGElement ? holder.dataset : {};
}

root.addEventListener("click", (event) => {
  const { point, from } = dataOf(event.target);
  if (justDropped) justDropped = false;
  else if (point) listener?.choose(point, from);
  else listener?.cancel?.();
});

// A click leaves the focus off the board, so that the arrow keys go on stepping through the game.
root.addEventListener("mousedown", (event) => {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
});

root.addEventListener("pointerdown", (event) => {
  const { point, action } = dataOf(event.target);
  const movable = point && event.button === 0 && (action === "lift" || action === "selected");
  press = movable ? { point, x: event.clientX, y: event.clientY, dragging: false } : null;
  justDropped = false;
});

root.addEventListener("pointermove", (event) => {
  if (!press || event.buttons === 0) return;
  if (!press.dragging) {
    if (Math.hypot(event.clientX - press.x, event.clientY - press.y) < SLOP) return;
    press.dragging = true;
    root.setPointerCapture(event.pointerId);
    if (handles.get(press.point)?.dataset.action === "lift") listener?.choose(press.point);
  }
  const toDrawing = root.getScreenCTM()?.inverse();
  carry(press.point, new DOMPoint(event.clientX, event.clientY).matrixTransform(toDrawing));
});

root.addEventListener("pointerup", (event) => {
  if (press?.dragging) {
    const { point } = dataOf(document.elementFromPoint(event.clientX, event.clientY));
    const lands = point && handles.get(point)?.dataset.action === "land";
    if (lands) listener?.choose(point, press.point);
    else carry(press.point);
    justDropped = true;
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
  else if (event.key === "Enter" || event.key === " ") listener?.choose(point);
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
  if (event.key === "Escape") listener?.cancel?.();
});
