// Says why there is no answer, and what to do about it.

import { forgetAnswers } from "../server/api.js";
import { refresh } from "../state/place.js";
import { problemInWords, rulesInWords, t } from "../words/text.js";
import { button, fill, find, html } from "./dom.js";
import { catalogue, chooseRules } from "./rules-menu.js";

/** @import { Refusal } from "../server/requests.js" */
/** @import { Child } from "./dom.js" */

const notice = find("notice");

/** What the notice said before it was last cleared. */
let lastSaid = "";

export function clearNotice() {
  lastSaid = notice.hidden ? "" : (notice.textContent ?? "");
  notice.hidden = true;
}

/**
 * @param {Refusal} refusal
 * @param {{ remedy?: Child | Child[], retry?: () => void }} offers
 */
export function showRefusal(refusal, { remedy, retry = askAgain } = {}) {
  if (refusal.missing) return showMissing(t.notSolvedYet, refusal.missing.command, { remedy });
  if (refusal.status === 0) {
    return showNotice(t.unreachable, [t.nothingLost], [button(retry, {}, t.tryAgain), remedy]);
  }
  // The browser sent more than the server reads, so there was no reply to word.
  const problem = refusal.status === 431 ? { code: "query-too-long" } : refusal.problem;
  showNotice(
    refusal.isFinal ? t.badInput : t.failed,
    [problemInWords(problem, refusal.message)],
    [!refusal.isFinal && button(retry, {}, t.tryAgain), remedy],
  );
}

/**
 * @param {string} sentence what cannot be answered, leading up to the command
 * @param {string} command
 * @param {{ remedy?: Child | Child[], switchTo?: (rules: string) => string }} offers `switchTo` words the
 *   button that chooses solved rules
 */
export function showMissing(sentence, command, { remedy, switchTo = () => t.switchToSolved } = {}) {
  const solved = catalogue.rule_sets.slice(1).find((set) => set.solved === "whole");
  const switchToSolved =
    solved &&
    button(() => chooseRules(solved), { title: rulesInWords(solved) }, switchTo(rulesInWords(solved)));
  // Each word is a box, so that no line ends at a hyphen inside a flag.
  const words = command.split(" ").flatMap((word) => [" ", html("span", {}, word)]);
  showNotice(
    t.missingTitle,
    [sentence, " ", html("code", {}, ...words.slice(1))],
    [button(askAgain, {}, t.tryAgain), remedy, switchToSolved],
  );
}

/**
 * @param {string} title
 * @param {Child[]} explanation
 * @param {(Child | Child[])[]} offers
 */
export function showNotice(title, explanation, offers = []) {
  const buttons = offers.flat();
  const words = html("div", {}, html("h2", {}, title), " ", html("p", {}, ...explanation));
  fill(notice, words, buttons.some(Boolean) && html("div", { class: "row" }, ...buttons));
  notice.hidden = false;
  // One that stays from move to move must not keep pulling a person away from the rest of the panel.
  if (notice.textContent !== lastSaid) {
    find("panel").scrollTop = 0;
    notice.scrollIntoView({ block: "nearest" });
  }
}

function askAgain() {
  forgetAnswers();
  refresh();
}
