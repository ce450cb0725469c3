// The page's languages.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { englishProblems } from "../../src/server/page/words/english-problems.js";
import { english } from "../../src/server/page/words/english.js";
import { portugueseProblems } from "../../src/server/page/words/portuguese-problems.js";
import { CAMPOS, REGRAS } from "../../src/server/page/words/portuguese-reading.js";
import { portuguese } from "../../src/server/page/words/portuguese.js";

/** The layers whose problems can reach the page. */
const LAYERS = ["game", "notation", "analysis", "present", "error", "server"];

/** The page's own problem. */
const NOT_IN_RUST = ["record-not-here"];

const rust = LAYERS.flatMap((layer) => {
  const folder = new URL(`../../src/${layer}/`, import.meta.url);
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".rs"),
  );
  return files.map((name) => readFileSync(new URL(name, folder), "utf8"));
}).join("\n");

/**
 * The variants of the enums that start with some text, by their names in JSON. Relies on rustfmt's layout.
 * @param {string} opening a regular expression
 */
function variantsOf(opening) {
  const bodies = [...rust.matchAll(new RegExp(`${opening}[^{]*\\{\\n([^]*?)\\n\\}`, "g"))].map(
    (found) => found[1],
  );
  assert.notEqual(bodies.length, 0, `there is no ${opening}`);
  const variants = [
    ...bodies.join("\n").matchAll(/(untagged\)\]\n)? {4}(?<=^ {4})([A-Z]\w*)(\(| \{[^}]*\})?/gm),
  ];
  return variants
    .filter(([, isUntagged]) => !isUntagged)
    .map(([, , name, fields = ""]) => ({ code: name.replace(/\B[A-Z]/g, "-$&").toLowerCase(), fields }));
}

const problems = variantsOf('serde\\(tag = "code"');
const codes = problems.map(({ code }) => code);

test("every problem and warning has its own code, and words in Portuguese", () => {
  assert.ok(codes.includes("point-taken") && codes.includes("seat-taken"));
  assert.deepEqual(
    codes.filter((code, index) => codes.indexOf(code) !== index),
    [],
  );
  assert.deepEqual(
    codes.filter((code) => !portugueseProblems[code]),
    [],
  );
  const worded = Object.keys({ ...englishProblems, ...portugueseProblems });
  assert.deepEqual(
    worded.filter((code) => !codes.includes(code)),
    NOT_IN_RUST,
  );
});

test("a sentence uses only the arguments that its problem has", () => {
  // A variant with brackets takes its arguments from another type, and warnings all get a line.
  for (const { code, fields } of problems.filter(
    ({ fields }) => fields !== "(" && !fields.includes("flatten"),
  )) {
    const source = `${portugueseProblems[code]} ${englishProblems[code]}`;
    for (const [, name] of source.matchAll(/\bp\.(?!line\b)(\w+)/g)) {
      assert.ok(fields.includes(` ${name}:`), `${code} has no ${name}`);
    }
  }
});

test("every code that is an argument has words", () => {
  const without = (/** @type {string} */ name, /** @type {object} */ words) =>
    variantsOf(`pub enum ${name}\\b`).filter(({ code }) => !(code in words));
  assert.deepEqual(without("Field", CAMPOS), []);
  assert.deepEqual(without("LackedRule", REGRAS), []);
  for (const words of [english, portuguese]) {
    assert.deepEqual(without("MistakeKind", words.kinds), []);
    assert.deepEqual(without("Gain", words.shows), []);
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
