// The page's language, which is the reader's own choice or else the browser's, and what is worded from parts.

import { html } from "../parts/dom.js";
import { moveNumber } from "../parts/numbering.js";
import { store, stored } from "../state/memory.js";
import { english } from "./english.js";
import { portuguese } from "./portuguese.js";
import { wordProblem } from "./problems.js";

/** @import { Colour, Problem, Rules } from "../server/replies.js" */

/** @type {Record<string, typeof english | undefined>} */
const LANGUAGES = { en: english, pt: portuguese };

/** The sentences of the current language. */
export let t = english;

/** @param {string} tag such as "pt-BR" */
export function chooseLanguage(tag) {
  store("language", tag);
  showLanguage();
}

/** Words the parts of index.html. */
export function showLanguage() {
  const wanted = [stored("language", ""), ...navigator.languages];
  t = wanted.map((tag) => LANGUAGES[tag.slice(0, 2).toLowerCase()]).find(Boolean) ?? english;
  document.documentElement.lang = t.tag;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = labelOf(element.getAttribute("data-text"));
  }
  for (const attribute of ["aria-label", "title", "placeholder"]) {
    for (const element of document.querySelectorAll(`[data-${attribute}]`)) {
      element.setAttribute(attribute, labelOf(element.getAttribute(`data-${attribute}`)));
    }
  }
}

/** @param {string | null | undefined} name as index.html gives it */
export function labelOf(name) {
  /** @type {Record<string, string>} */
  const labels = t.labels;
  return labels[name ?? ""];
}

/** @param {Rules} rules */
export function rulesInWords(rules) {
  const traits = Object.entries(t.options).map(([name, option]) => option?.words(rules[name], rules));
  const preset = rules.preset && (t.presets[rules.preset] ?? rules.preset);
  return (preset ? `${preset}: ` : "") + traits.filter(Boolean).join(", ");
}

/** @param {Record<string, string>} options as a problem gives them: text, by the names of their flags */
function optionsInWords(options) {
  /** @type {Record<string, boolean | null>} */
  const meanings = { true: true, false: false, none: null };
  const fields = Object.entries(options).map(([name, text]) => [
    name.replaceAll("-", "_"),
    text in meanings ? meanings[text] : text,
  ]);
  const [white, black = white] = options.men.split(",");
  return rulesInWords({ ...Object.fromEntries(fields), men_of: { white, black } });
}

/**
 * A problem in the current language. One that the language leaves out is given in the server's English.
 * @param {Problem | undefined} problem
 * @param {string} inEnglish
 * @param {Colour} first who made the first move of the game that it is about
 */
export function problemInWords(problem, inEnglish, first = "white") {
  const moveAt = (/** @type {number} */ ply) => moveNumber(ply - 1, first);
  const sentence = problem && wordProblem(problem, t.problems, { moveAt, rules: optionsInWords });
  return sentence ? asSentence(sentence) : html("span", { lang: "en" }, asSentence(inEnglish));
}

/**
 * Adds the capital and the full stop, and turns a terminal's quotes into print's. A point, such as d6,
 * keeps its small letter.
 * @param {string} words
 */
function asSentence(words) {
  const quoted = words.replace(/`(.*?)`/g, "“$1”");
  return quoted.replace(/^[a-z](?![a-z]?\d)/, (letter) => letter.toUpperCase()).replace(/[^.?]$/, "$&.");
}
