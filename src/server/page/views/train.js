// Train: puzzles, from seeded games or from the games under review.
//
// Its state is the `difficulty` and `theme` wanted; either a `seed`, or a `record` and the number of a
// `puzzle` in it; the `moves` of the solution so far; a `wrong` move that was tried, with how much of its
// refutation's `line` is on the board; and `answer`, once the person has given up.

import { owedStep, pickMove } from "../board/picker.js";
import { fill, find, html, offer } from "../parts/dom.js";
import { showHistory } from "../parts/history.js";
import { showNotice, showRefusal } from "../parts/notice.js";
import { firstMoverOf } from "../parts/numbering.js";
import { mistakeInWords, refutationPlayed, showRefutation } from "../parts/refutation.js";
import { catalogue } from "../parts/rules-menu.js";
import { say, showGame } from "../parts/stage.js";
import { getGame, getJudgement, getPuzzles } from "../server/api.js";
import { Refusal, forThisView, orRefusal, pause } from "../server/requests.js";
import { count, movesOf, newSeed } from "../state/address.js";
import { amend, go, note, place } from "../state/place.js";
import { attemptAt, recordEvent, scoreAt } from "../state/progress.js";
import { findRecord } from "../state/records.js";
import { t } from "../words/text.js";

/** @import { Game, Puzzle } from "../server/replies.js" */
/** @import { Fields } from "../state/address.js" */
/** @import { View } from "./lines.js" */

const DIFFICULTIES = [1, 2, 3, 4, 5];

/** The most puzzles that are taken from one record. */
const FROM_A_RECORD = 100;

/** Milliseconds before the opponent replies. */
const PAUSE = 500;

const difficultyMenu = find("difficulty", HTMLSelectElement);
const themeMenu = find("theme", HTMLSelectElement);

/** @type {View} */
export const train = { show, underRules: async () => ({ state: wishes() }) };

/** The part of the state that stays from one puzzle to the next. */
function wishes() {
  const { difficulty, theme, record } = place.state;
  return { difficulty, theme, record };
}

/** @param {Fields} state */
async function show(state) {
  showMenus(state);
  const found = await orRefusal(state.record ? puzzleFromRecord(state) : seededPuzzle(state));
  if (!found || found instanceof Refusal) return showNoPuzzle(found);

  const puzzle = found;
  const played = rightMoves(puzzle, movesOf(state));
  const game = await getGame(puzzle.rule_set.parameters, puzzle.position, played);
  const isFinished = played.length >= puzzle.solution.length;
  const isSolversTurn = !isFinished && played.length % 2 === 0;
  const wrong = isSolversTurn ? game.legal_moves.find(({ move }) => move === state.wrong)?.move : undefined;
  const step = isSolversTurn ? owedStep(game) : undefined;
  note({ state: { ...place.state, moves: played.join(" "), wrong, step } });
  if (isFinished) recordEvent(puzzle, state.answer ? "revealed" : "solved");
  if (wrong) recordEvent(puzzle, "slipped");

  const retry = () => amend({ wrong: undefined, line: undefined, step: undefined });
  const reveal = () => amend({ moves: puzzle.solution.join(" "), answer: "true", line: undefined });
  const line = { position: puzzle.position, moves: played.join(" "), ply: "0" };
  const explore = () => go({ mode: "explore", rules: puzzle.rule_set.parameters, state: line });
  offer("retry-puzzle", Boolean(wrong || step) && retry);
  offer("show-answer", !isFinished && reveal);
  offer("explore-from-here", isFinished && explore);
  showFacts(puzzle, isFinished);
  showProgress();

  if (wrong) return showWrongTry(game, wrong);
  showPosition(game, isFinished ? t.puzzleIsOver : t.opponentsTurn);
  if (isFinished) return sayFinished(puzzle, Boolean(state.answer));
  if (isSolversTurn) return offerMove(puzzle, game);
  say(t.rightMove);
  await pause(PAUSE);
  amend({ moves: puzzle.solution.slice(0, played.length + 1).join(" ") });
}

