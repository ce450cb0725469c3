// Narrows the server's list of legal moves down to one, a click at a time.
//
// A step is a move without its removals. One that closes a mill is kept as the state's `step`, with the
// removals made so far, until the last is chosen, so that Take back, Hint and a reload all know of it.

import { pictureOf, say, showHand } from "../parts/stage.js";
import { amend, place } from "../state/place.js";
import { t } from "../words/text.js";
import { carry, draw } from "./drawing.js";
import { partsOf, sameMove, stepOf } from "./geometry.js";
import { listen } from "./input.js";

/** @import { Game, RankedMove } from "../server/replies.js" */
/** @import { Choice, Picture } from "./drawing.js" */
/** @import { Parts } from "./geometry.js" */

/** @typedef {{ move: string, closes: string[][] } & Parts} Candidate */

/**
 * @typedef {object} Turn
 * @property {Game} game
 * @property {(move: string) => void} play
 * @property {RankedMove[]} [ranked] the values to show, best first
 * @property {boolean} [waitsForServer] the move does not count until the server has saved it
 * @property {string} [advice] a move to point out
 * @property {string} [prompt] what to say until a piece is touched, instead of the usual
 */

/**
 * The legal moves, each in every legal order of its removals.
 * @param {Game} game
 * @returns {Candidate[]}
 */
function candidatesIn({ legal_moves }) {
  return legal_moves.flatMap(({ move, other_orders = [], closes }) =>
    [move, ...other_orders].map((order) => ({ move: order, closes, ...partsOf(order) })),
  );
}

/**
 * The moves that a step, with the removals that it has so far, can still become.
 * @param {Game} game
 * @param {string} step
 */
function completionsOf(game, step) {
  return candidatesIn(game).filter(({ move }) => move.startsWith(`${step}x`));
}

/**
 * The step of the state, if it owes a removal in this game.
 * @param {Game} game
 */
export function owedStep(game) {
  const { step } = place.state;
  return step && completionsOf(game, step).length > 0 ? step : undefined;
}

/**
 * The piece to remove next, if a step that owes one can still become a move.
 * @param {Game} game
 * @param {string} step
 * @param {string} move
 * @returns {string | undefined}
 */
export function nextRemoval(game, step, move) {
  const order = completionsOf(game, step).find((candidate) => sameMove(candidate.move, move));
  return order?.removals[partsOf(step).removals.length];
}

/**
 * Lets a person make a move on the board.
 * @param {Turn} turn
 */
export function pickMove(turn) {
  const step = owedStep(turn.game);
  if (step || turn.game.phase === "removing") pickRemoval(turn, step ?? "");
  else pickStep(turn, candidatesIn(turn.game));
}

/**
 * @param {Turn} turn
 * @param {string} step none if the position was set up with the removal owed
 */
function pickRemoval(turn, step) {
  const { game, advice, prompt } = turn;
  const moves = completionsOf(game, step);
  const made = partsOf(step);
  const pieces = piecesAfter(game, made);
  const removing = (/** @type {string} */ point) =>
    moves.filter(({ removals }) => removals[made.removals.length] === point);
  /** @type {Map<string, Choice>} */
  const choices = new Map();
  for (const point of Object.keys(pieces).filter((point) => removing(point).length > 0))
    choices.set(point, { action: "remove", verdict: best(turn, removing(point)) });
  const mills = [...game.mills, ...moves[0].closes].filter((mill) => mill.every((point) => pieces[point]));
  const advised = advice && nextRemoval(game, step, advice);
  const lastMove = step.slice(stepOf(step).length);
  draw({ lines: game.lines, pieces, mills, lastMove, choices, advice: advised && `x${advised}` });
  if (made.to && !made.from) showHand(game.turn, game.in_hand[game.turn] - 1);
  const owed = game.removals_owed || moves[0].removals.length - made.removals.length;
  say(prompt ?? `${t.colour[game.turn]}: ${removalInWords(owed, made.removals.length)}`);

  listen({
    choose(point, { isRepeat }) {
      const [chosen] = removing(point);
      const soFar = `${step}x${point}`;
      const isOpponents = pieces[point] !== undefined && pieces[point] !== game.turn;
      if (chosen?.move === soFar) finish(turn, chosen);
      else if (chosen) amend({ step: soFar });
      else if (!isRepeat) say(isOpponents ? t.illegal.protected(point) : t.illegal.mustRemove);
    },
    undo: () => amend({ step: undefined }),
  });
}

