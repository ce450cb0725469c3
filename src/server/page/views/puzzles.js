// Which puzzle Train shows, and the menus that choose it.
//
// Of the state, `difficulty` and `theme` are those wanted. The puzzle comes from a `seed`, or is the one
// numbered `puzzle` in a `record`, which is read as its review was (`judge_by`).

import { fill, find, html, offer } from "../parts/dom.js";
import { catalogue } from "../parts/rules-menu.js";
import { getPuzzles } from "../server/api.js";
import { Refusal, forThisView, orRefusal, send } from "../server/requests.js";
import { count, newSeed, queryString, sameRules } from "../state/address.js";
import { store, stored } from "../state/memory.js";
import { go, note, place } from "../state/place.js";
import { attemptsAt } from "../state/progress.js";
import { findRecord } from "../state/records.js";
import { t } from "../words/text.js";

/** @import { Puzzle } from "../server/replies.js" */
/** @import { Fields } from "../state/address.js" */

/** @typedef {Pick<Puzzle, "difficulty" | "themes">} Sort */

export const DIFFICULTIES = [1, 2, 3, 4, 5];

/** The most that the server gives, which is more than the largest record holds. */
const ALL = "100000";

/** So many seeded puzzles show which difficulties and themes a set of rules has. */
const SAMPLE = "1000";

const difficultyMenu = find("difficulty", HTMLSelectElement);
const themeMenu = find("theme", HTMLSelectElement);
const puzzleMenu = find("which-puzzle", HTMLSelectElement);

/** @type {Set<string>} the samples that the server is working on */
const sampling = new Set();

/** The part of the state that stays from one puzzle to the next. */
export function wishes() {
  const { difficulty, theme, record, judge_by } = place.state;
  return { difficulty, theme, record, judge_by };
}

/** @returns {Promise<Puzzle | undefined>} */
export function findPuzzle() {
  const { record } = place.state;
  offer("next-puzzle", !record && (() => go({ state: wishes() })));
  find("any-games").hidden = !record;
  find("end-of-set").hidden = true;
  puzzleMenu.hidden = !record;
  return record ? puzzleFromRecord(record) : seededPuzzle();
}

/** @returns {Promise<Puzzle | undefined>} */
async function seededPuzzle() {
  const { difficulty, theme, seed = newSeed() } = place.state;
  note({ state: { ...place.state, seed } });
  const sampleName = `sorts:${queryString({ ...place.rules, solved: catalogue.rule_sets[0].solved })}`;
  const sorts = stored(sampleName, /** @type {Sort[] | null} */ (null));
  showMenus(sorts);
  const { puzzles } = await getPuzzles({ ...place.rules, difficulty, theme, seed, count: "1" });
  if (!sorts) takeSample(sampleName);
  if (puzzles.length > 0 || !sorts?.some((sort) => fits(sort, place.state))) return puzzles[0];
  // The sample had such a puzzle, so this seed was only unlucky.
  note({ state: wishes() });
  return seededPuzzle();
}

/**
 * It takes some seconds, so it is done once for a set of rules, while the first puzzle is being solved.
 * @param {string} name under which it is stored
 */
async function takeSample(name) {
  if (sampling.has(name)) return;
  sampling.add(name);
  const { rules } = place;
  /** @type {{ puzzles: Puzzle[] } | Refusal} */
  const sample = await orRefusal(send("puzzles", { ...rules, seed: "0", count: SAMPLE }));
  sampling.delete(name);
  if (sample instanceof Refusal) return;
  const sorts = DIFFICULTIES.map((difficulty) => {
    const themes = sample.puzzles.flatMap((puzzle) =>
      puzzle.difficulty === difficulty ? puzzle.themes : [],
    );
    return { difficulty, themes: [...new Set(themes)] };
  }).filter(({ themes }) => themes.length > 0);
  store(name, sorts);
  if (!place.state.record && sameRules(place.rules, rules)) showMenus(sorts);
}

/** @param {string} key */
async function puzzleFromRecord(key) {
  const record = await forThisView(findRecord(key));
  if (!record) throw new Refusal(404, { error: "", problem: { code: "record-not-here" } });
  const { judge_by } = place.state;
  const { puzzles: all } = await getPuzzles({ ...place.rules, judge_by, count: ALL }, record);
  showMenus(all);
  const puzzles = all.filter((puzzle) => fits(puzzle, place.state));
  puzzleMenu.hidden = puzzles.length === 0;
  if (puzzles.length === 0) return undefined;

  const attempts = attemptsAt(puzzles);
  const firstUntried = attempts.findIndex((attempt) => !attempt?.solved && !attempt?.revealed);
  const index = count(place.state.puzzle, puzzles.length - 1, Math.max(firstUntried, 0));
  note({ state: { ...place.state, puzzle: `${index}` } });
  const entries = attempts.map((attempt, value) =>
    html("option", { value }, t.fromYourGames(value + 1, puzzles.length), attempt?.solved && " ✓"),
  );
  fill(puzzleMenu, ...entries);
  puzzleMenu.value = `${index}`;

  const isLast = index + 1 === puzzles.length;
  const solved = attempts.filter((attempt) => attempt?.solved).length;
  offer("next-puzzle", !isLast && (() => wishFor({ puzzle: `${index + 1}` })));
  find("end-of-set").hidden = !isLast;
  find("end-of-set").textContent = t.lastPuzzle(solved, puzzles.length);
  return puzzles[index];
}

/**
 * @param {Sort} sort
 * @param {Fields} wanted
 */
function fits({ difficulty, themes }, wanted) {
  const hasDifficulty = !wanted.difficulty || wanted.difficulty === `${difficulty}`;
  return hasDifficulty && (!wanted.theme || themes.includes(wanted.theme));
}

/**
 * Each menu offers only what has puzzles, given the other's choice.
 * @param {Sort[] | null} sorts null until they are known, and then everything is offered
 */
function showMenus(sorts) {
  /** @type {(field: string, value: string, text?: string) => HTMLElement} */
  const option = (field, value, text = value) => {
    const isOffered = !value || !sorts || sorts.some((sort) => fits(sort, { ...wishes(), [field]: value }));
    return html("option", { value, disabled: isOffered ? null : "" }, text);
  };
  const difficulties = DIFFICULTIES.map((level) => option("difficulty", `${level}`));
  const themes = catalogue.themes.map((name) => option("theme", name, t.themes[name]));
  fill(difficultyMenu, option("difficulty", "", t.any), ...difficulties);
  fill(themeMenu, option("theme", "", t.any), ...themes);
  difficultyMenu.value = place.state.difficulty ?? "";
  themeMenu.value = place.state.theme ?? "";
}

/** @param {Fields} changes */
function wishFor(changes) {
  go({ state: { ...wishes(), ...changes } });
}

difficultyMenu.addEventListener("change", () => wishFor({ difficulty: difficultyMenu.value }));
themeMenu.addEventListener("change", () => wishFor({ theme: themeMenu.value }));
puzzleMenu.addEventListener("change", () => wishFor({ puzzle: puzzleMenu.value }));
find("any-games").addEventListener("click", () => go({ state: {} }));
