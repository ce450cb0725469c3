// The board's wood, and the shapes that its pieces and arrows refer to.

import { svg } from "../parts/dom.js";

export const PIECE_RADIUS = 33;

export function materials() {
  const lit = { cx: 0.38, cy: 0.3, r: 0.8 };
  const shadow = (/** @type {number} */ offset, /** @type {number} */ opacity) =>
    svg("stop", { offset, "stop-color": "#3c2208", "stop-opacity": opacity });
  const arrowhead = { viewBox: "0 -2 4 4", refX: 1, markerWidth: 2.6, markerHeight: 2.6, orient: "auto" };
  return [
    svg(
      "defs",
      {},
      svg("linearGradient", { id: "wood", x2: 1, y2: 1 }, ...blend("#efd3a2", "#dcb479")),
      svg("radialGradient", { id: "ivory", ...lit }, ...blend("#fff", "#e6dcc8")),
      svg("radialGradient", { id: "ebony", ...lit }, ...blend("#57504b", "#161311")),
      svg("radialGradient", { id: "shade" }, shadow(0.75, 0.5), shadow(1, 0)),
      piece("white", { material: "ivory", rim: "#86704e", groove: "#d3c6ab" }),
      piece("black", { material: "ebony", rim: "#0d0b0a", groove: "#5b544e" }),
      svg("marker", { id: "arrowhead", ...arrowhead }, svg("path", { d: "M0-2 4 0 0 2Z" })),
    ),
    svg("rect", { class: "wood", x: -58, y: -58, width: 716, height: 716, rx: 20, fill: "url(#wood)" }),
  ];
}

/** @param {string[]} colours the first and the last of a gradient */
function blend(...colours) {
  return colours.map((colour, offset) => svg("stop", { offset, "stop-color": colour }));
}

/**
 * @param {string} colour
 * @param {{ material: string, rim: string, groove: string }} look
 */
function piece(colour, { material, rim, groove }) {
  return svg(
    "g",
    { id: `${colour}-piece` },
    svg("circle", { cx: 1, cy: 4, r: 38, fill: "url(#shade)" }),
    svg("circle", { r: PIECE_RADIUS, fill: `url(#${material})`, stroke: rim, "stroke-width": 1.5 }),
    svg("circle", { r: 22, fill: "none", stroke: groove, "stroke-width": 2 }),
  );
}
