// Making a move: the removal that a mill earns, clicks that cannot be played, and a slow server.

import assert from "node:assert/strict";
import { test } from "node:test";

import { BEFORE_A_MILL, at, open, serve, serveSolved } from "./support.js";

const { url } = await serveSolved("--men 4");

const GAME = at("play", { level: "1", seed: "1", moves: BEFORE_A_MILL.join(" ") });

test("while a removal is owed, Hint names the piece and Take back undoes the step alone", async (t) => {
  const user = await open(t, url + GAME);
  await user.point("c4").dblclick({ force: true });
  await user.settled();
  assert.equal(await user.reads("#prompt"), "White: mill! Remove a piece");
  await user.press("Hint");
  assert.match(await user.reads("#prompt"), /^Hint: remove (d6|d2|e4) \(/);
  await user.reload();
  assert.equal(await user.pieces("white"), "a7 c3 c4 c5");
  await user.press("Take back");
  assert.equal(await user.pieces("white"), "a7 c3 c5");
  assert.deepEqual(await user.history(), BEFORE_A_MILL);
});

test("a double click does what one click does", async (t) => {
  const user = await open(t, url);
  const twice = async (/** @type {string} */ selector) => {
    await user.page.locator(selector).first().click();
    await user.settled();
    await user.page.locator(selector).first().hover();
    await user.page.mouse.down({ clickCount: 2 });
    await user.page.mouse.up({ clickCount: 2 });
    await user.settled();
  };
  await twice("#verdict li button");
  assert.equal((await user.history()).length, 1);
  await user.press("Play");
  await user.page.locator("#invite").dblclick();
  await user.sees("#prompt", "Send this link");
  await user.press("My games");
  assert.equal(await user.page.locator("#games > li").filter({ hasText: "Room" }).count(), 1);
});

test("the mills that protect pieces stay marked while a removal is owed", async (t) => {
  const user = await open(t, url + at("explore", { position: "WW.B.......W..W...BBB... w 0 0" }));
  await user.play("g4-g7");
  assert.equal(await user.page.locator("#board .mill").count(), 2);
  await user.press("Back (←)");
  assert.equal(await user.pieces("white"), "a7 c4 d7 g4");
});

test("a click that cannot be played says why", async (t) => {
  const user = await open(t, `${url}#play?level=0&moves=d6+f4`);
  /** @param {string} clicks */
  const answerTo = async (clicks) => {
    await user.play(clicks);
    return user.reads("#prompt");
  };
  assert.match(await answerTo("f4"), /^f4 is taken/);
  assert.match(await answerTo("d6"), /^Pieces move only once all are placed/);

  await user.page.goto(url + at("play", { level: "0", position: "WW.B.....W....W...BBB... w 0 0" }));
  await user.sees("#prompt", "slide a piece");
  assert.match(await answerTo("g1"), /^No piece is left to place/);
  assert.match(await answerTo("b6"), /^It is White's turn/);
  assert.match(await answerTo("a7"), /^The piece on a7 is blocked/);
  assert.match(await answerTo("g4 a1"), /^a1 is not next to g4/);
  assert.match(await answerTo("g7 e5"), /^You have closed a mill/);
});

test("Try again after a refused hint asks for the hint", async (t) => {
  const server = await serve("--men 3");
  const user = await open(t, `${server.url}#play?level=0&moves=a7+a1+d7+d1`);
  await user.press("Hint");
  assert.match(await user.reads("#notice"), /^Tables are missing\. To get values here, run: trilha solve/);
  server.trilha("solve --men 3");
  await user.press("Try again");
  assert.match(await user.reads("#prompt"), /^Hint: g7x/);
});

test("a hanging server is pointed out, and no arrow key is dropped meanwhile", async (t) => {
  const user = await open(t, url + at("explore", { moves: BEFORE_A_MILL.join(" ") }));
  let release = () => {};
  const released = new Promise((resolve) => (release = () => resolve(null)));
  await user.page.route(/\/api\//, (route) => released.then(() => route.fallback()));
  await user.page.clock.install();
  for (let press = 0; press < 4; press++) await user.page.keyboard.press("ArrowLeft");
  await user.page.clock.fastForward(2000);
  assert.match(await user.reads("#waiting"), /^(Waiting for the server|The server is taking long)/);
  await user.page.clock.fastForward(10_000);
  assert.match(await user.reads("#waiting"), /^The server is taking long.* Try again$/);
  release();
  await user.settled();
  assert.deepEqual([await user.pieces("white"), await user.pieces("black")], ["a7", "d6"]);
  assert.equal(await user.page.locator("#waiting").isVisible(), false);
});

test("set-up takes the first piece of an ending without complaint", async (t) => {
  const user = await open(t, url);
  await user.press("Set up a position");
  await user.play("a4");
  assert.match(await user.reads("#seat-white"), /0 in hand/);
  assert.equal(await user.page.locator("#notice").isVisible(), false);
});
