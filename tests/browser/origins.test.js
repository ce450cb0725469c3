// Calls the API from pages that another server, on another loopback port, has served.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";

import { browser, serve } from "./support.js";

/** @import { AddressInfo } from "node:net" */
/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */

/**
 * Someone else's site, open in the browser.
 * @param {TestContext} t
 */
async function otherSite(t) {
  const site = createServer((_, reply) =>
    reply.setHeader("Content-Type", "text/html").end("<h1>A club</h1>"),
  );
  await once(site.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${/** @type {AddressInfo} */ (site.address()).port}`;
  const page = await browser.newPage();
  t.after(async () => {
    await page.close();
    site.close();
  });
  await page.goto(origin);
  return { origin, page };
}

/**
 * What the page's script gets from `fetch`, or null if the browser keeps the reply from it.
 * @param {Page} page
 * @param {string} url
 * @param {{ method?: string, body?: string, headers?: Record<string, string> }} options
 */
function call(page, url, options = {}) {
  return page.evaluate(
    async ({ url, options }) => {
      const reply = await fetch(url, options).catch(() => null);
      return reply && { status: reply.status, text: await reply.text() };
    },
    { url, options },
  );
}

/** Its media type makes the browser ask for permission first. */
const BATCH = {
  method: "POST",
  headers: { "Content-Type": "application/x-ndjson" },
  body: '{"position": "start"}\n'.repeat(1000),
};

test("a page of an allowed origin gets answers, batches and refusals", async (t) => {
  const { origin, page } = await otherSite(t);
  const { url, trilha } = await serve(`--men 3 --allow-origin ${origin}`);
  trilha("solve --men 3");

  const one = await call(page, `${url}api/query?position=start`);
  assert.equal(JSON.parse(one?.text ?? "").moves.length, 24);

  const answered = page.waitForResponse((reply) => reply.request().method() === "POST");
  const many = await call(page, `${url}api/query?value_only=true`, BATCH);
  const lines = many?.text.trimEnd().split("\n") ?? [];
  assert.deepEqual(
    lines.map((line) => JSON.parse(line).value),
    Array(1000).fill("win"),
  );
  assert.equal(await (await answered).headerValue("content-encoding"), "gzip");

  const refused = await call(page, `${url}api/query?position=start&men=9`);
  assert.equal(refused?.status, 404);
  assert.equal(JSON.parse(refused.text).problem.code, "missing-table");
});

test("a page of any other origin gets nothing", async (t) => {
  const allowed = await otherSite(t);
  const { page } = await otherSite(t);
  for (const flags of ["", `--allow-origin ${allowed.origin}`]) {
    const { url } = await serve(flags);
    assert.equal((await fetch(`${url}api/rules`)).status, 200);
    assert.equal(await call(page, `${url}api/rules`), null);
    assert.equal(await call(page, `${url}api/query`, BATCH), null);
    assert.equal(await call(page, `${url}api/analyse`, { method: "POST", body: "d6" }), null);
  }
});
