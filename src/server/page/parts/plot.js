// A game's value after each ply: up for White, down for Black.

import { t } from "../words/text.js";
import { svg } from "./dom.js";

/** @typedef {"white" | "draw" | "black" | "unknown"} Outlook */

/** The room for the labels, to the left of the curve. */
const LEFT = 54;
const WIDTH = 320;
const HEIGHT = 92;
const MARGIN = 8;

/** A click this near to a mistake's dot means that mistake. */
const REACH = 12;

const LEVELS = { white: MARGIN, draw: HEIGHT / 2, black: HEIGHT - MARGIN };

/**
 * @param {Outlook[]} outlooks at the start, then after each ply
 * @param {number[]} mistakes the indices of the outlooks from which one was made
 * @param {number} current
 * @param {(ply: number) => void} jump
 */
export function plot(outlooks, mistakes, current, jump) {
  const step = WIDTH / outlooks.length;
  const left = (/** @type {number} */ ply) => LEFT + ply * step;
  const middle = (/** @type {number} */ ply) => left(ply + 0.5);

  const paths = { white: "", black: "", unknown: "", curve: "" };
  for (const [ply, outlook] of outlooks.entries()) {
    if (outlook === "unknown") {
      paths.unknown += `M${middle(ply)} ${MARGIN}V${HEIGHT - MARGIN}`;
      continue;
    }
    const goesOn = ply > 0 && outlooks[ply - 1] !== "unknown";
    paths.curve += `${goesOn ? "L" : "M"}${left(ply)} ${LEVELS[outlook]}h${step}`;
    if (outlook !== "draw")
      paths[outlook] += `M${left(ply)} ${LEVELS.draw}V${LEVELS[outlook]}h${step}V${LEVELS.draw}Z`;
  }
  const dot = (/** @type {number} */ ply) => {
    const [before, after] = [ply, ply + 1].map((at) =>
      outlooks[at] === "unknown" ? LEVELS.draw : LEVELS[outlooks[at]],
    );
    return svg("circle", { class: "mistake", cx: left(ply + 1), cy: (before + after) / 2, r: 4.5 });
  };

  const drawing = svg(
    "svg",
    { class: "plot", viewBox: `0 0 ${LEFT + WIDTH} ${HEIGHT}`, role: "img", "aria-label": t.plot },
    svg("rect", { class: "ground", x: LEFT, width: WIDTH, height: HEIGHT, rx: 4 }),
    svg("text", { y: LEVELS.white }, t.colour.white),
    svg("text", { y: LEVELS.draw }, t.drawn),
    svg("text", { y: LEVELS.black }, t.colour.black),
    ...Object.entries(paths).map(([kind, d]) => svg("path", { class: kind, d })),
    svg("path", { class: "cursor", d: `M${middle(current)} 0V${HEIGHT}` }),
    ...mistakes.map(dot),
  );
  drawing.addEventListener("click", (event) => {
    const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      drawing.getScreenCTM()?.inverse(),
    );
    const nearby = mistakes.filter((ply) => Math.abs(left(ply + 1) - x) < REACH);
    nearby.sort((a, b) => Math.abs(left(a + 1) - x) - Math.abs(left(b + 1) - x));
    jump(nearby[0] ?? Math.max(0, Math.min(Math.floor((x - LEFT) / step), outlooks.length - 1)));
  });
  return drawing;
}
