// Draws the board. It knows nothing of the rules: it is told what to show.

import { fill, find, svg } from "../parts/dom.js";
import { badge, verdictInWords } from "../parts/verdict.js";
import { t } from "../words/text.js";
import { UNIT, partsOf, pointsOf, spot, towards, translation } from "./geometry.js";
import { PIECE_RADIUS, materials } from "./materials.js";

/** @import { Colour, Verdict } from "../server/replies.js" */
/** @import { Spot } from "./geometry.js" */

/**
 * What a click on a point would do, and the value of doing it.
 * @typedef {object} Choice
 * @property {"place" | "lift" | "selected" | "land" | "remove"} action
 * @property {Verdict} [verdict]
 */

/**
 * @typedef {object} Picture
 * @property {string[][]} lines
 * @property {Record<string, Colour>} pieces
 * @property {string[][]} [mills]
 * @property {string[]} [bans] steps that may not be made
 * @property {string} [lastMove]
 * @property {string} [advice] a move to point out
 * @property {Map<string, Choice>} [choices]
 * @property {{ from: string, to: string, verdict: Verdict }[]} [slides] values drawn along the lines
 */

/** How far outside the outer ring the letters and numbers stand. */
const MARGIN = 45;

/** How far from its piece the value of a slide stands. */
const ALONG_LINE = 57;

export const root = find("board", SVGSVGElement);

/** From the bottom up. A screen reader gets all that it needs from the handles. */
const LAYERS = ["coordinates", "lines", "under", "pieces", "marks", "handles", "values"];

fill(
  root,
  ...materials(),
  ...LAYERS.map((name) => svg("g", { id: `board-${name}`, "aria-hidden": name === "handles" ? null : true })),
);

const layer = (/** @type {string} */ name) => find(`board-${name}`, SVGGElement);

/** @type {Map<string, { colour: Colour, node: SVGGElement }>} */
const standing = new Map();

/** @type {Map<string, SVGGElement>} */
export const handles = new Map();

/** @param {Picture} picture */
export function draw(picture) {
  const points = pointsOf(picture.lines);
  if (handles.size === 0) addHandlesAndCoordinates(points);
  const dots = points.map((point) => circle(point, 9, "dot"));
  fill(layer("lines"), ...picture.lines.map((line) => stroke(line, "line")), ...dots);
  fill(
    layer("under"),
    ...traces(picture.lastMove),
    ...(picture.mills ?? []).map((mill) => stroke(mill, "mill")),
    ...(picture.bans ?? []).map(barredWay),
  );
  arrange(picture.pieces);
  const choices = [...(picture.choices ?? [])];
  fill(layer("marks"), ...choices.map(([point, choice]) => mark(point, choice)), ...advice(picture.advice));
  fill(layer("values"), ...choices.map(valueOnPoint), ...(picture.slides ?? []).map(valueOnLine));
  for (const [point, handle] of handles) label(handle, point, picture);
}

/**
 * Holds a piece at a spot while it is dragged, or without a spot lets it fall back.
 * @param {string} point
 * @param {Spot} [at]
 */
export function carry(point, at) {
  const node = standing.get(point)?.node;
  if (!node) return;
  if (at && node.nextSibling) layer("pieces").append(node);
  node.classList.toggle("carried", at !== undefined);
  put(node, at ?? spot(point));
}

/** @param {string[]} points */
function addHandlesAndCoordinates(points) {
  for (const point of points) {
    const area = svg("rect", { x: -UNIT / 2, y: -UNIT / 2, width: UNIT, height: UNIT });
    const tabindex = point === points[0] ? 0 : -1;
    const attributes = { role: "button", tabindex, "data-point": point, transform: translation(spot(point)) };
    handles.set(point, svg("g", attributes, area, svg("circle", { r: PIECE_RADIUS + 10 })));
  }
  fill(layer("handles"), ...handles.values());
  const files = [..."abcdefg"].map((file) =>
    svg("text", { x: spot(`${file}1`).x, y: 6 * UNIT + MARGIN }, file),
  );
  const ranks = [..."1234567"].map((rank) => svg("text", { x: -MARGIN, y: spot(`a${rank}`).y }, rank));
  fill(layer("coordinates"), ...files, ...ranks);
}

/**
 * Keeps the nodes of pieces that stay or move, so that the style sheet can animate them.
 * @param {Record<string, Colour>} pieces
 */
