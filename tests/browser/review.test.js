import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, TWELVE, open, serve, serveSolved } from "./support.js";

const { url } = await serveSolved("--men 3");

const NAME = "<img src=x onerror=alert(1)>";

/** White fails to close a mill, then Black does, and White takes the second chance. */
const MOVES = "1. a7 a1 2. d7 d1 {<script>alert(2)</script>} 3. b6 f6 4. b6-g7xa1 1-0";

const RECORD = `[White "Bia"]\n[Black "${NAME}"]\n\n${MOVES}\n`;

for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  test(`a pasted game is plotted, and each mistake is a jump away, on a ${device}`, async (t) => {
    const user = await open(t, `${url}#review`, options);
    await user.audit();
    await user.paste(RECORD);
    assert.equal(await user.reads("#mistake-count"), "2 mistakes");
    assert.equal(await user.page.locator(".plot .mistake").count(), 2);
    assert.deepEqual(await user.history(), ["a7", "a1", "d7", "d1", "b6?", "f6?", "b6-g7xa1"]);
    assert.match(await user.reads("#prompt"), /^3\. b6 turns a win into a loss.*The best move is g7x/);

    await user.press(/3… f6 win → loss .* decided the game/);
    assert.deepEqual([await user.pieces("white"), await user.pieces("black")], ["a7 b6 d7", "a1 d1"]);
    assert.match(await user.reads("#prompt"), /The best move is g1x/);
    await user.audit();
    await user.page.locator(".plot .mistake").first().click();
    await user.settled();
    assert.equal(await user.pieces("white"), "a7 d7");
    await user.press(/^The deciding mistake: 3…\sf6$/);
    assert.match(await user.reads("#prompt"), /^3… f6 turns a win into a loss/);
    await user.press("To the end (End)");
    assert.match(await user.reads("#prompt"), /^White has won \(Bia\)/);
  });
}

test("a marked move says what was wrong, and its refutation is played on the board", async (t) => {
  const user = await open(t, `${url}#review`);
  await user.paste(RECORD);
  await user.press("b6?");
  assert.match(
    await user.reads("#prompt"),
    /^3\. b6 turns a win into a loss \(a mill .*\)\. The best move is g7x/,
  );
  assert.match(await user.reads("#refutation"), /^Refutation: g1x\w\d wins the game$/);
  await user.press(/^g1x/);
  assert.equal(await user.pieces("black"), "a1 d1 g1");
  await user.type("ArrowRight");
  assert.equal(await user.pieces("black"), "a1 d1 g1");
  assert.equal(await (await open(t, await user.copiesLink())).pieces("black"), "a1 d1 g1");
  await user.press("Back (←)");
  assert.deepEqual([await user.pieces("white"), await user.pieces("black")], ["a7 b6 d7", "a1 d1"]);
  await user.press("Forward (→)");
  assert.equal(await user.pieces("black"), "a1 d1 f6");
});

test("the record's result is shown, also where the board does not tell it", async (t) => {
  const user = await open(t, `${url}#review`);
  await user.paste("1. a7 a1 2. d7 0-1");
  assert.equal(await user.reads("#result"), "Result: 0-1 (Black won)");
});

test("a game is judged by other rules only by choice, which stays in view and in the link", async (t) => {
  const user = await open(t, `${url}#review`, PHONE);
  await user.paste(`[TrilhaRules "men=3 limit=77"]\n${RECORD}`);
  assert.equal(await user.reads("#rules-in-force"), "3 men, limit 77");
  assert.match(await user.reads("#notice"), /The game was played under 3 men, limit 77\. .*--limit 77/);
  assert.match(await user.reads("#mistake-count"), /^(At least|Not judged|No move)/);

  await user.press("Judge by 3 men, limit 50");
  const receiver = await open(t, await user.copiesLink());
  for (const reader of [user, receiver]) {
    assert.match(await reader.reads("#rules-in-force"), /your choice\. 3 men, limit 50$/);
    assert.equal(await reader.reads("#played-under"), "The game was played under 3 men, limit 77.");
    assert.equal(await reader.reads("#mistake-count"), "2 mistakes");
    assert.match(await reader.reads("#seat-white"), /^Bia/);
    await reader.audit();
    await reader.press("Judge by its own rules");
    assert.equal(await reader.reads("#rules-in-force"), "3 men, limit 77");
  }
});

test("a game whose rules trilha lacks is not judged, nor is its link", async (t) => {
  const user = await open(t, `${url}#review`);
  await user.paste(`[Variant "Custom"]\n${RECORD}`);
  for (const reader of [user, await open(t, await user.copiesLink())]) {
    assert.equal(await reader.reads("#mistake-count"), "No move could be judged");
    await reader.press(/^Judge by/);
    assert.match(await reader.reads("#rules-in-force"), /your choice/);
  }
});

test("a move that the rules in force forbid names them, and offers those that allow it", async (t) => {
  const user = await open(t, `${url}#review`, PHONE);
  await user.select("Rules", TWELVE);
  await user.paste("1. a7 a1 2. b6 d1 3. c5 d2");
  assert.equal(await user.reads("#rules-in-force"), TWELVE);
  assert.match(await user.reads("#notice"), /c5, is illegal.*12 men, diagonals/);
  await user.press("Judge by Trilha");
  assert.equal((await user.history()).length, 6);
});

