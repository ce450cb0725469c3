// The return ban, a removal for each mill, and safe mills.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, at, open, serve } from "./support.js";

const { url } = await serve("");

const FEDERATION = { rules: "morabaraba", return_ban: "federation" };
const MORABARABA = "Morabaraba: 12 men, diagonals, return ban, endgame limit 10";
const WITHOUT_BAN = "12 men, diagonals, no limit";

/** White can shuttle between d7 and d6, and close a mill each time. */
const SHUTTLE = "WWWW.W........BB.BB.BBB. w 0 0";
const THERE = "d7-d6xg4 e3-e4";
const BANNED = "W.WWWW......B..B..B.BBB. w 0 0 1 ban:d6-d7";

/** White's a7 closes two mills, and all of Black's pieces are in mills. */
const TWO_MILLS = { multiple_removals: "true", position: "W: d7 g7 a4 a1 B: b6 d6 f6 f4 f2 w 4 4" };

/** @param {import("./support.js").User} user */
function removable(user) {
  const marked = user.page.locator("#board-handles [data-action=remove]");
  return marked.evaluateAll((nodes) => nodes.map((node) => node.dataset.point).join(" "));
}

test("a ban is shown, explained and kept", async (t) => {
  const user = await open(t, url + at("play", { ...FEDERATION, level: "0", position: SHUTTLE }), PHONE);
  assert.equal(await user.reads("#rules-in-force"), MORABARABA);
  await user.play(THERE);
  await user.reload();
  assert.equal(await user.page.locator(".ban").getAttribute("data-step"), "d6-d7");
  assert.equal(await user.reads("#rule-notes"), "White may not go straight back from d6 to d7.");
  assert.match(`${await user.point("d6").getAttribute("aria-label")}`, /may not go straight back to d7$/);
  await user.audit();
  await user.play("d6-d7");
  assert.match(await user.reads("#prompt"), /^The piece on d6 has just left d7 to close a mill/);
  await user.play("a7-d7");
  assert.equal((await user.history()).at(-1), "a7-d7");
  assert.deepEqual([await user.page.locator(".ban").count(), await user.reads("#rule-notes")], [0, ""]);
});

test("set-up, links and reviews keep a position's ban", async (t) => {
  const user = await open(t, url + at("explore", { ...FEDERATION, position: BANNED }));
  await user.press("Set up a position");
  assert.equal(await user.page.getByLabel("Banned steps").inputValue(), "d6-d7");
  await user.play("c5");
  await user.page.locator("#setup [type=submit]").click();
  await user.settled();
  await user.play("c5-c4");
  const receiver = await open(t, await user.copiesLink());
  await receiver.press("Review game");
  await receiver.type("Home");
  assert.equal(await receiver.page.locator(".ban").getAttribute("data-step"), "d6-d7");
  assert.equal(await receiver.reads("#rules-in-force"), MORABARABA);
  await receiver.paste(`[Variant "Morabaraba"] [FEN "${SHUTTLE}"] ${THERE} d6-d7xe4 *`);
  assert.match(await receiver.reads("#notice"), /White has just moved d7-d6 to close a mill/);
});

test("two removals are chosen in any legal order, with protection shown afresh", async (t) => {
  const user = await open(t, url + at("play", { ...TWO_MILLS, level: "0" }), PHONE);
  await user.play("a7");
  assert.equal(await user.reads("#prompt"), "White: mills! Remove 2 pieces");
  assert.equal(await removable(user), "b6 d6 f6 f4 f2");
  await user.play("d6");
  await user.reload();
  assert.equal(await user.reads("#prompt"), "White: remove one more piece");
  assert.deepEqual([await user.pieces("black"), await removable(user)], ["b6 f2 f4 f6", "b6"]);
  await user.play("f4");
  assert.match(await user.reads("#prompt"), /^f4 is protected/);
  await user.point("b6").focus();
  await user.type("Enter");
  assert.deepEqual([await user.history(), await user.pieces("black")], [["a7xd6xb6"], "f2 f4 f6"]);
  await user.press("Take back");
  await user.play("a7 f6");
  await user.type("Escape");
  assert.equal(await user.pieces("black"), "b6 d6 f2 f4 f6");
});

