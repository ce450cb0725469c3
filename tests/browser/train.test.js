import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, WIN_IN_THREE, open, serve, serveSolved } from "./support.js";

/** @import { Puzzle, Ranking } from "../../src/server/page/server/replies.js" */

const { url } = await serveSolved("--men 4");

/**
 * @param {string} route
 * @param {Record<string, string>} parameters
 */
async function api(route, parameters) {
  return (await fetch(`${url}api/${route}?${new URLSearchParams(parameters)}`)).json();
}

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
  assert.deepEqual(await user.score(puzzle.difficulty), ["1", "1", "0"]);
});

test("a revealed puzzle counts once it is solved, and a link to a solved one never does", async (t) => {
  const user = await open(t, `${url}#train?seed=1&difficulty=1&theme=mill`);
  await user.press("Show the answer");
  const [, answer] = /^The answer: (\S+)/.exec(await user.reads("#prompt")) ?? assert.fail("no answer");
  assert.match(await user.reads("#puzzle-facts"), /^Difficulty 1 of 5.* Mill/);
  assert.deepEqual(await user.score(1), ["1", "0", "0"]);
  await user.press("Try another move");
  await user.play(answer);
  assert.match(await user.reads("#prompt"), /^Solved!/);
  assert.deepEqual(await user.score(1), ["1", "1", "0"]);

  const other = await open(t, user.page.url());
  assert.match(await other.reads("#prompt"), /^The answer/);
  assert.deepEqual(await other.score(1), ["0", "0", "0"]);
});

test("Show the answer does nothing during a search", async (t) => {
  const user = await open(t, `${url}#train?seed=1`);
  const release = await user.holdBack(/api\/puzzles/);
  await user.page.locator("#next-puzzle").click();
  await user.page.locator("#show-answer").dispatchEvent("click");
  release();
  await user.settled();
  assert.match(await user.reads("#prompt"), /to play and/);
  assert.doesNotMatch((await user.page.locator("#progress td").allTextContents()).join(), /[1-9]/);
});

test("the menus offer only the pairs that seeded games have, once those are known", async (t) => {
  const user = await open(t, url);
  const sample = [await longPuzzle(), { ...(await longPuzzle()), difficulty: 1, themes: ["mill"] }];
  await user.page.route(/api\/puzzles.*count=1000/, (route) => route.fulfill({ json: { puzzles: sample } }));
  const release = await user.holdBack(/count=1000/);
  await user.press("Train");
  const offered = (/** @type {string} */ id) => user.page.locator(`${id} option:enabled`).allTextContents();
  assert.deepEqual(await offered("#difficulty"), ["Any", "1", "2", "3", "4", "5"]);
  release();
  await user.page.locator("#theme option:disabled").first().waitFor({ state: "attached" });
  await user.select("Theme", "Mill");
  assert.deepEqual(await offered("#difficulty"), ["Any", "1"]);
  assert.deepEqual(await offered("#theme"), ["Any", "Mill", "Double threat"]);
  await user.press("Show the answer");
  assert.match(await user.reads("#puzzle-facts"), /Mill/);
});

test("the games under review give all of their puzzles, to jump between", async (t) => {
  const many = await api("puzzles", { seed: "1", count: "110" });
  const record = many.puzzles.map((/** @type {Puzzle} */ { position }) => `[FEN "${position}"]\n\n*\n`);
  const user = await open(t, `${url}#review`);
  await user.openFile(Buffer.from(record.join("\n")));
  await user.press("Train on these games");
  await user.press("Show the answer");
  await user.press("Review");
  await user.press("Train on these games");
  assert.equal(await user.reads("#which-puzzle :checked"), "Puzzle 2 of 110 from your games");
  await user.select("Puzzle", "Puzzle 110 of 110 from your games");
  assert.match(await user.reads("#end-of-set"), /last puzzle .* solved 0 of 110/);
  assert.ok(await user.page.getByRole("option", { name: "Sacrifice" }).isDisabled());
});

test("without tables, Train gives the command that solves them", async (t) => {
  const bare = await serve("");
  const user = await open(t, `${bare.url}#train`);
  assert.match(await user.reads("#notice"), /To get puzzles, run: trilha solve/);
  assert.ok(await user.page.getByRole("button", { name: "Next puzzle" }).isDisabled());
});
