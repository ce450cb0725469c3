// What the page of 1.1.0 stored opens whole. That page wrote the fixture, in one browser with two tabs.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { open, serve } from "./support.js";

/** @import { TestContext } from "node:test" */
/** @import { User } from "./support.js" */

/**
 * @typedef {object} Fixture
 * @property {Record<string, string>} localStorage
 * @property {Record<string, { text?: string, base64?: string }>} records as IndexedDB held them
 * @property {{ address: string, sessionStorage: Record<string, string> }[]} tabs
 * @property {Record<string, string>} rooms the server's files
 * @property {Record<string, { address: string, moves: string, white: string }>} addresses from the address
 *   bar and from Copy link, with the moves and White's pieces that each showed
 */

/** @type {Fixture} */
const FIXTURE = JSON.parse(readFileSync(new URL("../fixtures/page.json", import.meta.url), "utf8"));

const server = await serve("");
// What 1.1.0 called Morabaraba, for the puzzle that was solved.
server.trilha("solve --rules twelve --limit none --men 4");
mkdirSync(join(server.tables, "rooms"), { recursive: true });
for (const [name, text] of Object.entries(FIXTURE.rooms))
  writeFileSync(join(server.tables, "rooms", name), text);

/** @param {Fixture} fixture is written by the browser, into the storage that its tabs share */
async function restoreShared(fixture) {
  Object.assign(localStorage, fixture.localStorage);
  const opening = indexedDB.open("trilha");
  opening.onupgradeneeded = () => opening.result.createObjectStore("records");
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const writing = opening.result.transaction("records", "readwrite");
  for (const [key, { text, base64 = "" }] of Object.entries(fixture.records)) {
    const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    writing.objectStore("records").put(text ?? bytes.buffer, key);
  }
  await new Promise((resolve) => (writing.oncomplete = resolve));
}

/**
 * The two tabs as 1.1.0 left them, each then reloaded.
 * @param {TestContext} t
 * @param {string} url
 */
async function upgraded(t, url = server.url) {
  const first = await open(t, url);
  const tabs = [first, await first.openTab(url)];
  await first.page.evaluate(restoreShared, FIXTURE);
  for (const [index, tab] of tabs.entries()) {
    await tab.page.evaluate((left) => {
      Object.assign(sessionStorage, left.sessionStorage);
      history.replaceState(null, "", left.address);
    }, FIXTURE.tabs[index]);
    await tab.reload();
  }
  return tabs;
}

/** @param {User} user */
async function listInEnglish(user) {
  await user.select("Idioma", "EN");
  await user.press("My games");
  const entries = await user.page.locator("#games > li > .opener").allTextContents();
  const date = / \w+ \d+, \d{4}, \d+:\d+\s[AP]M/;
  return entries.map((entry) => entry.replace(date, "")).sort();
}

test("every game, line, draft, record and room is listed once, as what it is", async (t) => {
  const [user, second] = await upgraded(t);
  assert.equal(await user.page.locator("#record-text").inputValue(), "1. d6 f4 2. d2");
  assert.deepEqual(await second.history(), ["g7", "e4"]);
  await user.reload();
  assert.deepEqual(await listInEnglish(user), [
    "Line: d6 f4 d6-d5 · 3 plies · Lasker: 10 men, place or move, no limit",
    "Player 1 – Player 2 · 2 plies · not finished · Twelve: 12 men, diagonals, limit 50",
    "Player 1 – Player 2 · 3 plies · not finished · 12 men, diagonals, no limit",
    "Player 1 – Player 2 · 6 plies · Black won · 3 men, limit 50",
    "Position: WW...................... w 0 0 · 4 men, limit 50",
    "Record",
    "Record: 1. g1 g7",
    "Record: Ana – Bia",
    "Record: d7-d6xg4 e3-e4 d6-d7xe4 · 3 plies · 12 men, diagonals, no limit",
    "Room: Your friend – You · 1 ply · not finished · 5 men, limit 50",
    "Room: Your friend – You · 2 plies · not finished · 12 men, diagonals, no limit",
    "You – Bot, level 1 · 2 plies · not finished · 4 men, limit 50",
  ]);

  await user.press(/^Record \w/);
  assert.match(await user.reads("#which-game"), /^Game 1: João – Bia Game 2: Caio – Ana$/);
  assert.equal(await user.reads("#rules-in-force"), "4 men, limit 50");
  await user.press("My games");
  await user.press(/^Room: .*5 men/);
  assert.equal(await user.reads("#prompt"), "Black: place a piece");
});

test("every address shows what it showed, and the puzzles stay solved", async (t) => {
  const [user] = await upgraded(t);
  for (const [name, { address, moves, white }] of Object.entries(FIXTURE.addresses)) {
    await user.follow(address);
    const shown = await user.page.locator("#history [aria-current]:visible").allTextContents();
    assert.deepEqual([name, shown.join(" "), await user.pieces("white")], [name, moves, white]);
  }
  // The last address is that of a puzzle.
  assert.match(await user.reads("#prompt"), /^Resolvido!/);
  assert.deepEqual(await user.score(1), ["4", "3", "2"]);
});

test("a room that has expired is not listed", async (t) => {
  const [user] = await upgraded(t, (await serve("")).url);
  const entries = await listInEnglish(user);
  assert.deepEqual([entries.length, entries.filter((entry) => entry.startsWith("Room"))], [10, []]);
});
