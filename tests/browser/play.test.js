import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, open, serve, serveSolved } from "./support.js";

const solved = await serveSolved("--men 4");
const bare = await serve("--men 3");

/** @param {Record<string, string>} state */
const withFriend = (state) => `${bare.url}#play?${new URLSearchParams({ level: "0", ...state })}`;

test("friends play to the end by touch with no tables, and then swap colours", async (t) => {
  const user = await open(t, `${bare.url}#play`, PHONE);
  await user.select("Opponent", "A friend here");
  await user.play("a7 a1 d7 d1");
  assert.equal(await user.reads("#seat-white"), "Player 1 1 in hand");
  await user.play("g7xd1");
  assert.equal(await user.reads("#prompt"), "White has won (Player 1). Black has only two pieces left.");
  await user.audit();
  await user.play("g1");
  assert.equal(await user.pieces("black"), "a1");

  assert.match(await user.saves("Save as PGN"), /\[White "Player 1"\][^]*3\. g7xd1\s+1-0/);
  await user.press("Review game");
  assert.equal(await user.reads("#result"), "Result: 1-0 (White won)");
  assert.match(await user.reads("#players"), /Player 2 won 0, drew 0, lost 1/);
  await user.press("Play");
  await user.press("New game");
  assert.equal(await user.reads("#seat-white"), "Player 2 3 in hand");
});

test("repetitions are counted, and the third names its moves", async (t) => {
  const user = await open(t, withFriend({ rules: "trilha", position: "W.B...B...W......W..BB.W w 0 0" }));
  await user.play("a7-d7 g7-g4 d7-a7 g4-g7");
  assert.deepEqual([await user.reads("#clock"), await user.reads("#occurrences")], ["4/50", "2×"]);
  await user.play("a7-d7 g7-g4 d7-a7 g4-g7");
  assert.match(await user.reads("#prompt"), /^Draw\. .* at the start, after 2… g4-g7 and after 4… g4-g7\.$/);
  await user.press("Take back");
  assert.equal(await user.reads("#prompt"), "Black: slide a piece");
});

for (const [rules, position, move, expected] of [
  ["trilha", "W.B...B...W......W..BB.W w 0 0 49", "a7-d7", /^Draw\. The limit of 50 plies/],
  ["trilha", "...WW.BBB...BW.W.W..W... w 0 0", "c3-c4", /^White has won .*Black cannot move/],
  ["twelve", ".WWWBBBWWWBBWBBWBBBWWWBW b 0 1", "a7", /^Draw\. The board is full/],
]) {
  test(`the page says why ${move} ends the game in ${position}`, async (t) => {
    const user = await open(t, withFriend({ rules: `${rules}`, position: `${position}` }));
    await user.play(`${move}`);
    assert.match(await user.reads("#prompt"), new RegExp(expected));
  });
}

test("following the hints wins a won game against the perfect bot", async (t) => {
  const position = "......B..W...B..B..W..W. w 0 0";
  const user = await open(t, `${solved.url}#explore?${new URLSearchParams({ position })}`);
  await user.press("Play from here");
  const perfect = await user.page.getByRole("option", { name: "perfect" }).innerText();
  await user.select("Opponent", perfect);
  for (let turn = 0; turn < 2; turn++) {
    await user.press("Hint");
    assert.ok((await user.page.locator("#board .advice").count()) > 0);
    const [, move] = /^Hint: (\S+) \(win/.exec(await user.reads("#prompt")) ?? assert.fail("no winning hint");
    await user.play(move);
  }
  assert.match(await user.reads("#prompt"), /^White has won \(You\)/);
  assert.equal((await user.history()).length, 3);
});

test("the bot replies, a take-back undoes both moves, and a new game keeps the colour chosen", async (t) => {
  const user = await open(t, `${solved.url}#play`, { colorScheme: "dark" });
  assert.deepEqual(await user.values(), {});
  await user.play("d6");
  const [, reply] = await user.history();
  assert.equal(await user.pieces("black"), reply);
  await user.audit();
  await user.press("Explore");
  await user.press("Play");
  assert.deepEqual(await user.history(), ["d6", reply]);
  await user.press("Take back");
  assert.deepEqual(await user.history(), []);
  await user.select("You play", "Black");
  await user.press("New game");
  assert.equal((await user.history()).length, 1);
  assert.match(await user.reads("#seat-black"), /^You/);
});

test("the keys step back through a game in play, which changes nothing in it", async (t) => {
  const user = await open(t, withFriend({ moves: "a7 a1 d7" }));
  await user.type("Home ArrowRight ArrowRight ArrowLeft");
  await user.play("g1");
  assert.deepEqual([await user.pieces("white"), await user.pieces("black")], ["a7", ""]);
  assert.match(await user.reads("#remark"), /^Go to the end/);
  await user.type("End");
  await user.play("g1");
  assert.deepEqual(await user.history(), ["a7", "a1", "d7", "g1"]);
});

test("a reply that the bot was about to make is dropped by a take-back", async (t) => {
  const user = await open(t, `${solved.url}#play`);
  await user.page.clock.install();
  await user.page.clock.pauseAt(Date.now() + 60_000);
  const answered = user.page.waitForResponse(/api\/bot/);
  await user.point("d6").click({ force: true });
  await answered;
  await user.page.getByRole("button", { name: "Take back" }).dispatchEvent("click");
  await user.page.clock.runFor(5000);
  await user.page.clock.resume();
  await user.settled();
  assert.deepEqual(await user.history(), []);
});
