// Setting up a position. The draft may be any arrangement: the server says whether the rules allow it.
//
// Its state is the draft as a `position`; any `text` that was typed and is not understood yet; and
// `done`, once the person has asked to explore it.

import { draw } from "../board/drawing.js";
import { pointsOf } from "../board/geometry.js";
import { listen } from "../board/input.js";
import { find, offer } from "../parts/dom.js";
import { showRefusal } from "../parts/notice.js";
import { say, showSeats } from "../parts/stage.js";
import { COLOURS } from "../parts/verdict.js";
import { getGame } from "../server/api.js";
import { Refusal, orRefusal } from "../server/requests.js";
import { amend, go, note, place } from "../state/place.js";
import { t } from "../words/text.js";

/** @import { Colour, Game } from "../server/replies.js" */
/** @import { Fields } from "../state/address.js" */
/** @import { View } from "./lines.js" */

/** @typedef {Pick<Game, "pieces" | "turn" | "in_hand" | "clock">} Draft */

/** @type {Draft} Most positions that people set up are endings, so nothing is in hand. */
const EMPTY = { pieces: {}, turn: "white", in_hand: { white: 0, black: 0 }, clock: 0 };

const brush = find("brush", HTMLSelectElement);
const turn = find("turn", HTMLSelectElement);
const hands = {
  white: find("white-in-hand", HTMLInputElement),
  black: find("black-in-hand", HTMLInputElement),
};
const clock = find("setup-clock", HTMLInputElement);
const text = find("position-text", HTMLInputElement);

/** @type {View} */
export const setup = { show, underRules: async () => ({}) };

/** @param {Fields} state */
async function show(state) {
  const start = await getGame(place.rules);
  const points = pointsOf(start.lines);
  const drafted = readDraft(state.position, points);
  const typed = state.text ?? (drafted ? undefined : state.position);
  const understood = typed
    ? (readDraft(typed, points) ?? (await orRefusal(getGame(place.rules, typed))))
    : null;

  // Text that is not understood stays to be corrected, and so does the board.
  if (understood instanceof Refusal) {
    note({ state: { position: drafted ? state.position : undefined, text: typed } });
    edit(drafted ?? EMPTY, start, typed);
    return showRefusal(understood);
  }

  const draft = understood ?? drafted ?? EMPTY;
  // A position that owes a removal is more than the editor's fields can say.
  const owesRemoval = "phase" in draft && draft.phase === "removing";
  const position = writeDraft(draft, points);
  note({ state: { position, text: owesRemoval ? typed : undefined } });
  edit(draft, start, place.state.text);
  if (!state.done) return;

  const checked = await orRefusal(getGame(place.rules, place.state.text ?? position));
  if (checked instanceof Refusal) showRefusal(checked);
  else go({ mode: "explore", state: { position: checked.position } });
}

/**
 * @param {Draft} shown
 * @param {Game} start
 * @param {string | undefined} typed
 */
function edit(shown, start, typed) {
  const points = pointsOf(start.lines);
  // A field's change and the click that ended it come together, so the second must build on the first.
  let draft = shown;
  const change = (/** @type {Partial<Draft>} */ changes) => {
    draft = { ...draft, ...changes };
    go({ state: { position: writeDraft(draft, points) } });
  };

  draw({ lines: start.lines, pieces: draft.pieces });
  listen({ choose: (point) => change(toggled(draft, point, start)) });
  showSeats(draft.in_hand, draft.turn);
  say(t.setUpPrompt);

  turn.value = draft.turn;
  turn.onchange = () => change({ turn: colourIn(turn) });
  for (const colour of COLOURS) {
    const changeHand = (/** @type {number} */ count) =>
      change({ in_hand: { ...draft.in_hand, [colour]: count } });
    offerNumber(hands[colour], draft.in_hand[colour], changeHand);
  }
  offerNumber(clock, draft.clock, (plies) => change({ clock: plies }));
  text.value = typed ?? writeDraft(draft, points);
  offer("clear", () => change(EMPTY));
  offer("reset", () => change(start));
}

/**
 * The draft with the chosen colour's piece put on a point, or taken off it.
 * @param {Draft} draft
 * @param {string} point
 * @param {Game} start
 */
function toggled(draft, point, start) {
  const colour = colourIn(brush);
  const pieces = { ...draft.pieces, [point]: colour };
  if (draft.pieces[point] === colour) delete pieces[point];
  // A piece comes from the hand once no other is left in the box.
  const onBoard = Object.values(pieces).filter((piece) => piece === colour).length;
  const spare = Math.max(0, start.in_hand[colour] - onBoard);
  return { pieces, in_hand: { ...draft.in_hand, [colour]: Math.min(draft.in_hand[colour], spare) } };
}

/**
 * A number that is out of range is pointed out by the browser, and is never replaced by another.
 * @param {HTMLInputElement} input
 * @param {number} value
 * @param {(value: number) => void} change
 */
function offerNumber(input, value, change) {
  input.value = `${value}`;
  input.onchange = () => input.reportValidity() && change(Number(input.value));
}

/**
 * @param {HTMLSelectElement} menu
 * @returns {Colour}
 */
function colourIn(menu) {
  return menu.value === "white" ? "white" : "black";
}

/**
 * @param {string | undefined} position
 * @param {string[]} points
 * @returns {Draft | null}
 */
function readDraft(position, points) {
  const fields = /^([WB.]{24}) ([wb]) (\d\d?) (\d\d?)(?: (\d+))?$/.exec(position ?? "");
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
    in_hand: { white: Number(white), black: Number(black) },
    clock: Number(plies),
  };
}

/**
 * @param {Draft} draft
 * @param {string[]} points
 */
function writeDraft({ pieces, turn, in_hand, clock }, points) {
  const board = points.map((point) => pieces[point]?.[0].toUpperCase() ?? ".").join("");
  return [board, turn[0], in_hand.white, in_hand.black, ...(clock > 0 ? [clock] : [])].join(" ");
}

text.addEventListener("change", () => amend({ text: text.value.trim() || undefined }));

// A field reports its change before the form is submitted, so the state already holds every one.
find("setup").addEventListener("submit", (event) => {
  event.preventDefault();
  amend({ done: "true" });
});
