// How a value looks: a letter and a shape as well as a colour, then its distance.

import { t } from "../words/text.js";
import { html, svg } from "./dom.js";

/** @import { Colour, Value, Verdict } from "../server/replies.js" */

/** @type {Partial<Record<Value, string>>} a disc, a square and an octagon */
const OUTLINES = {
  win: "M-28 0a28 28 0 1 0 56 0a28 28 0 1 0-56 0Z",
  draw: "M-15-21h30q6 0 6 6v30q0 6-6 6h-30q-6 0-6-6v-30q0-6 6-6Z",
  loss: "M-11-27h22l16 16v22l-16 16h-22l-16-16v-22Z",
};

/** @type {Colour[]} */
export const COLOURS = ["white", "black"];

/**
 * @param {Colour} colour
 * @returns {Colour}
 */
export function other(colour) {
  return colour === "white" ? "black" : "white";
}

/**
 * @param {Value} value for the player to move
 * @param {Colour} turn
 * @returns {Colour | null}
 */
export function winnerOf(value, turn) {
  if (value === "draw" || value === "unknown") return null;
  return value === "win" ? turn : other(turn);
}

/** @param {Verdict} verdict */
function abbreviated({ value, dtz, dtm }) {
  return `${t.letter[value]}${dtm ?? dtz ?? ""}`;
}

/** @param {Verdict} verdict */
export function distanceInWords({ dtz, dtm }) {
  if (typeof dtm === "number") return t.toEnd(dtm);
  return typeof dtz === "number" ? t.toRemoval(dtz) : "";
}

/** @param {Verdict} verdict */
export function verdictInWords(verdict) {
  return [t.value[verdict.value], distanceInWords(verdict)].filter(Boolean).join(", ");
}

/**
 * A value for the board.
 * @param {Verdict} verdict
 * @param {number} [angle] the direction of the slide that it belongs to
 */
export function badge(verdict, angle) {
  const text = abbreviated(verdict);
  return svg(
    "g",
    { class: `badge ${verdict.value} letters-${text.length}` },
    angle !== undefined && svg("path", { d: "M19-13 39 0 19 13Z", transform: `rotate(${angle})` }),
    svg("path", { d: OUTLINES[verdict.value] }),
    svg("text", {}, text),
  );
}

/**
 * A value for a list.
 * @param {Verdict} verdict
 */
export function chip(verdict) {
  return html("span", { class: `chip ${verdict.value}`, "aria-hidden": true }, abbreviated(verdict));
}
