import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, open, serve } from "./support.js";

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
  await user.press("Switch to solved rules (3 men, diagonals, limit 50)");
  assert.equal(await user.page.locator("#board .line").count(), 20);
  assert.equal(Object.keys(await user.values()).length, 24);
  await user.select("Rules", "Classic: 9 men, no limit");
  assert.match(await user.reads("#notice code"), /--rules classic/);
});

test("a bot that lacks tables does not guess, and a friend can take over", async (t) => {
  const { url } = await serve("");
  const user = await open(t, `${url}#play?level=99&side=black`);
  assert.match(await user.reads("#notice"), /Tables are missing/);
  await user.press("Play a friend");
  await user.play("d6 f4");
  assert.deepEqual(await user.history(), ["d6", "f4"]);
});

test("the page says so when the server has stopped", async (t) => {
  const { url, stop } = await serve("");
  const user = await open(t, `${url}#play?level=0`);
  await stop();
  await user.play("d6");
  assert.match(await user.reads("#notice"), /The server does not answer/);
});

test("the language is the browser's, and can be changed", async (t) => {
  const { url, trilha } = await serve("--men 3");
  trilha("solve --men 3");
  const user = await open(t, `${url}#explore?moves=a7+a1+d7+d1`, { ...PHONE, locale: "pt-BR" });
  assert.equal(await user.page.locator("html").getAttribute("lang"), "pt-BR");
  assert.equal(await user.reads("#verdict h2"), "As brancas vencem");
  assert.equal((await user.values()).g7, "V");
  const untranslated = await user.page
    .locator("[data-text]:empty, [aria-label=undefined], [title=undefined]")
    .count();
  assert.equal(untranslated, 0);
  await user.audit();
  await user.select("Idioma", "EN");
  assert.equal(await user.reads("#verdict h2"), "White wins");
  const stranger = await open(t, url, { locale: "de-DE" });
  assert.equal(await stranger.reads("#tab-play"), "Play");
});