test("the same text is judged once its tables are solved", async (t) => {
  const server = await serve("--men 3");
  const user = await open(t, `${server.url}#review`);
  await user.paste(RECORD);
  server.trilha((await user.reads("#notice code")).replace("trilha ", ""));
  await user.paste(RECORD);
  assert.equal(await user.reads("#mistake-count"), "2 mistakes");
});

test("no move decided a game that was drawn", async (t) => {
  const user = await open(t, `${url}#review`);
  await user.paste("1. a7 a1 2. d7 d1 3. b6 1/2-1/2");
  assert.equal(await user.reads("#mistake-count"), "1 mistake");
  assert.doesNotMatch(await user.reads("#findings"), /decid/);
});

test("the report totals each player's games, and leads to the worst moments", async (t) => {
  const user = await open(t, `${url}#review`);
  await user.paste(`[White "Caio"]\n[Black "Bia"]\n\n1. d6 1/2-1/2\n\n${RECORD}`);
  const bia = user.page.locator("#players details").filter({ hasText: /^Bia/ });
  assert.match(await bia.innerText(), /^Bia won 1, drew 1, lost 0 · accuracy \d+%/);
  await bia.locator("summary").click();
  await user.audit();
  await user.press(/^3\.\sb6 Game 2/);
  assert.equal(await user.pieces("white"), "a7 d7");
  assert.match(await user.reads("#prompt"), /^3\. b6 turns a win/);
});

test("a club's file of 1,000 games is reviewed", async (t) => {
  const user = await open(t, `${url}#review`);
  const game = (/** @type {number} */ round) =>
    `[Event "${"The club's winter championship ".repeat(8)}"]\n[White "Player ${round % 40}"]\n[Black "Bia"]\n\n1. a7 1-0\n`;
  await user.openFile(Buffer.from(Array.from({ length: 1000 }, (_, round) => game(round)).join("\n")));
  await user.page.locator("#which-game").selectOption("999");
  await user.settled();
  assert.match(await user.reads("#seat-white"), /^Player 39/);
  assert.match(await user.reads("#players"), /Bia won 0, drew 0, lost 1000/);

  await user.openFile(Buffer.alloc(5 << 20, "d6 *\n"));
  assert.match(await user.reads("#notice"), /The file is too large.* Split it/);
});

test("names stay text", async (t) => {
  const user = await open(t, `${url}#review`);
  await user.paste(RECORD);
  assert.equal(await user.page.locator("#seat-black b").textContent(), NAME);
  assert.equal(await user.page.locator("main img, main script").count(), 0);
});

test("a game that was played here is reviewed, and the review survives a reload", async (t) => {
  const user = await open(t, `${url}#play?level=0&moves=a7+a1+d7+d1+b6+f6`);
  await user.press("Review game");
  await user.type("ArrowRight");
  await user.page.reload();
  await user.settled();
  assert.equal(await user.reads("#mistake-count"), "2 mistakes");
  assert.equal(await user.pieces("white"), "a7 b6 d7");
  await user.press("Explore from here");
  assert.equal((await user.values()).g1, "W1");
});

test("a UTF-16 file offers each of its games under its own rules, and names a bad one", async (t) => {
  const user = await open(t, `${url}#review`);
  const games = `${RECORD}\n[White "Caio"]\n\n1. d6 d6 *\n\n[Variant "Twelve Men's Morris"]\n\n1. d6 f4 *\n`;
  await user.openFile(Buffer.from(`\ufeff${games}`, "utf16le"));
  assert.match(await user.reads("#unread"), /^Game 2 cannot be read. .*d6 is taken/);
  await user.select("Game to review", "Game 3");
  assert.equal(await user.page.locator("#board .line").count(), 20);
  assert.equal(await user.reads("#mistake-count"), "No move could be judged");
  assert.match(await user.reads("#players"), /White won 0, drew 0, lost 0 · 1 ply not judged/);
  assert.match(await user.reads("#notice code"), /^trilha solve .*--full-board loss/);
  await user.press("Try again");
  assert.deepEqual(await user.history(), ["d6", "f4"]);
  await user.select("Game to review", `Game 1: Bia – ${NAME}`);
  assert.equal(await user.reads("#mistake-count"), "2 mistakes");
});

test("a record that plays on past a draw can be followed to its end", async (t) => {
  const user = await open(t, `${url}#review`);
  await user.paste(`a7 a1 d7 g7 b4 e3 ${"b4-c4 e3-e4 c4-b4 e4-e3 ".repeat(2)} b4-f6`);
  assert.match(await user.reads("#warnings"), /past a draw/);
  await user.press("To the end (End)");
  assert.equal(await user.pieces("white"), "a7 d7 f6");
});

test("a record that cannot be read says why, and stays to be corrected", async (t) => {
  const user = await open(t, `${url}#review`);
  await user.paste("1. d6 d6");
  assert.match(await user.reads("#notice"), /move 1 of Black, d6, is illegal/);
  assert.equal(await user.page.getByRole("textbox").inputValue(), "1. d6 d6");
});
