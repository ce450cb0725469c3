// No game is lost by finding one's way about the page. walk.test.js does the same at random.

import assert from "node:assert/strict";
import { test } from "node:test";

import { BEFORE_A_MILL, PHONE, TWELVE, TRILHA, at, open, serve } from "./support.js";

const { url } = await serve("");

const LASKER = "Lasker: 10 men, place or move, no limit";
const WITH_A_FRIEND = `${url}#play?level=0`;

/** @param {string} moves */
const list = (moves) => moves.split(" ");

test("Back after a take-back shows the line that was left, and Play returns to the latest", async (t) => {
  const user = await open(t, WITH_A_FRIEND);
  await user.play("a7 a1 d6 d2");
  await user.press("Take back");
  await user.play("f4 b4 c3");
  await user.goBack();
  assert.deepEqual(await user.history(), list("a7 a1 d6 d2"));
  await user.press("Explore");
  await user.press("Play");
  assert.deepEqual(await user.history(), list("a7 a1 d6 f4 b4 c3"));

  await user.press("My games");
  await user.page.getByText("1 other line").click();
  await user.audit();
  await user.press("a7 a1 d6 d2");
  assert.deepEqual(await user.history(), list("a7 a1 d6 d2"));
});

test("an old address of a game shows it as it is now", async (t) => {
  const user = await open(t, WITH_A_FRIEND);
  await user.play("a7 a1");
  await user.press("Explore from here");
  await user.press("Play");
  await user.play("d6 d2");
  await user.goBack();
  await user.goBack();
  assert.deepEqual(await user.history(), list("a7 a1 d6 d2"));
});

test("a tab keeps the rules, and a game under others waits beside the empty board", async (t) => {
  const user = await open(t, url + at("play", { level: "0", moves: BEFORE_A_MILL.join(" ") }));
  await user.press("Explore");
  await user.select("Rules", TWELVE);
  await user.reload();
  await user.press("Play");
  assert.deepEqual([await user.history(), await user.reads("#rules-in-force")], [[], TWELVE]);
  await user.press(/^Player 1 – Player 2 .*6 plies · not finished · Trilha/);
  assert.deepEqual([await user.history(), await user.reads("#rules-in-force")], [BEFORE_A_MILL, TRILHA]);

  await user.select("Rules", TWELVE);
  await user.select("Rules", TRILHA);
  assert.deepEqual(await user.history(), BEFORE_A_MILL);
  await user.press("New game");
  assert.deepEqual(await user.history(), []);
  await user.goBack();
  assert.deepEqual(await user.history(), BEFORE_A_MILL);
});

test("an explored line goes along to other rules, and on to where it led under them", async (t) => {
  const user = await open(t, url);
  await user.play("d6 f4");
  await user.select("Rules", LASKER);
  await user.play("d6-d5 a1 b2");
  await user.select("Rules", TRILHA);
  assert.deepEqual(await user.history(), list("d6 f4"));
  await user.select("Rules", LASKER);
  assert.deepEqual(await user.history(), list("d6 f4 d6-d5 a1 b2"));

  await user.press("To the start (Home)");
  await user.play("g4");
  await user.goBack();
  assert.deepEqual(await user.history(), list("d6 f4 d6-d5 a1 b2"));
});

test("a second tab follows a game, and leaves it whole", async (t) => {
  const user = await open(t, WITH_A_FRIEND);
  await user.play("a7 a1");
  const second = await user.openTab(user.page.url());
  await user.play("d6");
  await second.sees("#history", "d6");
  await user.page.close();
  await second.press("Explore");
  await second.play("g1");

  const third = await second.openTab(`${url}#play`);
  await third.press(/^Player 1 – Player 2/);
  assert.deepEqual(await third.history(), list("a7 a1 d6"));
});

test("Play from here starts another game at the same level", async (t) => {
  const user = await open(t, `${url}#play?level=1&moves=a7+a1`);
  await user.press("Explore from here");
  await user.press("To the start (Home)");
  await user.press("Play from here");
  assert.match(await user.reads("#seat-black"), /^Bot, level 1/);
  await user.press(/^You – Bot, level 1/);
  assert.deepEqual(await user.history(), list("a7 a1"));
});

test("My games lists games, lines and records, and saves and deletes them", async (t) => {
  const user = await open(
    t,
    url + at("play", { men: "3", level: "1", moves: "a7 a1 b6 d1 f6 g1xa7" }),
    PHONE,
  );
  await user.press("Explore");
  await user.play("d6");
  await user.press("Review");
  const record = '[White "<b>Ana"]\n[Black "Bia"]\n\n1. d6 *';
  await user.paste(record);
  await user.paste(record);
  await user.press("My games");
  await user.audit();
  const titles = () => user.page.locator("#games .opener b").allTextContents();
  assert.deepEqual(await titles(), ["Record: <b>Ana – Bia", "Line: d6", "You – Bot, level 1"]);
  assert.match(await user.reads("#games li:last-child"), /6 plies · Black won · 3 men, limit 50/);
  assert.equal(await user.saves("Save as a file"), record);
  const pgn = await user.saves("Save as PGN");
  assert.match(pgn, /\[Date "\d{4}\.\d\d\.\d\d"\][^]*"You"\]\n\[Black "Bot, level 1"\]\n\[Result "0-1"\]/);

  await user.press("Delete");
  await user.press("Cancel");
  assert.equal((await titles()).length, 3);
  await user.press("Delete");
  await user.press("Yes, delete");
  await user.reload();
  assert.deepEqual(await titles(), ["Record: <b>Ana – Bia", "Line: d6"]);
});

test("a full storage is pointed out and drops nothing, and deleting makes room", async (t) => {
  const user = await open(t, `${WITH_A_FRIEND}&moves=g1+g7+b2+b6`);
  await user.press("New game");
  await user.page.evaluate(() => {
    let filler = "";
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {
        // It does not fit, and half as much may.
      }
    }
  });
  await user.play("d6");
  assert.match(await user.reads("#storage-full"), /storage is full/);
  await user.press("My games");
  assert.equal(await user.page.locator("#games > li").count(), 2);
  await user.press("Delete");
  await user.press("Yes, delete");
  assert.equal(await user.page.locator("#storage-full").isVisible(), false);
  await user.reload();
  await user.press(/1 ply/);
  assert.deepEqual(await user.history(), ["d6"]);
});