function arrange(pieces) {
  const gone = [...standing].filter(([point, { colour }]) => pieces[point] !== colour);
  for (const [point] of gone) standing.delete(point);
  for (const [point, colour] of Object.entries(pieces)) {
    if (standing.has(point)) continue;
    const moved = gone.findIndex(([, piece]) => piece.colour === colour);
    const node = moved >= 0 ? gone.splice(moved, 1)[0][1].node : newPiece(colour);
    node.dataset.at = point;
    node.classList.remove("carried");
    put(node, spot(point));
    standing.set(point, { colour, node });
    if (!node.isConnected) layer("pieces").append(node);
  }
  for (const [, { node }] of gone) {
    delete node.dataset.at;
    const fade = node.animate({ opacity: [1, 0] }, { duration: 250, fill: "forwards" });
    fade.onfinish = () => node.remove();
  }
}

/** @param {Colour} colour */
function newPiece(colour) {
  return svg("g", { class: `piece ${colour}` }, svg("use", { href: `#${colour}-piece` }));
}

/**
 * @param {SVGGElement} node
 * @param {Spot} spot
 */
function put(node, { x, y }) {
  node.style.transform = `translate(${x}px, ${y}px)`;
}

/**
 * @param {string} point
 * @param {number} r
 * @param {string} kind
 */
function circle(point, r, kind) {
  return svg("circle", { cx: spot(point).x, cy: spot(point).y, r, class: kind });
}

/**
 * @param {string[]} points
 * @param {string} kind
 */
function stroke(points, kind) {
  return svg("polyline", {
    points: points
      .map(spot)
      .map(({ x, y }) => `${x},${y}`)
      .join(" "),
    class: kind,
  });
}

/**
 * @param {string} point
 * @param {string} kind
 */
function cross(point, kind) {
  return svg("path", { d: "M-13-13 13 13M13-13-13 13", class: kind, transform: translation(spot(point)) });
}

/** @param {string} move */
function traces(move = "") {
  const { from, to, removals } = partsOf(move);
  return [
    from && circle(from, 20, "trace"),
    to && circle(to, PIECE_RADIUS + 10, "trace"),
    ...removals.map((point) => cross(point, "removed")),
  ];
}

/** @param {string} move */
function advice(move = "") {
  const { from, to, removals } = partsOf(move);
  const arrow = () => {
    if (!from || !to) return null;
    const start = towards(from, to, 14);
    const end = towards(to, from, 26);
    return svg("path", { d: `M${start.x} ${start.y} ${end.x} ${end.y}`, class: "advice arrow" });
  };
  const crosses = removals.map((point) => cross(point, "advice"));
  return [arrow() ?? (to && circle(to, PIECE_RADIUS, "advice")), ...crosses];
}

/**
 * The way back, with a no-entry sign where the value of a slide would stand.
 * @param {string} step
 */
function barredWay(step) {
  const ends = step.split("-");
  const [from, to] = ends;
  const disc = svg("circle", { r: 17 });
  const bar = svg("rect", { x: -11, y: -3.5, width: 22, height: 7 });
  const sign = svg("g", { transform: translation(towards(from, to, ALONG_LINE)) }, disc, bar);
  return svg("g", { class: "ban", "data-step": step }, stroke(ends, "way"), sign);
}

/**
 * @param {string} point
 * @param {Choice} choice
 */
function mark(point, { action, verdict }) {
  if (action === "land" && !verdict) return circle(point, 17, "land");
  if (action === "selected" || action === "remove") return circle(point, PIECE_RADIUS + 6, action);
  return null;
}

/** @param {[string, Choice]} choice */
function valueOnPoint([point, { verdict }]) {
  return verdict && svg("g", { "data-on": point, transform: translation(spot(point)) }, badge(verdict));
}

/** @param {{ from: string, to: string, verdict: Verdict }} slide */
function valueOnLine({ from, to, verdict }) {
  const at = towards(from, to, ALONG_LINE);
  const attributes = { class: "slide", "data-from": from, "data-point": to, transform: translation(at) };
  return svg("g", attributes, badge(verdict, at.angle));
}

/**
 * @param {SVGGElement} handle
 * @param {string} point
 * @param {Picture} picture
 */
function label(handle, point, { pieces, choices, bans = [] }) {
  const choice = choices?.get(point);
  const words = [point, pieces[point] ? t.piece[pieces[point]] : t.empty];
  if (choice) words.push(t.action[choice.action]);
  if (choice?.verdict) words.push(verdictInWords(choice.verdict));
  const ban = bans.map(partsOf).find(({ from }) => from === point);
  if (ban?.to) words.push(t.mayNotReturn(ban.to));
  handle.setAttribute("aria-label", words.join(", "));
  handle.dataset.action = choice?.action ?? "";
}
