// A friend on another screen. Each user has a browser of their own.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, open, serve } from "./support.js";

/** @import { TestContext } from "node:test" */

/**
 * @param {TestContext} t
 * @param {string} url
 */
async function meet(t, url) {
  const host = await open(t, `${url}#play`);
  await host.press("Invite a friend on another screen");
  const invitation = await host.page.getByLabel("Invitation link").inputValue();
  await host.audit();
  const guest = await open(t, invitation, PHONE);
  await host.sees("#prompt", "White: place a piece");
  return { host, guest, invitation };
}

test("friends play while a third watches, get values only at the end, and swap colours", async (t) => {
  const { url } = await serve("--men 3");
  const { host, guest, invitation } = await meet(t, url);
  const watcher = await open(t, invitation);
  /** @type {string[]} */
  const asked = [];
  for (const { page } of [host, guest, watcher]) page.on("request", (request) => asked.push(request.url()));

  await guest.play("g7");
  await watcher.play("g7");
  assert.equal(await guest.reads("#remark"), "It is your friend's turn");
  assert.match(await watcher.reads("#prompt"), /^You are watching/);
  for (const [index, move] of ["a7", "a1", "d7", "d1"].entries()) {
    const [mover, other] = index % 2 === 0 ? [host, guest] : [guest, host];
    await mover.play(move);
    await other.sees("#history", move);
  }
  for (const name of ["Hint", "Explore from here", "Review game"]) {
    assert.equal(await host.page.getByRole("button", { name, disabled: false }).count(), 0);
  }
  await guest.audit();

  await host.play("g7xd1");
  await guest.sees("#prompt", "White has won (Your friend)");
  await watcher.sees("#history", "g7xd1");
  assert.deepEqual(
    asked.filter((address) => /\/api\/(?!rooms\/)/.test(address)),
    [],
  );
  assert.ok(await guest.page.getByRole("button", { name: "Review game" }).isEnabled());

  await guest.press("Rematch");
  await host.sees("#room-news", "wants a rematch");
  await host.press("Rematch");
  await guest.sees("#prompt", "White: place a piece");
  assert.match(await host.reads("#seat-black"), /^You /);
  await host.press("Resign");
  await host.press("Yes, resign");
  await guest.sees("#prompt", "White has won (You). Black resigned.");
  await guest.press("Review the previous game");
  assert.equal((await guest.history()).length, 5);
});

test("a reload and a restart of the server lose no move and no seat", async (t) => {
  const server = await serve("--rules lasker");
  const { host, guest } = await meet(t, server.url);
  await host.play("d6");
  await guest.reload();
  await guest.play("f4");
  await host.sees("#history", "f4");

  await server.stop();
  await guest.sees("#notice", "The game is saved");
  await server.startAgain();
  await host.reload();
  await host.play("d6-d5");
  await guest.sees("#history", "d6-d5");
  assert.equal(await guest.page.locator("#notice").isVisible(), false);
  await guest.play("a1");
  await host.sees("#history", "a1");
  assert.deepEqual(await host.history(), ["d6", "f4", "d6-d5", "a1"]);
});

test("a room that is not there says so", async (t) => {
  const { url } = await serve("");
  const user = await open(t, `${url}#room?room=${"0".repeat(32)}`);
  assert.match(await user.reads("#notice"), /no such room/);
  await user.press("Start again");
  assert.equal(await user.reads("#prompt"), "White: place a piece");
});
