// Setting up a position. The draft may be any arrangement: the server says whether the rules allow it.
//
// Its state is the draft as a `position`; any `text` that was typed and is not understood yet; and
// `done`, once the person has asked to explore it.

import { draw } from "../board/drawing.js";
import { pointsOf } from "../board/geometry.js";
import { listen } from "../board/input.js";
import { whileBusy } from "../parts/activity.js";
import { find, offer } from "../parts/dom.js";
import { showRefusal } from "../parts/notice.js";
import { say, showRuleNotes, showSeats } from "../parts/stage.js";
import { COLOURS } from "../parts/verdict.js";
import { getGame } from "../server/api.js";
import { Refusal, forThisView, orRefusal, send } from "../server/requests.js";
import { amend, go, note, place } from "../state/place.js";
import { t } from "../words/text.js";

/** @import { Colour, Game } from "../server/replies.js" */
/** @import { Fields } from "../state/address.js" */
/** @import { View } from "./lines.js" */

/** @typedef {Pick<Game, "pieces" | "turn" | "in_hand" | "clock" | "bans">} Draft */

/** @type {Draft} Most positions that people set up are endings, so nothing is in hand. */
const EMPTY = { pieces: {}, turn: "white", in_hand: { white: 0, black: 0 }, clock: 0, bans: [] };

const brush = find("brush", HTMLSelectElement);
const turn = find("turn", HTMLSelectElement);
const hands = {
  white: find("white-in-hand", HTMLInputElement),
  black: find("black-in-hand", HTMLInputElement),
};
const clock = find("setup-clock", HTMLInputElement);
const bans = find("setup-bans", HTMLInputElement);
const text = find("position-text", HTMLInputElement);

/** @type {View} */
export const setup = { show, underRules: async () => ({}) };

/** A person's edits wait here for each other, since one may need the server to read a pasted position. */
let edits = Promise.resolve();

/** @param {Fields} state */
async function show(state) {
  const start = await getGame(place.rules);
  listen({ choose: (point) => toggle(point, start) });
  const { draft, typed, refusal } = await forThisView(understood(state, start));
  const position = writeDraft(draft, pointsOf(start.lines));
  note({ state: { position, text: typed } });
  showDraft(draft, start, typed ?? position);
  if (refusal) return showRefusal(refusal);
  if (!state.done) return;

  const checked = await orRefusal(getGame(place.rules, typed ?? position));
  if (checked instanceof Refusal) showRefusal(checked);
  else go({ mode: "explore", state: { position: checked.position } });
}

/**
 * The draft that a state stands for. Text stays `typed` if it is refused, so that it can be corrected,
 * or if it owes a removal, which is more than the editor's fields can say.
 * @param {Fields} state
 * @param {Game} start
 * @returns {Promise<{ draft: Draft, typed?: string, refusal?: Refusal }>}
 */
async function understood(state, start) {
  const points = pointsOf(start.lines);
  const drafted = readDraft(state.position, points);
  const typed = state.text ?? (drafted ? undefined : state.position);
  const draft = typed ? readDraft(typed, points) : (drafted ?? EMPTY);
  if (draft) return { draft };

  /** @type {Game | Refusal} */
  const read = await orRefusal(send("game", { ...place.rules, position: typed }));
  if (read instanceof Refusal) return { draft: drafted ?? EMPTY, typed, refusal: read };
  return { draft: read, typed: read.phase === "removing" ? typed : undefined };
}

/** @param {() => Promise<void> | void} edit */
function inTurn(edit) {
  edits = edits.then(() => (place.mode === "setup" ? edit() : undefined));
  whileBusy(() => edits);
}

/**
 * @param {Game} start
 * @param {(draft: Draft) => Partial<Draft>} changesTo
 */
function change(start, changesTo) {
  inTurn(async () => {
    const { draft } = await understood(place.state, start);
    const position = writeDraft({ ...draft, ...changesTo(draft) }, pointsOf(start.lines));
    if (place.mode === "setup") go({ state: { position } });
  });
}

