// Train: one puzzle, of those that puzzles.js finds.
//
// Of the state, `moves` are those of the solution so far; `wrong` is a move that was tried, with how much
// of its refutation's `line` is on the board; and `answer` says that the person has given up. Only what a
// person does here counts as progress, never what an address says.

import { sameMove } from "../board/geometry.js";
import { owedStep, pickMove } from "../board/picker.js";
import { fill, find, html, offer } from "../parts/dom.js";
import { showHistory } from "../parts/history.js";
import { showMissing, showNotice, showRefusal } from "../parts/notice.js";
import { firstMoverOf } from "../parts/numbering.js";
import { mistakeInWords, refutationPlayed, showRefutation } from "../parts/refutation.js";
import { say, showGame } from "../parts/stage.js";
import { getGame, getJudgement } from "../server/api.js";
import { Refusal, orRefusal, pause } from "../server/requests.js";
import { movesOf } from "../state/address.js";
import { amend, go, note, place } from "../state/place.js";
import { attemptsAt, recordEvent, scoreAt } from "../state/progress.js";
import { t } from "../words/text.js";
import { DIFFICULTIES, findPuzzle, wishes } from "./puzzles.js";

/** @import { Game, Puzzle } from "../server/replies.js" */
/** @import { Fields } from "../state/address.js" */
/** @import { View } from "./lines.js" */

/** Milliseconds before the opponent replies. */
const PAUSE = 500;

/** @type {View} */
export const train = { show, underRules: async () => ({ state: wishes() }) };

/** @param {Fields} state */
async function show(state) {
  // While the search runs, these would still act on the puzzle before.
  for (const id of ["retry-puzzle", "show-answer", "explore-from-here"]) offer(id, null);
  showProgress();
  const puzzle = await orRefusal(findPuzzle());
  if (!puzzle || puzzle instanceof Refusal) return showNoPuzzle(puzzle);

  const played = rightMoves(puzzle, movesOf(state));
  const game = await getGame(puzzle.rule_set.parameters, puzzle.position, played);
  const isFinished = played.length >= puzzle.solution.length;
  const isSolversTurn = !isFinished && played.length % 2 === 0;
  const tried = game.legal_moves.find(({ move }) => sameMove(move, state.wrong));
  const wrong = isSolversTurn ? tried?.move : undefined;
  const step = isSolversTurn ? owedStep(game) : undefined;
  note({ state: { ...place.state, moves: played.join(" "), wrong, step } });

  const retry = () => amend({ wrong: undefined, line: undefined, step: undefined });
  const startAgain = () => amend({ moves: undefined, answer: undefined });
  const line = { position: puzzle.position, moves: played.join(" "), ply: "0" };
  const explore = () => go({ mode: "explore", rules: puzzle.rule_set.parameters, state: line });
  offer("retry-puzzle", isFinished ? startAgain : Boolean(wrong || step) && retry);
  offer("show-answer", !isFinished && (() => reveal(puzzle)));
  offer("explore-from-here", isFinished && explore);
  showFacts(puzzle, isFinished);

  if (wrong) return showWrongTry(game, wrong);
  showPosition(game, isFinished ? t.puzzleIsOver : t.opponentsTurn);
  if (isFinished) return sayFinished(puzzle, played);
  if (isSolversTurn) return offerMove(puzzle, game);
  say(t.rightMove);
  await pause(PAUSE);
  amend({ moves: puzzle.solution.slice(0, played.length + 1).join(" ") });
}

/** @param {Puzzle} puzzle */
function reveal(puzzle) {
  recordEvent(puzzle, "revealed");
  amend({ moves: puzzle.solution.join(" "), answer: "true", line: undefined });
}

/**
 * As many of some moves as follow the solution.
 * @param {Puzzle} puzzle
 * @param {string[]} moves
 */
function rightMoves({ solution, accepted }, moves) {
  const isRight = (/** @type {string} */ move, /** @type {number} */ index) =>
    sameMove(move, solution[index]) ||
    (index % 2 === 0 && accepted[index / 2]?.some((right) => sameMove(move, right)));
  const firstWrong = moves.findIndex((move, index) => !isRight(move, index));
  return firstWrong < 0 ? moves : moves.slice(0, firstWrong);
}

/**
 * @param {Game} game
 * @param {string} whyNoMoves
 */
function showPosition(game, whyNoMoves) {
  const first = firstMoverOf(game);
  showGame(game, { names: { [first]: t.you }, whyNoMoves });
  showHistory({ moves: game.history, first });
  showRefutation(undefined);
}

/**
 * @param {Puzzle} puzzle
 * @param {Game} game
 */
function offerMove(puzzle, game) {
  const play = (/** @type {string} */ move) => {
    const moves = [...game.history, move];
    const isRight = rightMoves(puzzle, moves).length === moves.length;
    if (!isRight) recordEvent(puzzle, "slipped");
    else if (moves.length === puzzle.solution.length) recordEvent(puzzle, "solved");
    amend(isRight ? { moves: moves.join(" "), step: undefined } : { wrong: move, step: undefined });
  };
  const task = game.history.length === 0 ? t.goal[puzzle.goal](game.turn) : t.keepGoing;
  pickMove({ game, play, prompt: owedStep(game) ? undefined : task });
}

/**
 * @param {Game} before
 * @param {string} wrong
 */
async function showWrongTry(before, wrong) {
  const judged = await getJudgement(before, wrong);
  const moves = [...before.history, wrong, ...refutationPlayed(judged)];
  showPosition(await getGame(before.rules.parameters, before.start, moves), t.pressRetry);
  say(judged.mistake ? t.wrongTry(wrong, mistakeInWords(judged)) : t.notTheAnswer(wrong));
  showRefutation(judged);
}

/**
 * @param {Puzzle} puzzle
 * @param {string[]} played
 */
function sayFinished(puzzle, played) {
  const isOwnWork = !place.state.answer && attemptsAt([puzzle])[0]?.solved;
  const point = puzzle.shows && t.shows[puzzle.shows];
  const headline = html("strong", { class: "headline" }, `${isOwnWork ? t.puzzleSolved : t.theAnswer} `);
  say(headline, played.join(" "), point && ` (${point})`);
}

/** @param {Refusal | undefined} refusal */
async function showNoPuzzle(refusal) {
  showPosition(await getGame(place.rules), t.noPuzzle);
  say(t.noPuzzle);
  fill(find("puzzle-facts"));
  const { difficulty, theme } = place.state;
  if (!refusal) return showNotice(t.noneFound, [difficulty || theme ? t.widenTheSearch : t.noneAtAll]);
  if (!refusal.missing) return showRefusal(refusal);
  offer("next-puzzle", null);
  showMissing(t.puzzlesNeedTables, refusal.missing.command);
}

/**
 * The themes would give the answer away, so they come with it.
 * @param {Puzzle} puzzle
 * @param {boolean} isFinished
 */
function showFacts({ difficulty, themes }, isFinished) {
  const named = isFinished ? themes.map((theme) => t.themes[theme] ?? theme) : [];
  fill(find("puzzle-facts"), [t.difficultyOf(difficulty), ...named].join(" · "));
}

function showProgress() {
  const rows = DIFFICULTIES.map((difficulty) => {
    const { tried, solved, firstTime } = scoreAt(difficulty);
    const cells = [tried, solved, firstTime].map((number) => html("td", {}, `${number}`));
    return html("tr", {}, html("th", { scope: "row" }, `${difficulty}`), ...cells);
  });
  fill(find("progress"), ...rows);
}
