import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, open, serve, serveSolved } from "./support.js";

/** @import { Puzzle, Ranking } from "../../src/server/page/server/replies.js" */

const { url } = await serveSolved("--men 4");

/**
 * @param {string} route
 * @param {Record<string, string>} parameters
 */
async function api(route, parameters) {
  return (await fetch(`${url}api/${route}?${new URLSearchParams(parameters)}`)).json();
}

const WIN_IN_THREE = "......B..W...B..B..W..W. w 0 0";

/**
 * Games of four men have only puzzles of one move, so this one follows best play to the end.
 * @returns {Promise<Puzzle>}
 */
async function longPuzzle() {
  /** @type {string[]} */
  const solution = [];
  while (solution.length < 3) {
    solution.push((await api("query", { position: WIN_IN_THREE, moves: solution.join(" ") })).best);
  }
  return {
    rule_set: (await api("game", { position: WIN_IN_THREE })).rules,
    position: WIN_IN_THREE,
    goal: "win",
    solution,
    accepted: [[solution[0]], [solution[2]]],
    difficulty: 2,
    themes: ["double-threat"],
    shows: "game-won",
  };
}

test("a wrong try is refuted, the solution is accepted, and the progress is kept", async (t) => {
  const puzzle = await longPuzzle();
  /** @type {Ranking} */
  const { moves } = await api("query", { position: puzzle.position });
  const blunder = moves.find(({ value }) => value === "loss")?.move ?? assert.fail("no move loses");
  const user = await open(t, url, PHONE);
  await user.page.route(/api\/puzzles/, (route) => route.fulfill({ json: { puzzles: [puzzle] } }));
  await user.press("Train");
  assert.equal(await user.reads("#prompt"), "White to play and win");
  assert.deepEqual(await user.values(), {});
  await user.play(blunder);
  assert.match(await user.reads("#prompt"), new RegExp(`^Not ${blunder}: it turns a win into a loss`));
  await user.page.locator("#refutation button").first().tap();
  await user.settled();
  assert.equal((await user.history()).length, 2);
  await user.audit();

  await user.press("Try another move");
  for (const [move] of puzzle.accepted) await user.play(move);
  assert.match(await user.reads("#prompt"), /^Solved!/);
  assert.match(await user.reads("#puzzle-facts"), /Double threat/);

  await user.press("Next puzzle");
  await user.reload();
  const row = user.page.locator("#progress tr").nth(puzzle.difficulty - 1);
  assert.deepEqual(await row.locator("td").allTextContents(), ["1", "1", "0"]);
});

test("the menus choose the difficulty and the theme, and a revealed answer is not counted as solved", async (t) => {
  const user = await open(t, `${url}#train?seed=1`);
  await user.select("Difficulty", "1");
  await user.select("Theme", "Mill");
  await user.press("Show the answer");
  assert.match(await user.reads("#prompt"), /^The answer: \w\d/);
  assert.match(await user.reads("#puzzle-facts"), /^Difficulty 1 of 5.* Mill/);
  assert.deepEqual(await user.page.locator("#progress tr").first().locator("td").allTextContents(), [
    "1",
    "0",
    "0",
  ]);
});

test("the games under review give puzzles of their own", async (t) => {
  const user = await open(t, `${url}#review`);
  await user.paste("f6 b4 d2 d6 d7 d1 d5 b2 f6-f4 d6-b6xd7 d2-d3 b2-d2 d5-d7 d2-b2xd7");
  await user.press("Train on these games");
  assert.match(await user.reads("#puzzle-source"), /^Puzzle 1 of \d+ from your games$/);
  await user.select("Theme", "Blocking in");
  assert.match(await user.reads("#notice"), /^No such puzzle was found/);
});

test("without tables, Train gives the command that solves them", async (t) => {
  const bare = await serve("");
  const user = await open(t, `${bare.url}#train`);
  assert.match(await user.reads("#notice code"), /^trilha solve/);
});
