import assert from "node:assert/strict";
import { test } from "node:test";

import { english } from "../../src/server/page/words/english.js";
import { portuguese } from "../../src/server/page/words/portuguese.js";
import { PHONE, open, serve } from "./support.js";

/** @import { Catalogue } from "../../src/server/page/server/replies.js" */

test("missing tables give the command, and the values come once it has run", async (t) => {
  const { url, trilha } = await serve("--men 4");
  const user = await open(t, url);
  await user.play("d6");
  assert.deepEqual(await user.values(), {});
  await user.audit();
  const command = await user.reads("#notice code");
  assert.match(command, /^trilha solve .*--men 4/);
  trilha(command.replace("trilha ", ""));
  await user.press("Try again");
  assert.equal(Object.keys(await user.values()).length, 23);
  assert.equal(await user.page.locator("#notice").isVisible(), false);
  assert.equal(await user.page.locator("optgroup[label=Solved]").textContent(), "4 men, limit 50");
});

test("the solved rule sets are offered, and diagonals are drawn where they have them", async (t) => {
  const { url, trilha } = await serve("");
  trilha("solve --men 3 --diagonals");
  const user = await open(t, url);
  assert.equal(await user.page.locator("#board .line").count(), 16);
  await user.press("Switch to solved rules");
  assert.equal(await user.page.locator("#board .line").count(), 20);
  assert.equal(Object.keys(await user.values()).length, 24);
  await user.select("Rules", "Classic: 9 men, no limit");
  assert.match(await user.reads("#notice code"), /--rules classic/);
});

test("a level that lacks its tables says so before a move, and offers one that needs none", async (t) => {
  const { url } = await serve("");
  const user = await open(t, `${url}#play?level=99`);
  assert.match(await user.reads("#notice"), /^Tables are missing\. This level needs them/);
  await user.play("d6");
  assert.equal(await user.reads("#prompt"), "The bot cannot move");
  await user.press("Play level 3");
  assert.equal((await user.history()).length, 2);
  await user.goBack();
  assert.deepEqual(await user.history(), ["d6"]);
  assert.match(await user.reads("#seat-black"), /^Bot, level 6/);
});

test("the arrow key goes through the whole menu of rules", async (t) => {
  const user = await open(t, `${(await serve("")).url}#explore?rules=classic`);
  await user.page.locator("#rules").focus();
  const named = [];
  for (let press = 0; press < 4; press++) {
    await user.type("ArrowDown");
    named.push((await user.reads("#rules-in-force")).split(":")[0]);
  }
  assert.deepEqual(named, ["Lasker", "Morabaraba", "Trilha", "Twelve"]);
});

test("any rules are put together and played, with no tables", async (t) => {
  const { url } = await serve("");
  const user = await open(t, `${url}#play?level=0`, PHONE);
  await user.select("Rules", "Other rules…");
  await user.audit();
  await user.page.getByLabel("Black's men").fill("13");
  await user.page.getByRole("button", { name: "Use these rules" }).tap();
  await user.sees("#rules-problem", "from 3 to 12 men, not 13");
  await user.page.getByLabel("Black's men").fill("7");
  await user.page.getByLabel("A piece in a mill may be taken").check();
  await user.page.getByLabel("Draw after plies").fill("");
  // A second tap so soon would count as half of a double click.
  await user.page.getByLabel("Draw after plies").press("Enter");
  await user.sees("#rules-in-force", "9 men against 7, unprotected mills, no limit");
  await user.reload();
  assert.match(await user.reads("#seat-black"), /7 in hand/);
  await user.play("a7 a1 b6 d1 d7 g1xb6 f6 b2 g7xd1");
  assert.equal(await user.pieces("black"), "a1 b2 g1");
});

test("in Lasker Morris a player places or moves", async (t) => {
  const { url } = await serve("");
  const user = await open(t, `${url}#play?level=0`);
  await user.select("Rules", "Lasker: 10 men, place or move, no limit");
  await user.play("d6 f4");
  assert.equal(await user.reads("#prompt"), "White: place a piece, or move one");
  await user.play("d6-d5 a1");
  assert.deepEqual(await user.history(), ["d6", "f4", "d6-d5", "a1"]);
  assert.match(await user.reads("#seat-white"), /9 in hand/);
});

test("every option, preset and theme of the server has words in both languages", async () => {
  const { url } = await serve("");
  /** @type {Catalogue} */
  const { options, rule_sets, themes } = await (await fetch(`${url}api/rules`)).json();
  const presets = rule_sets.map((set) => set.preset);
  for (const words of [english, portuguese]) {
    assert.deepEqual(
      Object.keys(words.options),
      options.map((option) => option.name),
    );
    assert.deepEqual(Object.keys(words.presets), presets);
    assert.deepEqual(Object.keys(words.themes).sort(), themes.toSorted());
  }
});