/** @param {Fields} state */
async function seededPuzzle({ difficulty, theme, seed = newSeed() }) {
  note({ state: { ...place.state, seed } });
  offer("next-puzzle", () => go({ state: wishes() }));
  const { puzzles } = await getPuzzles({ ...place.rules, difficulty, theme, seed, count: "1" });
  return puzzles.at(0);
}

/** @param {Fields} state */
async function puzzleFromRecord({ difficulty, theme, record: key, puzzle: number }) {
  offer("next-puzzle", null);
  const record = await forThisView(findRecord(key));
  if (!record) throw new Refusal(404, { error: "", problem: { code: "record-not-here" } });
  const { puzzles } = await getPuzzles(
    { ...place.rules, difficulty, theme, count: `${FROM_A_RECORD}` },
    record,
  );
  if (puzzles.length === 0) return undefined;

  const firstUnsolved = puzzles.findIndex((puzzle) => !attemptAt(puzzle)?.solved);
  const index = count(number, puzzles.length - 1, Math.max(firstUnsolved, 0));
  note({ state: { ...place.state, puzzle: `${index}` } });
  find("puzzle-source").textContent = t.fromYourGames(index + 1, puzzles.length);
  offer(
    "next-puzzle",
    index + 1 < puzzles.length && (() => go({ state: { ...wishes(), puzzle: `${index + 1}` } })),
  );
  return puzzles[index];
}

/**
 * As many of some moves as follow the solution.
 * @param {Puzzle} puzzle
 * @param {string[]} moves
 */
function rightMoves({ solution, accepted }, moves) {
  const isRight = (/** @type {string} */ move, /** @type {number} */ index) =>
    move === solution[index] || (index % 2 === 0 && accepted[index / 2]?.includes(move));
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
 * @param {boolean} wasRevealed
 */
function sayFinished({ solution, shows }, wasRevealed) {
  const point = shows && t.shows[shows];
  const headline = html("strong", { class: "headline" }, `${wasRevealed ? t.theAnswer : t.puzzleSolved} `);
  const moves = wasRevealed ? solution : movesOf(place.state);
  say(headline, moves.join(" "), point && ` (${point})`);
}

/** @param {Refusal | undefined} refusal */
async function showNoPuzzle(refusal) {
  showPosition(await getGame(place.rules), t.noPuzzle);
  say(t.noPuzzle);
  for (const id of ["retry-puzzle", "show-answer", "explore-from-here"]) offer(id, null);
  fill(find("puzzle-facts"));
  showProgress();
  if (refusal) showRefusal(refusal);
  else showNotice(t.noneFound, [place.state.record ? t.noneInRecord : t.widenTheSearch]);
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

/** @param {Fields} state */
function showMenus({ difficulty = "", theme = "", record }) {
  const option = (/** @type {string} */ value, text = value) => html("option", { value }, text);
  fill(difficultyMenu, option("", t.any), ...DIFFICULTIES.map((level) => option(`${level}`)));
  fill(themeMenu, option("", t.any), ...catalogue.themes.map((name) => option(name, t.themes[name])));
  difficultyMenu.value = difficulty;
  themeMenu.value = theme;
  fill(find("puzzle-source"));
  find("any-games").hidden = !record;
}

function showProgress() {
  const rows = DIFFICULTIES.map((difficulty) => {
    const { tried, solved, firstTime } = scoreAt(difficulty);
    const cells = [tried, solved, firstTime].map((number) => html("td", {}, `${number}`));
    return html("tr", {}, html("th", { scope: "row" }, `${difficulty}`), ...cells);
  });
  fill(find("progress"), ...rows);
}

difficultyMenu.addEventListener("change", () =>
  go({ state: { ...wishes(), difficulty: difficultyMenu.value } }),
);
themeMenu.addEventListener("change", () => go({ state: { ...wishes(), theme: themeMenu.value } }));
find("any-games").addEventListener("click", () => go({ state: { ...wishes(), record: undefined } }));