/**
 * @param {number} owed
 * @param {number} made
 */
function removalInWords(owed, made) {
  if (made > 0) return t.removeMore(owed);
  return owed > 1 ? t.removeSeveral(owed) : t.task.removing;
}

/**
 * @param {Turn} turn
 * @param {Candidate[]} moves
 */
function pickStep(turn, moves) {
  const { game } = turn;
  /** @type {string | undefined} the piece picked up */
  let lifted;

  /** @param {string | undefined} point */
  function lift(point) {
    lifted = point;
    draw(choosingStep(turn, moves, lifted));
    const task = `${t.colour[game.turn]}: ${t.task[lifted ? "landing" : taskOf(game)]}`;
    say(lifted ? task : (turn.prompt ?? task));
  }

  listen({
    choose(point, { from = lifted, isRepeat }) {
      if (isRepeat) return;
      const chosen = moves.find((move) => move.from === from && move.to === point);
      if (chosen?.removals.length) amend({ step: stepOf(chosen.move) });
      else if (chosen) finish(turn, chosen);
      else if (point === lifted) lift(undefined);
      else if (moves.some((move) => move.from === point)) lift(point);
      else say(objection(game, from, point));
    },
    putDown: () => lifted && lift(undefined),
    undo: () => lift(undefined),
  });
  lift(undefined);
}

/** @param {Game} game */
function taskOf({ phase, legal_moves }) {
  const canMove = legal_moves.some(({ move }) => partsOf(move).from);
  return phase === "placing" && canMove ? "placingOrMoving" : phase;
}

/**
 * @param {Turn} turn
 * @param {Candidate[]} moves
 * @param {string | undefined} lifted
 * @returns {Picture}
 */
function choosingStep(turn, moves, lifted) {
  const { game, advice } = turn;
  /** @type {Map<string, Choice>} */
  const choices = new Map();
  const slides = new Map();
  for (const { from, to = "" } of moves) {
    const ofPiece = moves.filter((move) => move.from === from);
    const ofStep = ofPiece.filter((move) => move.to === to);
    const verdict = best(turn, ofStep);
    if (from === lifted) choices.set(to, { action: from ? "land" : "place", verdict });
    if (!from) continue;
    // Values along the lines would be too many for flights, and would run into those of placements.
    // Then a piece shows its best until it is picked up.
    const summary = game.flies || game.phase === "placing" ? best(turn, ofPiece) : undefined;
    choices.set(from, from === lifted ? { action: "selected" } : { action: "lift", verdict: summary });
    if (verdict && !summary && !lifted) slides.set(from + to, { from, to, verdict });
  }
  return { ...pictureOf(game), choices, slides: [...slides.values()], advice };
}

/**
 * Why a point cannot be chosen, given that no legal move does so.
 * @param {Game} game
 * @param {string | undefined} lifted
 * @param {string} point
 */
function objection({ pieces, turn, phase, may_move, bans }, lifted, point) {
  const [from, to] = bans.map((step) => step.split("-")).find(([from]) => pieces[from] === turn) ?? [];
  // A piece that cannot be lifted has the banned step as its only one.
  const triesBan = point === from || (lifted === from && point === to);
  if (from && to && triesBan) return t.illegal.straightBack(from, to);
  if (!pieces[point]) return lifted ? t.illegal.tooFar(lifted, point) : t.illegal.nothingInHand;
  if (pieces[point] === turn) return may_move ? t.illegal.blocked(point) : t.illegal.mustPlace;
  return lifted || phase === "placing" ? t.illegal.taken(point) : t.illegal.notYours(point, turn);
}

/**
 * @param {Turn} turn
 * @param {Candidate[]} some
 */
function best({ ranked = [] }, some) {
  return ranked.find(
    ({ move, value }) => value !== "unknown" && some.some((candidate) => sameMove(candidate.move, move)),
  );
}

/**
 * @param {Game} game
 * @param {Parts} parts
 */
function piecesAfter(game, { from, to, removals }) {
  const pieces = { ...game.pieces };
  if (from) delete pieces[from];
  for (const point of removals) delete pieces[point];
  if (to) pieces[to] = game.turn;
  return pieces;
}

/**
 * @param {Turn} turn
 * @param {Candidate} chosen
 */
function finish({ game, play, waitsForServer }, chosen) {
  listen(null);
  if (waitsForServer) carry(chosen.from ?? "");
  else draw({ lines: game.lines, pieces: piecesAfter(game, chosen), lastMove: chosen.move });
  play(chosen.move);
}
