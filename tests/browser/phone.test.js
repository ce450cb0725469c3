// Touch, and small screens.

import assert from "node:assert/strict";
import { test } from "node:test";

import { BEFORE_A_MILL, PHONE, at, open, phone, serveSolved } from "./support.js";

/** @import { User } from "./support.js" */

const { url } = await serveSolved("--men 4");

const MISTAKES = "a7 a1 d7 d1 b6 f6 b6-c5 f6-e5";

/**
 * @param {User} user
 * @param {string[]} selectors
 */
async function assertInView({ page }, selectors) {
  for (const selector of selectors) {
    const share = await page.locator(selector).evaluate(
      (element) =>
        new Promise((resolve) => {
          new IntersectionObserver(([seen]) => resolve(seen.intersectionRatio)).observe(element);
        }),
    );
    assert.ok(share > 0.99, `only ${share} of ${selector} is in view at ${page.url()}`);
  }
}

/**
 * Fails if a control is too small for a finger, or has a word that is broken or cut off.
 * @param {User} user
 */
async function assertTargetsFit({ page }) {
  const faults = await page
    .locator("button, select, input, summary, #board-handles rect")
    .evaluateAll((targets) => {
      const hasBrokenWord = (/** @type {Element} */ target) =>
        [...target.childNodes].some((node) =>
          [...(node instanceof Text ? node.data : "").matchAll(/\p{L}+/gu)].some((word) => {
            const range = new Range();
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            return range.getClientRects().length > 1;
          }),
        );
      const isFaulty = (/** @type {Element} */ target) => {
        const { width, height } = target.getBoundingClientRect();
        const isCut = target.matches("button") && target.scrollWidth > target.clientWidth;
        return Math.min(width, height) < 43.9 || isCut || hasBrokenWord(target);
      };
      const faulty = targets.filter((target) => target.checkVisibility() && isFaulty(target));
      return faulty.map((target) => target.id || target.textContent || target.tagName);
    });
  assert.deepEqual(faults, [], page.url());
}

test("a finger drags a piece, and the page stays still", async (t) => {
  const user = await open(t, url + at("explore", { position: "WW.B.......W..W...BBB... w 0 0" }), PHONE);
  const session = await user.page.context().newCDPSession(user.page);
  const centreOf = async (/** @type {string} */ name) => {
    const { x, y, width, height } = (await user.point(name).boundingBox()) ?? assert.fail(name);
    return { x: x + width / 2, y: y + height / 2 };
  };
  const from = await centreOf("g4");
  const to = await centreOf("g1");
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  for (const share of [0.2, 0.4, 0.6, 0.8, 1]) {
    const finger = { x: from.x, y: from.y + share * (to.y - from.y) };
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [finger] });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await user.sees("#history", "g4-g1");
  assert.deepEqual(await centreOf("g1"), to);
});

test("the steps stay under the finger, the counters in view, and large text on the screen", async (t) => {
  const user = await open(t, url + at("review", { men: "3", moves: MISTAKES, ply: "0" }), phone(390, 720));
  const forward = user.page.locator("#forward");
  const spot = await forward.boundingBox();
  for (let ply = 0; ply < 7; ply++) {
    await user.press("Forward (→)");
    assert.deepEqual(await forward.boundingBox(), spot);
  }

  await user.follow(at("play", { moves: BEFORE_A_MILL.join(" ") }));
  await assertInView(user, ["#clock", "#occurrences"]);
  const buttons = await user.page.locator("#hint").boundingBox();
  await user.press("Hint");
  assert.deepEqual(await user.page.locator("#hint").boundingBox(), buttons);

  await user.select("Language", "PT");
  await user.page.evaluate(() => (document.documentElement.style.fontSize = "150%"));
  await assertInView(user, ["#language", "#rules-in-force", "#white-count", "#black-count"]);
});

for (const [width, height, locale] of /** @type {const} */ ([
  [375, 553, "en"],
  [320, 568, "pt-BR"],
  [667, 331, "pt-BR"],
])) {
  test(`at ${width}x${height} the board, the prompt and any notice are in view, and targets fit`, async (t) => {
    const user = await open(t, url, { ...phone(width, height), locale });
    const finished = at("play", { men: "3", moves: "a7 a1 b6 d1 f6 g1xa7" });
    const playing = at("play", { moves: BEFORE_A_MILL.join(" ") });
    for (const hash of [playing, finished, "#setup", "#train?seed=1"]) {
      await user.follow(hash);
      await assertInView(user, ["#rules-in-force", "#board", "#prompt"]);
      await assertTargetsFit(user);
    }

    await user.follow("#explore?rules=twelve&moves=d6");
    await assertInView(user, ["#board", "#prompt", "#notice"]);
    await assertTargetsFit(user);

    await user.follow(at("review", { men: "3", moves: MISTAKES }));
    await user.page.locator("#mistakes button").last().tap();
    await user.settled();
    await assertInView(user, ["#board", "#prompt"]);
    await assertTargetsFit(user);
  });
}
