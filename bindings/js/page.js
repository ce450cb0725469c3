// A person against the strategy file beside this page, on the board of `trilha serve`, with no server.

import { draw } from "../../src/server/page/board/drawing.js";
import { partsOf, stepOf } from "../../src/server/page/board/geometry.js";
import { listen } from "../../src/server/page/board/input.js";
import { fill, find, html } from "../../src/server/page/parts/dom.js";
import { COLOURS } from "../../src/server/page/parts/verdict.js";
import { showLanguage, t } from "../../src/server/page/words/text.js";
import { Position, Strategy, namesOf } from "./strategy.js";

/** @import { Choice } from "../../src/server/page/board/drawing.js" */
/** @import { Colour } from "../../src/server/page/server/replies.js" */

const FILE = "perfect.strategy";
const EXPORT = `trilha export --rules classic --format strategy --out bindings/js/${FILE}`;

/** The rings, and the spokes between them. */
const LINES = [
  "a7 d7 g7 g4 g1 d1 a1 a4 a7 d7",
  "b6 d6 f6 f4 f2 d2 b2 b4 b6 d6",
  "c5 d5 e5 e4 e3 d3 c3 c4 c5 d5",
  "d7 d6 d5",
  "g4 f4 e4",
  "d1 d2 d3",
  "a4 b4 c4",
].map((line) => line.split(" "));

/** The reply is ready at once, but would hide the person's own move. In milliseconds. */
const PAUSE = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 400;

const colourMenu = find("colour", HTMLSelectElement);

/** @type {Strategy} */
let strategy;

/** @type {string[]} */
let moves = [];

/** @type {Position[]} the start, then the position after each move */
let positions = [];

/** @type {ReturnType<typeof setTimeout> | undefined} */
let pendingReply;

const position = () => positions[moves.length];

/** @param {number} plies from now */
const moverAfter = (plies) => COLOURS[(moves.length + plies) % 2];

/** @param {string} words */
const say = (words) => fill(find("status"), words);

/** @param {boolean} isBusy */
const showBusy = (isBusy) => document.querySelector("main")?.setAttribute("aria-busy", String(isBusy));

function newGame() {
  clearTimeout(pendingReply);
  moves = [];
  positions = [Position.start(strategy.rules)];
  beginTurn();
}

/** @param {string} move */
function play(move) {
  positions.push(position().play(move));
  moves.push(move);
  beginTurn();
}

function beginTurn() {
  const ending = endingInWords();
  const isStrategysTurn = !ending && moverAfter(0) !== colourMenu.value;
  listen(null);
  show(new Map());
  showBusy(isStrategysTurn);
  if (ending) say(ending);
  else if (isStrategysTurn) pendingReply = setTimeout(() => play(strategy.move(moves)), PAUSE);
  else pickStep(undefined);
}

/** The strategy leaves draws to its caller. Here a third occurrence of a position is one. */
function endingInWords() {
  const keyOf = (/** @type {Position} */ { plies, mover, opponent }) =>
    JSON.stringify([plies % 2, mover, opponent]);
  if (position().moves().length === 0) return `${t.won[moverAfter(1)]}.`;
  return positions.filter((past) => keyOf(past) === keyOf(position())).length >= 3 && `${t.drawn}.`;
}

/**
 * @param {Map<string, Choice>} choices
 * @param {string} [step] one that is made, but still lacks its removal
 */
function show(choices, step) {
  const { mover, opponent } = position();
  const { from, to } = partsOf(step ?? "");
  /** @type {Record<string, Colour>} */
  const pieces = {};
  for (const point of namesOf(mover.points)) if (point !== from) pieces[point] = moverAfter(0);
  for (const point of namesOf(opponent.points)) pieces[point] = moverAfter(1);
  if (to) pieces[to] = moverAfter(0);
  draw({ lines: LINES, pieces, choices, lastMove: step ?? moves.at(-1) });

  const placed = to && !from ? 1 : 0;
  const inHand = (/** @type {Colour} */ colour) =>
    colour === moverAfter(0) ? mover.inHand - placed : opponent.inHand;
  fill(
    find("hands"),
    ...COLOURS.map((colour) => html("span", {}, `${t.colour[colour]}: ${t.inHand(inHand(colour))}`)),
  );
}

/** @param {string | undefined} lifted the piece that is picked up */
function pickStep(lifted) {
  const legal = position().moves();
  /** @type {Map<string, Choice>} */
  const choices = new Map();
  for (const { from, to = "" } of legal.map(partsOf)) {
    if (from) choices.set(from, { action: from === lifted ? "selected" : "lift" });
    if (from === lifted) choices.set(to, { action: from ? "land" : "place" });
  }
  show(choices);
  const last = moves.at(-1);
  const task = `${t.colour[moverAfter(0)]}: ${lifted ? t.task.landing : taskInWords()}`;
  say(last && !lifted ? `${t.played(moverAfter(1), last)} ${task}` : task);

  listen({
    choose(point, { from = lifted, isRepeat }) {
      if (isRepeat && point === lifted) return;
      const step = from ? `${from}-${point}` : point;
      const matching = legal.filter((move) => stepOf(move) === step);
      if (matching[0] === step) play(step);
      else if (matching.length > 0) pickRemoval(step, matching);
      else pickStep(choices.get(point)?.action === "lift" ? point : undefined);
    },
    putDown: () => pickStep(undefined),
    undo: () => pickStep(undefined),
  });
}

function taskInWords() {
  const { points, inHand } = position().mover;
  if (inHand > 0) return t.task.placing;
  return strategy.rules.flying && namesOf(points).length === 3 ? t.task.flying : t.task.sliding;
}

/**
 * @param {string} step
 * @param {string[]} removals the moves that begin with it
 */
function pickRemoval(step, removals) {
  show(new Map(removals.map((move) => [partsOf(move).removals[0], { action: "remove" }])), step);
  say(`${t.colour[moverAfter(0)]}: ${t.task.removing}`);
  listen({
    choose(point, { isRepeat }) {
      if (removals.includes(`${step}x${point}`)) play(`${step}x${point}`);
      else if (!isRepeat) say(t.illegal.mustRemove);
    },
    undo: () => pickStep(undefined),
  });
}

async function load() {
  const response = await fetch(FILE);
  if (response.status === 404) throw new Error(`it is not beside this page. To make it, run: ${EXPORT}`);
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return new Strategy(new Uint8Array(await response.arrayBuffer()));
}

showLanguage();
colourMenu.ariaLabel = t.youPlay;
fill(colourMenu, ...COLOURS.map((colour) => html("option", { value: colour }, t.colour[colour])));
draw({ lines: LINES, pieces: {} });
say(`${FILE}…`);
try {
  strategy = await load();
  colourMenu.onchange = find("new-game").onclick = newGame;
  newGame();
} catch (error) {
  say(`${FILE}: ${error instanceof Error ? error.message : error}`);
  showBusy(false);
}
