// Nothing that a person entered is lost, and what is on the screen is what is asked, saved and judged.

import assert from "node:assert/strict";
import { test } from "node:test";

import { BEFORE_A_MILL, TRILHA, WIN_IN_THREE, at, open, serve, serveSolved } from "./support.js";

const { url } = await serveSolved("--men 4");

test("a file's games outlast other rules and a reload, and one game's rules stay its own", async (t) => {
  const user = await open(t, `${url}#review`);
  await user.openFile(
    Buffer.from(`[Variant "Twelve Men's Morris"]\n\n1. d6 f4 *\n\n[White "Bia"]\n\n1. a7 a1 *\n`),
  );
  assert.equal(await user.page.locator("#board .line").count(), 20);
  const link = user.page.url();
  await user.reload();
  await user.select("Game to review", "Game 2: Bia – ?");
  assert.equal(await user.reads("#rules-in-force"), "4 men, limit 50");
  await user.select("Rules", TRILHA);
  assert.deepEqual([await user.history(), await user.reads("#rules-in-force")], [["a7", "a1"], TRILHA]);

  await user.select("Game to review", "Game 1");
  await user.paste("1. g1 g7");
  assert.deepEqual([await user.history(), await user.reads("#rules-in-force")], [["g1", "g7"], TRILHA]);
  await user.goBack();
  assert.deepEqual(await user.history(), ["d6", "f4"]);

  const withoutTheFile = await open(t, link);
  assert.deepEqual(await withoutTheFile.history(), ["d6", "f4"]);
  assert.equal(await withoutTheFile.page.locator("#board .line").count(), 20);
});

test("a move made while the server is down is there when it is back", async (t) => {
  const server = await serve("");
  const user = await open(t, `${server.url}#play?level=0&moves=d6`);
  await server.stop();
  await user.play("f4");
  assert.match(await user.reads("#notice"), /^The server does not answer\. .* Try again$/);
  assert.equal(await user.page.getByRole("button", { name: "Start again" }).count(), 0);
  await server.startAgain();
  await user.press("Try again");
  assert.deepEqual(await user.history(), ["d6", "f4"]);
});

test("a typo in set-up's text leaves the board and the text as they are", async (t) => {
  const user = await open(t, url + at("setup", { position: WIN_IN_THREE }));
  await user.page.getByLabel("As text").fill(`${WIN_IN_THREE} oops`);
  await user.type("Enter");
  assert.match(await user.reads("#notice"), /^That cannot be used/);
  await user.reload();
  assert.equal(await user.pieces("white"), "a4 d1 d2");
  assert.equal(await user.page.getByLabel("As text").inputValue(), `${WIN_IN_THREE} oops`);
});

test("set-up makes one entry in the history, and takes clicks while a pasted position is being read", async (t) => {
  const user = await open(t, `${url}#explore?moves=d6`);
  await user.press("Set up a position");
  await user.play("a1 g1");
  const release = await user.holdBack(/\/api\/game/);
  await user.page.getByLabel("As text").fill("W: a7 d7 g4 B: b6 c5 a1 w");
  await user.point("d2").click({ force: true });
  await user.page.getByRole("spinbutton", { name: "Plies without a mill" }).fill("7");
  release();
  await user.settled();
  assert.deepEqual([await user.pieces("white"), await user.pieces("black")], ["a7 d2 d7 g4", "a1 b6 c5"]);
  assert.equal(await user.page.getByRole("spinbutton", { name: "Plies without a mill" }).inputValue(), "7");
  await user.goBack();
  assert.deepEqual(await user.history(), ["d6"]);
});

test("a number that is typed and entered at once counts", async (t) => {
  const user = await open(t, url + at("setup", { position: WIN_IN_THREE }));
  await user.page.getByRole("spinbutton", { name: "Plies without a mill" }).fill("48");
  await user.type("Enter");
  assert.equal(await user.reads("#clock"), "48/50");
  assert.equal(await user.reads("#verdict h2"), "Draw");

  await user.press("Set up a position");
  await user.page.getByRole("spinbutton", { name: "Plies without a mill" }).fill("0");
  await user.page.getByLabel("White in hand").fill("1");
  await user.page.getByLabel("Black in hand").fill("1");
  await user.type("Enter");
  assert.equal(await user.reads("#prompt"), "White: place a piece");
  assert.match(await user.reads("#seat-black"), /1 in hand/);
});

test("the whole line is saved and reviewed, wherever the board stands in it", async (t) => {
  const line = [...BEFORE_A_MILL, "g1"];
  const user = await open(t, url + at("explore", { moves: line.join(" "), ply: "3" }));
  assert.match(await user.saves("Save as PGN"), /4\. g1/);
  await user.press("Review game");
  assert.deepEqual((await user.history()).join(" ").replaceAll("?", ""), line.join(" "));
});

test("a finished result stays true, and the menus apply to the next game", async (t) => {
  const user = await open(t, url + at("play", { men: "3", level: "1", moves: "a7 a1 b6 d1 f6 g1xa7" }));
  const result = "Black has won (Bot, level 1). White has only two pieces left.";
  assert.equal(await user.reads("#prompt"), result);
  await user.select("You play", "White");
  await user.select("You play", "Black");
  await user.select("Opponent", "A friend here");
  assert.equal(await user.reads("#prompt"), result);
  await user.press("New game");
  assert.match(await user.reads("#seat-black"), /^Player 1/);
});
