// A friend on another screen. Each user has a browser of their own.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PHONE, TWELVE, open, serve } from "./support.js";

/** @import { TestContext } from "node:test" */
/** @import { User } from "./support.js" */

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
  assert.match(await watcher.reads("#room-news"), /^This invitation has been used/);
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
  assert.equal(await host.page.locator(".to-move").count(), 0);
  await guest.press("Review the previous game");
  assert.equal((await guest.history()).length, 5);
});

test("a resignation reaches the PGN and the review, and outlasts a rematch and the room", async (t) => {
  const server = await serve("");
  const { host, guest } = await meet(t, server.url);
  await host.play("d6");
  await host.press("Resign");
  await host.press("Yes, resign");
  const pgn = await host.saves("Save as PGN");
  assert.match(pgn, /"You"\]\n\[Black "Your friend"\]\n\[Result "0-1"\][^]*"White resigned"/);
  await host.press("Rematch");
  await guest.sees("#room-news", "wants a rematch");
  await guest.press("Rematch");
  await guest.press("Review the previous game");
  const result = "Result: 0-1 (Black won). White resigned.";
  assert.equal(await guest.reads("#result"), result);
  assert.match(await guest.reads("#seat-black"), /^You /);

  await host.press("My games");
  rmSync(join(server.tables, "rooms"), { recursive: true });
  await host.press(/^Room: You – Your friend .*Black won/);
  assert.equal(await host.reads("#result"), result);
});

test("a guest whose reply is lost gets the seat all the same", async (t) => {
  const { url } = await serve("");
  const host = await open(t, `${url}#play`);
  await host.press("Invite a friend on another screen");
  const onlooker = await open(t, host.page.url());
  assert.match(await onlooker.reads("#room-news"), /only for watching/);

  const guest = await open(t, url);
  await guest.page.route(/\/join/, (route) => route.fetch().then(() => route.abort()));
  await guest.page.goto(await host.page.getByLabel("Invitation link").inputValue());
  await host.sees("#prompt", "White: place a piece");
  await guest.sees("#seat-black", "You");
  await guest.reload();
  assert.equal(await guest.reads("#prompt"), "It is your friend's turn");
});

test("a move is drawn only once it is saved, and is sent when the network is back", async (t) => {
  const { host, guest } = await meet(t, (await serve("")).url);
  /** @type {(user: User, isOffline: boolean) => Promise<void>} */
  const setOffline = (user, isOffline) => user.page.context().setOffline(isOffline);
  for (const [index, move] of ["a7", "a1", "d7", "d1"].entries()) {
    await [host, guest][index % 2].play(move);
    await [guest, host][index % 2].sees("#history", move);
  }
  await setOffline(guest, true);
  await host.play("g7");
  await host.page.route(/\/move/, (route) => route.abort());
  await host.play("a1");
  await host.sees("#notice", "Your move g7xa1 will be sent");
  assert.deepEqual([await host.pieces("white"), await host.pieces("black")], ["a7 d7", "a1 d1"]);
  await host.page.unrouteAll();
  await host.sees("#history", "g7xa1");
  await setOffline(guest, false);
  await guest.sees("#history", "g7xa1");
  assert.equal(await guest.reads("#prompt"), "Black: place a piece");
});

test("a room outlasts the Play tab and other rules, and the friend learns of an absence", async (t) => {
  const server = await serve("");
  const { host, guest } = await meet(t, server.url);
  await host.play("d6");
  await host.press("Play");
  assert.equal(await host.reads("#prompt"), "It is your friend's turn");
  await host.select("Rules", TWELVE);
  // A server that has just started has heard from nobody, which spares the test a wait.
  await server.stop();
  await server.startAgain();
  await guest.sees("#room-news", "does not have the room open");
  await host.press(/^Room: You – Your friend/);
  assert.deepEqual(await host.history(), ["d6"]);
  await guest.page.locator("#room-news").waitFor({ state: "hidden" });
});

test("no request of a room waits, so that many rooms leave a browser its connections", async (t) => {
  const { host } = await meet(t, (await serve("")).url);
  const look = await host.page.waitForRequest(/api\/rooms/);
  assert.equal(new URL(look.url()).search, "");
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
