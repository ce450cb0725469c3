// Setting up a position. The draft may be any arrangement: the server says whether the rules allow it.

import { go, note } from "./address.js";
import { Refusal, getGame, orRefusal } from "./api.js";
import { listen } from "./board-input.js";
import { draw } from "./board.js";
import { find, html, offer } from "./dom.js";
import { pointsOf } from "./geometry.js";
import { showNotice } from "./notice.js";
import { COLOURS, say, showSeats } from "./stage.js";
import { t } from "./text.js";

/** @import { State } from "./address.js" */
/** @import { Colour } from "./api.js" */

/** @typedef {{ pieces: Record<string, Colour>, turn: Colour, hands: Record<Colour, number>, clock: number }} Draft */

const brush = find("brush", HTMLSelectElement);
const turn = find("turn", HTMLSelectElement);
const hands = {
  white: find("white-in-hand", HTMLInputElement),
  black: find("black-in-hand", HTMLInputElement),
};
const clock = find("setup-clock", HTMLInputElement);
const text = find("position-text", HTMLInputElement);

/**
 * @param {string} position
 * @param {string[]} points
 * @returns {Draft | null}
 */
function readDraft(position, points) {
  const fields = /^([WB.]{24}) ([wb]) (\d\d?) (\d\d?)(?: (\d+))?$/.exec(position);
  if (!fields) return null;
  const [, board, mover, white, black, plies = 0] = fields;
  /** @type {Draft["pieces"]} */
  const pieces = {};
  for (const [index, point] of points.entries()) {
    if (board[index] !== ".") pieces[point] = board[index] === "W" ? "white" : "black";
  }
  return {
    pieces,
    turn: mover === "w" ? "white" : "black",
    hands: { white: +white, black: +black },
    clock: +plies,
  };
}

/**
 * @param {Draft} draft
 * @param {string[]} points
 */
function writeDraft({ pieces, turn, hands, clock }, points) {
  const board = points.map((point) => pieces[point]?.[0].toUpperCase() ?? ".").join("");
  return [board, turn[0], hands.white, hands.black, ...(clock > 0 ? [clock] : [])].join(" ");
}

/** @param {HTMLInputElement} input */
function numberIn(input) {
  return Math.max(0, Math.min(Math.round(Number(input.value)), Number(input.max)));
}

/** @param {State} state `position`, and `done` to explore it if it is allowed */
export async function showSetup(state) {
  const start = await getGame();
  const points = pointsOf(start.lines);
  const position = state.position ?? start.position;
  const checked = await orRefusal(getGame(position));
  // So that going back to the editor does not lead straight out of it again.
  note({ state: { position } });
  if (state.done && !(checked instanceof Refusal)) return go({ mode: "explore", state: { position } });
  const known = checked instanceof Refusal ? start : checked;
  const typed = readDraft(position, points);
  const draft = typed ?? { pieces: known.pieces, turn: known.turn, hands: known.in_hand, clock: known.clock };

  const change = (/** @type {Partial<Draft>} */ changes) =>
    go({ state: { position: writeDraft({ ...draft, ...changes }, points) } });
  const choose = (/** @type {string} */ point) => {
    const colour = brush.value === "white" ? "white" : "black";
    if (draft.pieces[point] === colour) delete draft.pieces[point];
    else draft.pieces[point] = colour;
    // A piece comes from the hand once no other is left in the box.
    const spare = start.rules.men - Object.values(draft.pieces).filter((piece) => piece === colour).length;
    change({ hands: { ...draft.hands, [colour]: Math.max(0, Math.min(draft.hands[colour], spare)) } });
  };

  draw({ lines: start.lines, pieces: draft.pieces });
  listen({ choose });
  showSeats(draft.hands, draft.turn);
  say(t.setUpPrompt);
  if (checked instanceof Refusal)
    showNotice(checked, typed && html("p", { class: "aside" }, t.countRule(start.rules.men)));

  turn.value = draft.turn;
  turn.onchange = () => change({ turn: turn.value === "white" ? "white" : "black" });
  for (const colour of COLOURS) {
    hands[colour].value = `${draft.hands[colour]}`;
    hands[colour].onchange = () => change({ hands: { ...draft.hands, [colour]: numberIn(hands[colour]) } });
  }
  clock.value = `${draft.clock}`;
  clock.onchange = () => change({ clock: numberIn(clock) });
  text.value = position;
  text.onchange = () => go({ state: { position: text.value.trim() } });
  offer("clear", () => change({ pieces: {}, hands: { white: 0, black: 0 }, clock: 0 }));
  offer("reset", () => go({ state: {} }));
}

find("setup").addEventListener("submit", (event) => {
  event.preventDefault();
  go({ state: { position: text.value.trim(), done: "true" } });
});
