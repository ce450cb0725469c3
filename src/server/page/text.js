// The page's language: the reader's own choice, or else the browser's.

import { english } from "./english.js";
import { portuguese } from "./portuguese.js";

/** @type {Record<string, typeof english | undefined>} */
const LANGUAGES = { en: english, pt: portuguese };

/** The sentences of the current language. */
export let t = english;

/** @param {string} [code] "en" or "pt", to override the browser's language for this visit */
export function chooseLanguage(code) {
  const wanted = code ? [code] : navigator.languages;
  t = wanted.map((tag) => LANGUAGES[tag.slice(0, 2).toLowerCase()]).find(Boolean) ?? english;
  document.documentElement.lang = t.tag;
  /** @type {Record<string, string>} */
  const labels = t.labels;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = labels[element.getAttribute("data-text") ?? ""];
  }
  for (const attribute of ["aria-label", "title", "placeholder"]) {
    for (const element of document.querySelectorAll(`[data-${attribute}]`)) {
      element.setAttribute(attribute, labels[element.getAttribute(`data-${attribute}`) ?? ""]);
    }
  }
}
