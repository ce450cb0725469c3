// Seeded random walks over the page's controls, Back, Forward, reloads and two tabs.
// Whatever moves a tab has once shown as a game or a line must stay among the games.

import assert from "node:assert/strict";
import { test } from "node:test";

import { open, serveSolved } from "./support.js";

/** @import { User } from "./support.js" */

/** @typedef {<T>(choices: T[]) => T} Pick */

const { url } = await serveSolved("--men 4");

/** For a longer hunt, give other seeds in TRILHA_WALKS. */
const SEEDS = (process.env.TRILHA_WALKS ?? "1 2 3").split(" ").map(Number);
const STEPS = 60;

/** These leave the page, or are meant to lose a game. */
const LEFT_ALONE = /^(Delete|Save|Copy|Open a file)/;

/**
 * @param {number} seed
 * @returns {Pick}
 */
function picker(seed) {
  let state = seed;
  return (choices) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((state / 2 ** 32) * choices.length)];
  };
}

/**
 * Each gives what it did, for the message of a failure.
 * @type {Record<string, (user: User, pick: Pick) => Promise<unknown>>}
 */
const ACTIONS = {
  async move(user, pick) {
    const { page } = user;
    const points = (/** @type {string} */ actions) =>
      page.locator(`#board-handles > :is(${actions}):visible`).all();
    const targets = await points("[data-action=land], [data-action=remove]");
    const point = pick(
      targets.length > 0 ? targets : await points("[data-action=place], [data-action=lift]"),
    );
    // A screen that takes no move is left, or a walk would idle there.
    if (!point) return ACTIONS.tab(user, pick);
    const name = await point.getAttribute("data-point");
    await point.dispatchEvent("click");
    return name;
  },
  async press({ page }, pick) {
    const buttons = await page
      .locator("main button:visible:not([aria-disabled=true], .list *, .history *)")
      .all();
    const button = pick(buttons);
    const name = (await button?.textContent())?.trim() || (await button?.getAttribute("id"));
    if (!name || LEFT_ALONE.test(name)) return null;
    await button.dispatchEvent("click");
    return name;
  },
  /** After this, a move leaves one line for another. */
  async undo({ page }) {
    const button = page.locator("#take-back:visible, #back:visible").last();
    if ((await button.count()) > 0) await button.dispatchEvent("click");
  },
  async tab({ page }, pick) {
    const tab = pick(["play", "play", "play", "explore", "explore", "review", "games", "train"]);
    await page.locator(`#tab-${tab}`).dispatchEvent("click");
    return tab;
  },
  async menu({ page }, pick) {
    const [id, value] = pick([
      ["rules", "rules=trilha&men=4"],
      ["rules", "rules=trilha&men=4"],
      ["rules", "rules=lasker"],
      ["opponent", pick(["0", "1"])],
      ["side", pick(["white", "black"])],
    ]);
    if (await page.locator(`#${id}`).isVisible()) await page.locator(`#${id}`).selectOption(value);
    return `${id} ${value}`;
  },
  back: (user) => user.travel(-1),
  forward: (user) => user.travel(1),
  reload: (user) => user.reload(),
};

const OFTEN =
  "move move move move move move undo undo undo press press press tab tab menu back back forward reload".split(
    " ",
  );

/**
 * The game or line on a tab's screen, if a person has had a part in it.
 * @param {User} user
 */
async function lineShown(user) {
  const [mode] = new URL(user.page.url()).hash.slice(1).split("?");
  if (!(await user.page.locator("#history").isVisible())) return undefined;
  const moves = await user.history();
  const given = Number(new URLSearchParams(user.page.url().split("?")[1]).get("given"));
  // The first move of a game may be the bot's.
  const isWork = mode === "explore" || (mode === "play" && moves.length > given + 1);
  return isWork ? `${mode}: ${moves.join(" ")} ` : undefined;
}

/**
 * @param {Set<string>} seen
 * @param {string[]} kept
 */
function lost(seen, kept) {
  return [...seen].filter((line) => !kept.some((whole) => whole.startsWith(line)));
}

/** @param {User} user */
function linesInStorage({ page }) {
  return page.evaluate(() => {
    const entries = Object.entries(localStorage).filter(([key]) => key.startsWith("trilha:game:"));
    /** @type {{ mode: string, lines: string[] }[]} */
    const games = entries.map(([, text]) => JSON.parse(text));
    return games.flatMap(({ mode, lines }) => lines.map((line) => `${mode}: ${line} `));
  });
}

/**
 * Opens every line that My games lists.
 * @param {User} user
 */
async function linesThatOpen(user) {
  const lines = [];
  await user.press("My games");
  const ids = await user.page
    .locator("#games > li")
    .evaluateAll((rows) => rows.map((row) => row.dataset.game));
  for (const id of ids) {
    const openers = user.page.locator(`[data-game="${id}"] .opener`);
    // The bot may move in a line that is opened, which makes it the first and leaves the later ones in place.
    for (let index = 0; index < (await openers.count()); index++) {
      await openers.nth(index).dispatchEvent("click");
      await user.settled();
      lines.push((await lineShown(user)) ?? "");
      await user.press("My games");
    }
  }
  return lines;
}

for (const seed of SEEDS) {
  test(`random walk ${seed} loses no move`, async (t) => {
    const pick = picker(seed);
    const first = await open(t, `${url}#play?level=${seed % 2}&seed=${seed}`);
    const tabs = [first, first, await first.openTab(`${url}#explore`)];
    /** @type {Set<string>} */
    const seen = new Set();
    const done = [];
    let user = first;
    for (let step = 0; step < STEPS; step++) {
      if (step % 5 === 4) user = pick(tabs);
      const action = pick(OFTEN);
      done.push(`tab ${tabs.indexOf(user)}: ${action} ${(await ACTIONS[action](user, pick)) ?? ""}`);
      await user.settled();
      const line = await lineShown(user);
      if (line?.match(/\d/)) seen.add(line);
      assert.deepEqual(lost(seen, await linesInStorage(user)), [], done.join("\n"));
    }
    assert.ok(seen.size > 5, `the walk showed only ${seen.size} lines, which tests too little`);
    const visitor = await first.openTab(url);
    for (const tab of new Set(tabs)) await tab.page.close();
    assert.deepEqual(lost(seen, await linesThatOpen(visitor)), [], done.join("\n"));
  });
}
