// Narrows the server's list of legal moves down to one, a click at a time.
//
// A step is a move without its removal. One that closes a mill is kept as the state's `step` until the
// piece to remove is chosen, so that Take back, Hint and a reload all know of it.

import { pictureOf, say, showHand } from "../parts/stage.js";
import { amend, place } from "../state/place.js";
import { t } from "../words/text.js";
import { carry, draw } from "./drawing.js";
import { partsOf, stepOf } from "./geometry.js";
import { listen } from "./input.js";

/** @import { Game, RankedMove } from "../server/replies.js" */
/** @import { Choice, Picture } from "./drawing.js" */
/** @import { Parts } from "./geometry.js" */

/** @typedef {Game["legal_moves"][number] & Parts} Candidate */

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
 * The step of the state, if it closes a mill in this game.
 * @param {Game} game
 */
export function owedStep({ legal_moves }) {
  const { step } = place.state;
  return legal_moves.some(({ move }) => move !== step && stepOf(move) === step) ? step : undefined;
}

/**
 * Lets a person make a move on the board.
 * @param {Turn} turn
 */
export function pickMove(turn) {
  const moves = turn.game.legal_moves.map((legal) => ({ ...legal, ...partsOf(legal.move) }));
  const step = owedStep(turn.game);
  const removals = step ? moves.filter(({ move }) => stepOf(move) === step) : moves;
  if (step || turn.game.phase === "removing") pickRemoval(turn, removals);
  else pickStep(turn, moves);
}

/**
 * @param {Turn} turn
 * @param {Candidate[]} removals moves that differ only in the piece that they remove
 */
function pickRemoval(turn, removals) {
  const { game, advice, prompt } = turn;
  const { from, to, closes } = removals[0];
  const pieces = piecesAfter(game, { from, to });
  const standing = game.mills.filter((mill) => mill.every((point) => point !== from));
  /** @type {Map<string, Choice>} */
  const choices = new Map();
  for (const move of removals)
    choices.set(move.removes ?? "", { action: "remove", verdict: best(turn, [move]) });
  const advised = removals.find(({ move }) => move === advice);
  const mills = [...standing, ...closes];
  draw({ lines: game.lines, pieces, mills, choices, advice: advised && `x${advised.removes}` });
  if (to && !from) showHand(game.turn, game.in_hand[game.turn] - 1);
  say(prompt ?? `${t.colour[game.turn]}: ${t.task.removing}`);

  listen({
    choose(point, { isRepeat }) {
      const chosen = removals.find((move) => move.removes === point);
      const isOpponents = pieces[point] !== undefined && pieces[point] !== game.turn;
      if (chosen) finish(turn, chosen);
      else if (!isRepeat) say(isOpponents ? t.illegal.protected(point) : t.illegal.mustRemove);
    },
    undo: () => amend({ step: undefined }),
  });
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
      if (chosen?.removes) amend({ step: stepOf(chosen.move) });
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
function objection({ pieces, turn, phase, may_move }, lifted, point) {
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
    ({ move, value }) => value !== "unknown" && some.some((candidate) => candidate.move === move),
  );
}

/**
 * @param {Game} game
 * @param {Parts} parts
 */
function piecesAfter(game, { from, to, removes }) {
  const pieces = { ...game.pieces };
  if (from) delete pieces[from];
  if (removes) delete pieces[removes];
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