test("three removals, and those that a position owes", async (t) => {
  const rules = { rules: "twelve", multiple_removals: "true" };
  const position = "W: d7 g7 a4 a1 b6 c5 B: d1 g4 e3 d3 f4 w 2 2";
  const user = await open(t, url + at("explore", { ...rules, position }));
  await user.play("a7 g4 d1 e3");
  assert.deepEqual(await user.history(), ["a7xg4xd1xe3"]);

  const owing = "W: a7 d7 g7 a4 a1 B: b6 d6 f6 e3 w 4 5 xx";
  await user.page.goto(url + at("explore", { ...TWO_MILLS, position: owing }));
  await user.sees("#prompt", "Remove 2 pieces");
  await user.play("e3 d6 d2");
  await user.reload();
  assert.deepEqual([await user.history(), await user.pieces("black")], [["xe3xd6", "d2"], "b6 d2 f6"]);
});

test("values and hints follow the removals that have been made", async (t) => {
  const solved = await serve("--diagonals --multiple-removals");
  solved.trilha("solve --diagonals --multiple-removals --table 5v4");
  const fields = { position: "W: d7 g7 a4 a1 b6 B: b2 e3 g1 d3 w", step: "b6-a7xg1" };
  const user = await open(t, solved.url + at("explore", fields));
  assert.deepEqual(await user.values(), { d3: "W1", e3: "W1", b2: "W1" });
  await user.page.goto(solved.url + at("play", { ...fields, level: "0" }));
  await user.press("Hint");
  assert.match(await user.reads("#prompt"), /^Hint: remove (d3|e3|b2) /);
});

test("a puzzle and a room take the removals in another order", async (t) => {
  const user = await open(t, url + at("play", { multiple_removals: "true" }));
  const { rules, position } = await (await fetch(`${url}api/game?${new URLSearchParams(TWO_MILLS)}`)).json();
  const solution = ["a7xb6xd6"];
  const puzzle = {
    rule_set: rules,
    position,
    goal: "win",
    solution,
    accepted: [solution],
    difficulty: 1,
    themes: [],
  };
  await user.page.route(/api\/puzzles/, (route) => route.fulfill({ json: { puzzles: [puzzle] } }));
  await user.press("Train");
  await user.play("a7xd6xb6");
  assert.match(await user.reads("#prompt"), /^Solved!/);

  await user.press("Play");
  await user.press("Invite a friend on another screen");
  const guest = await open(t, await user.page.locator("#invitation-link").inputValue());
  for (const [index, move] of "d7 c4 g7 e4 a4 d3 a1 d5 a7xd3xc4".split(" ").entries()) {
    const mover = index % 2 === 0 ? user : guest;
    await mover.sees("#prompt", "place a piece");
    await mover.play(move);
  }
  await guest.sees("#history", "a7xd3xc4");
});

test("safe mills are announced, and options that clash are refused in Portuguese", async (t) => {
  const fields = { safe_mills: "true", level: "0", position: "W: a7 d7 g4 b2 B: a1 d1 g1 w" };
  const user = await open(t, url + at("play", fields));
  assert.match(await user.reads("#rule-notes"), /^All of Black's pieces are safe in mills/);
  await user.play("g4-g7");
  assert.equal(await user.reads("#prompt"), "Black: choose a piece to fly");

  await user.page.locator("#language").selectOption({ index: 1 });
  await user.sees("#rules-in-force", "trilhas intocáveis");
  await user.select("Regras", "Outras regras…");
  await user.page.getByLabel("Proibição de voltar").selectOption("Federação");
  await user.page.locator("#rules-form [type=submit]").click();
  await user.sees("#rules-problem", "Regras com trilhas intocáveis não podem ter também essa proibição");
});

test("what was linked as Morabaraba before the ban opens without it", async (t) => {
  const old = { rules: "morabaraba", position: SHUTTLE, moves: `${THERE} d6-d7xe4` };
  const user = await open(t, url + at("explore", old));
  assert.deepEqual([await user.reads("#rules-in-force"), (await user.history()).length], [WITHOUT_BAN, 3]);
  const review = await open(t, url + at("review", { ...old, played_under: "rules=morabaraba" }));
  assert.deepEqual(
    [await review.reads("#rules-in-force"), (await review.history()).length],
    [WITHOUT_BAN, 3],
  );

  await user.select("Rules", MORABARABA);
  await user.reload();
  assert.equal(await user.reads("#rules-in-force"), MORABARABA);
});
