// The static page that plays against a strategy file, from a plain file server.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import test from "node:test";

import { Position, Strategy } from "../../bindings/js/strategy.js";
import { PHONE, open } from "./support.js";

/** @import { AddressInfo } from "node:net" */

const ROOT = new URL("../../", import.meta.url);
const FOUR_MEN = readFileSync(new URL("tests/fixtures/four-men.strategy", ROOT));

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * Serves the repository's files, with these bytes as the strategy, and gives the page's address.
 * @param {test.TestContext} context
 * @param {Uint8Array | null} strategy
 */
async function publish(context, strategy) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const isStrategy = pathname === "/bindings/js/perfect.strategy";
    const body = isStrategy ? strategy : await readFile(new URL(`.${pathname}`, ROOT)).catch(() => null);
    response.writeHead(body ? 200 : 404, {
      "content-type": TYPES[extname(pathname)] ?? "application/octet-stream",
    });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}/bindings/js/index.html`;
}

test("a person places, slides, flies, removes and loses by mouse, and then starts again", async (context) => {
  const user = await open(context, await publish(context, FOUR_MEN));
  assert.equal(await user.reads("#hands"), "White: 4 in hand Black: 4 in hand");
  await user.play("c3");
  assert.equal(await user.reads("#status"), "Black played f4. White: place a piece");
  // A taken point, and later a slide that goes too far, change nothing.
  await user.play("f4 d6 e3 c4 d6-a1 d6-f6 c4-b4 e3-c5 f6-c4");
  assert.equal(await user.reads("#status"), "White: mill! Remove a piece");
  await user.audit();
  await user.play("b4 c4-a7 a7-e3 e3-d5");
  assert.equal(await user.reads("#status"), "Black has won.");
  assert.deepEqual([await user.pieces("white"), await user.pieces("black")], ["c3 d5", "d1 d2 d3"]);

  await user.press("New game");
  assert.equal(await user.pieces("black"), "");
});

test("a person plays Black by touch, until a position occurs for the third time", async (context) => {
  const user = await open(context, await publish(context, FOUR_MEN), PHONE);
  await user.select("You play", "Black");
  assert.equal(await user.pieces("white"), "b4");
  await user.audit();
  await user.play("b6 a1 c3 f2 c3-d3 d3-c3 c3-d3 d3-c3");
  assert.equal(await user.reads("#status"), "Draw.");
});

test("a damaged file is named, and no game begins", async (context) => {
  const user = await open(context, await publish(context, FOUR_MEN.subarray(0, 1000)));
  await user.play("d6");
  assert.match(await user.reads("#status"), /^perfect\.strategy: the strategy file is damaged/);
  assert.equal(await user.pieces("white"), "");
});

test("without a file, the page gives the command that makes it", async (context) => {
  const user = await open(context, await publish(context, null));
  assert.match(await user.reads("#status"), /^perfect\.strategy: .* run: trilha export/);
});

test("the reader takes no text for a move that it is not, and no game for the one before", () => {
  const strategy = new Strategy(FOUR_MEN);
  for (const text of ["", "h9", "h9-d6", "d6xh9", "d6 ", "d6-"]) {
    assert.throws(() => strategy.move([text]), { code: "illegal-ply" }, text);
  }
  const game = ["B4", "c5"];
  assert.equal(strategy.move(game), "d2");
  game[0] = "a7";
  assert.throws(() => strategy.move(game), { code: "left-strategy" });
  assert.equal(strategy.move([]), "b4");
  assert.equal(Position.start(strategy.rules).play("b4").moves().length, 23);
});
