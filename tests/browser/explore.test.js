import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, open, serve, serveSolved } from "./support.js";

const { url } = await serveSolved("--men 4");

const at = (/** @type {string} */ position) => `${url}#explore?${new URLSearchParams({ position })}`;

/** White slides g4-g7 to close a mill, against four black pieces of which three are in a mill. */
const MILL_IN_ONE = "WW.B.......W..W...BBB... w 0 0";

/**
 * The server's values for a position's moves, best first, as the board should abbreviate them.
 * @param {string} position
 * @returns {Promise<[string, string][]>}
 */
async function ranked(position) {
  const response = await fetch(`${url}api/query?${new URLSearchParams({ position })}`);
  /** @type {{ moves: { move: string, value: string, dtz: number | null, dtm: number | null }[] }} */
  const { moves } = await response.json();
  return moves.map(({ move, value, dtz, dtm }) => [move, `${value[0].toUpperCase()}${dtm ?? dtz ?? ""}`]);
}

test("every placement shows its value on the board", async (t) => {
  const position = "W....................B.. w 2 2";
  const user = await open(t, at(position));
  const values = await user.values();
  assert.deepEqual(values, Object.fromEntries(await ranked(position)));
  assert.deepEqual([Object.keys(values).length, values.d7, values.g7], [22, "W", "L"]);
  await user.audit();
});

test("every slide shows its value and distance, and a click on that makes it", async (t) => {
  const position = "WW....B.......W.W.B..B.. w 0 0";
  const user = await open(t, at(position));
  const values = await user.values();
  const steps = (await ranked(position)).map(([move, value]) => [move.split("x")[0], value]);
  assert.deepEqual(values, Object.fromEntries(steps.toReversed()));
  assert.deepEqual([values["g4-g7"], values["a7-a4"]], ["W1", "D"]);
  await user.page.locator(".slide[data-from=a7][data-point=a4] .badge").click();
  await user.settled();
  assert.deepEqual(await user.history(), ["a7-a4"]);
});

test("a flying piece shows its flights when it is picked up", async (t) => {
  const user = await open(t, at("......B..W...B..B..W..W. w 0 0"));
  assert.equal(await user.reads("#verdict h2"), "White wins");
  assert.equal((await user.values()).d2, "W3");
  await user.play("d2");
  const values = await user.values();
  assert.equal(values.a1, "W3");
  assert.equal(Object.keys(values).length, 18 + 2);
});

test("a mill offers each allowed removal with its value, and no other", async (t) => {
  const user = await open(t, at(MILL_IN_ONE));
  await user.play("g4-g7");
  assert.equal(await user.reads("#prompt"), "White: mill! Remove a piece");
  assert.equal(await user.page.locator("#board .mill").count(), 2);
  assert.deepEqual(await user.values(), { b6: new Map(await ranked(MILL_IN_ONE)).get("g4-g7xb6") });
  await user.audit();
  await user.play("d2");
  assert.match(await user.reads("#prompt"), /d2 is protected/);
  await user.type("Escape");
  assert.equal(await user.pieces("white"), "a7 c4 d7 g4");
  await user.play("g4-g7xb6");
  assert.equal(await user.pieces("black"), "b2 d2 f2");
  assert.deepEqual(await user.history(), ["g4-g7xb6"]);
});

test("a position that owes a removal starts with it, and it can be taken back", async (t) => {
  const user = await open(t, at("********/********/OO@*@**O w p r 3 1 2 2 1 0 0"));
  assert.deepEqual(Object.keys(await user.values()).sort(), ["d1", "g4"]);
  await user.play("d1");
  assert.equal(await user.pieces("black"), "g4");
  assert.equal(await user.reads("#prompt"), "Black: place a piece");
  await user.press("Back (←)");
  await user.play("g4");
  assert.deepEqual([await user.history(), await user.pieces("black")], [["xg4"], "d1"]);
});

test("a piece can be dragged, and falls back from where it cannot go", async (t) => {
  const user = await open(t, at(MILL_IN_ONE));
  await user.point("g4").dragTo(user.point("a1"), { force: true });
  assert.deepEqual(await user.history(), []);
  await user.point("g4").dragTo(user.point("g1"), { force: true });
  await user.settled();
  assert.deepEqual(await user.history(), ["g4-g1"]);
});

test("a trap names the replies that lose", async (t) => {
  const user = await open(t, at("WW....B.......W.W.B..B.. w 0 0"));
  const trap = user.page.locator("#verdict li button").filter({ hasText: "d3-c3" });
  const named = /48 of \d+ replies lose: (\w\d)-(\w\d), /.exec(await trap.innerText());
  const [, from, to] = named ?? assert.fail("no reply is named");
  await user.play(`d3-c3 ${from}`);
  assert.match((await user.values())[to], /^L/);
});

test("the keyboard alone plays and steps through a game", async (t) => {
  const user = await open(t, url);
  await user.point("a7").focus();
  await user.type("ArrowRight ArrowDown Enter ArrowDown ArrowDown Space");
  assert.deepEqual(await user.history(), ["d6", "d3"]);
  assert.equal(await user.point("d3").getAttribute("aria-label"), "d3, black piece");
  await user.type("Tab ArrowLeft");
  assert.equal(await user.pieces("black"), "");
  await user.type("End");
  assert.equal(await user.pieces("black"), "d3");
});

test("the address shares the rules, the moves and the place in them", async (t) => {
  const sender = await open(t, url);
  await sender.play("d6 f4 d2");
  await sender.press("Back (←)");
  const link = await sender.copiesLink();

  const elsewhere = await serve("--rules twelve");
  const receiver = await open(t, link.replace(url, elsewhere.url));
  assert.deepEqual([await receiver.pieces("white"), await receiver.pieces("black")], ["d6", "f4"]);
  assert.match(await receiver.reads("#seat-white"), /3 in hand/);
  assert.deepEqual(await receiver.history(), ["d6", "f4", "d2"]);
  await receiver.play("a1");
  assert.deepEqual(await receiver.history(), ["d6", "f4", "a1"]);
});

test("a position is set up by touch, and refused until its counts fit", async (t) => {
  const user = await open(t, url, PHONE);
  await user.press("Set up a position");
  await user.play("a4 d2 d1 g7 g7");
  await user.press("Explore");
  assert.match(await user.reads("#notice"), /Black has 0 pieces/);
  await user.audit();
  await user.select("Piece to put", "Black");
  await user.play("c5 f4 d3");
  await user.press("Explore");
  assert.match(await user.reads("#verdict"), /^White wins with best play · 3 plies/);
  await user.audit();
});

test("a pasted FEN brings its clock, which may make a win a draw", async (t) => {
  const user = await open(t, `${url}#setup`);
  await user.page.getByLabel("As text").fill("****@**@/**@*O***/****O*O* w m s 3 0 3 0 0 0 0 0 0 0 0 48 70");
  await user.press("Explore");
  assert.equal(await user.reads("#clock"), "48/50");
  assert.match(await user.reads("#verdict"), /^Draw .*Only the clock makes this a draw/);
});

test("a bad address is explained as text, and no board passes for it", async (t) => {
  const user = await open(t, `${url}#explore?moves=d6+d6`);
  assert.match(await user.reads("#notice"), /Move 1 of Black, d6, is illegal: d6 is taken/);
  assert.equal(await user.page.locator("#board").isVisible(), false);
  await user.press("Start again");
  assert.equal(await user.reads("#prompt"), "White: place a piece");
  const other = await open(t, `${url}#explore?rules=<img src=x>`);
  assert.match(await other.reads("#notice"), /no rules called "<img src=x>"/);
});
