import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, at, open, serve, serveSolved } from "./support.js";

/** @import { Puzzle, Ranking } from "../../src/server/page/server/replies.js" */

const { url } = await serveSolved("--men 4");

/**
 * @param {string} route
 * @param {Record<string, string>} parameters
 */
async function api(route, parameters) {
  return (await fetch(`${url}api/${route}?${new URLSearchParams(parameters)}`)).json();
}

/** A puzzle with several moves to find, and a move that loses instead. */
async function longPuzzle() {
  for (let seed = 1; ; seed++) {
    const wishes = { seed: `${seed}`, theme: "double-threat" };
    /** @type {Puzzle} */
    const puzzle = (await api("puzzles", { ...wishes, count: "1" })).puzzles[0];
    /** @type {Ranking} */
    const { moves } = await api("query", { position: puzzle.position });
    const blunder = moves.find(({ value }) => value === "loss");
    if (blunder && puzzle.solution.length >= 3) return { wishes, puzzle, blunder: blunder.move };
    assert.ok(seed < 200, "no such puzzle");
  }
}

test("a wrong try is refuted, the solution is accepted, and the progress is kept", async (t) => {
  const { wishes, puzzle, blunder } = await longPuzzle();
  const user = await open(t, url + at("train", wishes), PHONE);
  assert.match(await user.reads("#prompt"), /to play and (win|hold the draw)$/);
  assert.deepEqual(await user.values(), {});
  await user.play(blunder);
  assert.match(await user.reads("#prompt"), new RegExp(`^Not ${blunder}: it (turns a win|loses a drawn)`));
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
  await user.select("Theme", "Placing");
  await user.press("Show the answer");
  assert.match(await user.reads("#prompt"), /^The answer: \w\d/);
  assert.match(await user.reads("#puzzle-facts"), /^Difficulty 1 of 5.* Placing/);
  assert.deepEqual(await user.page.locator("#progress tr").first().locator("td").allTextContents(), [
    "1",
    "0",
    "0",
  ]);
});

test("the games under review give puzzles of their own", async (t) => {
  const { puzzle } = await longPuzzle();
  const user = await open(t, `${url}#review`);
  await user.paste(
    [.../** @type {Puzzle & { moves: string[] }} */ (puzzle).moves, ...puzzle.solution].join(" "),
  );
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