/**
 * @param {Draft} draft
 * @param {Game} start
 * @param {string} spelling
 */
function showDraft(draft, start, spelling) {
  draw({ lines: start.lines, pieces: draft.pieces, bans: draft.bans });
  showRuleNotes([]);
  showSeats(draft.in_hand, draft.turn);
  say(t.setUpPrompt);

  const set = (/** @type {Partial<Draft>} */ changes) => change(start, () => changes);
  turn.value = draft.turn;
  turn.onchange = () => set({ turn: colourIn(turn) });
  for (const colour of COLOURS) {
    offerNumber(hands[colour], draft.in_hand[colour], (count) =>
      change(start, ({ in_hand }) => ({ in_hand: { ...in_hand, [colour]: count } })),
    );
  }
  offerNumber(clock, draft.clock, (plies) => set({ clock: plies }));
  find("bans-field").hidden = start.rules.return_ban === "none" && draft.bans.length === 0;
  showValue(bans, draft.bans.join(" "));
  bans.onchange = () => bans.reportValidity() && set({ bans: stepsIn(bans.value) });
  showValue(text, spelling);
  offer("clear", () => set(EMPTY));
  offer("reset", () => set(start));
}

/**
 * Leaves a field as it is while a person types in it.
 * @param {HTMLInputElement} input
 * @param {string} value
 */
function showValue(input, value) {
  if (input === document.activeElement && input.value !== input.defaultValue) return;
  input.defaultValue = value;
  input.value = value;
}

/**
 * Puts the chosen colour's piece on a point, or takes it off.
 * @param {string} point
 * @param {Game} start
 */
function toggle(point, start) {
  const colour = colourIn(brush);
  change(start, (draft) => {
    const pieces = { ...draft.pieces, [point]: colour };
    if (draft.pieces[point] === colour) delete pieces[point];
    // A piece comes from the hand once no other is left in the box.
    const onBoard = Object.values(pieces).filter((piece) => piece === colour).length;
    const spare = Math.max(0, start.in_hand[colour] - onBoard);
    const in_hand = { ...draft.in_hand, [colour]: Math.min(draft.in_hand[colour], spare) };
    // A ban ends with its piece, and when the way back is taken.
    return { pieces, in_hand, bans: draft.bans.filter((step) => !step.includes(point)) };
  });
}

/**
 * A number that is out of range is pointed out by the browser, and is never replaced by another.
 * @param {HTMLInputElement} input
 * @param {number} value
 * @param {(value: number) => void} change
 */
function offerNumber(input, value, change) {
  showValue(input, `${value}`);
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
  const fields = /^([WB.]{24}) ([wb]) (\d\d?) (\d\d?)(?: (\d+))?((?: ban:[a-g][1-7]-[a-g][1-7])*)$/.exec(
    position ?? "",
  );
  if (!fields) return null;
  const [, board, mover, white, black, plies = 0, banned] = fields;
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
    bans: stepsIn(banned),
  };
}

/** @param {string} words */
function stepsIn(words) {
  return [...(words.match(/[a-g][1-7]-[a-g][1-7]/g) ?? [])];
}

/**
 * @param {Draft} draft
 * @param {string[]} points
 */
function writeDraft({ pieces, turn, in_hand, clock, bans }, points) {
  const board = points.map((point) => pieces[point]?.[0].toUpperCase() ?? ".").join("");
  const counts = [in_hand.white, in_hand.black, ...(clock > 0 ? [clock] : [])];
  return [board, turn[0], ...counts, ...bans.map((step) => `ban:${step}`)].join(" ");
}

text.addEventListener("change", () => {
  const typed = text.value.trim() || undefined;
  inTurn(() => amend({ text: typed }));
});

// A field reports its change before the form is submitted, so the state already holds every one.
find("setup").addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(() => amend({ done: "true" }));
});
