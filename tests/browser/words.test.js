// The page's languages.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { english } from "../../src/server/page/words/english.js";
import { CAMPOS } from "../../src/server/page/words/portuguese-reading.js";
import { portuguese } from "../../src/server/page/words/portuguese.js";
import { serve } from "./support.js";

const { url } = await serve("");

/** @type {Record<"problems" | "fields" | "lacked" | "kinds" | "shows", string[]>} */
const codes = await (await fetch(`${url}api/codes`)).json();

/**
 * @param {object} words
 * @param {string[]} listed
 */
function assertWorded(words, listed) {
  assert.deepEqual(Object.keys(words).sort(), listed.toSorted());
}

test("every problem and warning has its own code, and words in Portuguese", () => {
  // A rule that trilha lacks is the one thing that can be either a problem or a warning.
  const repeated = codes.problems.filter((code, index) => codes.problems.indexOf(code) !== index);
  assert.deepEqual(repeated, ["lacked-rule"]);
  // The page has one problem of its own.
  assertWorded(portuguese.problems, [...new Set(codes.problems), "record-not-here"]);
  // The server's own sentence serves where English has none.
  const unknown = Object.keys(english.problems).filter((code) => !portuguese.problems[code]);
  assert.deepEqual(unknown, []);
});

test("every code that is an argument has words", () => {
  assertWorded(CAMPOS, codes.fields);
  for (const words of [english, portuguese]) {
    assertWorded(words.lacked, codes.lacked);
    assertWorded(words.kinds, codes.kinds);
    assertWorded(words.shows, codes.shows);
  }
});

test("both languages word the same things, and all that the page's markup names", () => {
  /** @type {(words: object) => unknown} */
  const shapeOf = (words) =>
    Object.entries(words).map(([name, value]) => [
      name,
      typeof value === "object" ? shapeOf(value) : typeof value,
    ]);
  assert.deepEqual(shapeOf({ ...portuguese, problems: "" }), shapeOf({ ...english, problems: "" }));

  const markup = readFileSync(new URL("../../src/server/page/index.html", import.meta.url), "utf8");
  const named = [...markup.matchAll(/data-(?:text|aria-label|title|placeholder)="(\w+)"/g)].map(
    ([, name]) => name,
  );
  assert.deepEqual([...new Set(named)].sort(), Object.keys(english.labels).sort());
});
