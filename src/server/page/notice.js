// Says why there is no answer, and what to do about it.

import { go } from "./address.js";
import { button, fill, find, html } from "./dom.js";
import { catalogue, doubtCatalogue, rulesInWords, switchTo } from "./rules.js";
import { t } from "./text.js";

/** @import { Refusal } from "./api.js" */
/** @import { Child } from "./dom.js" */

const notice = find("notice");

export function clearNotice() {
  notice.hidden = true;
}

/**
 * @param {Refusal} refusal
 * @param {Child} [remedy]
 */
export function showNotice({ status, message, missing }, remedy) {
  const retry = () => go({});
  if (missing) return showMissing(t.missing(missing.table), missing.command, retry, remedy);
  const isBadInput = status >= 400 && status < 500;
  show(
    isBadInput ? t.badInput : status === 0 ? t.unreachable : t.failed,
    message && html("p", { lang: "en" }, message),
    !isBadInput && button(retry, {}, t.tryAgain),
    remedy,
  );
}

/**
 * @param {string} sentence what cannot be answered, leading up to the command
 * @param {string} command
 * @param {() => void} retry
 * @param {Child} [remedy]
 */
export function showMissing(sentence, command, retry, remedy) {
  const solved = catalogue.rule_sets.slice(1).find((set) => set.solved === "whole");
  const lookAgain = () => {
    doubtCatalogue();
    retry();
  };
  show(
    t.missingTitle,
    html("p", {}, sentence),
    html("code", {}, command),
    html("div", { class: "row links" }, button(lookAgain, {}, t.tryAgain), remedy),
    solved && button(() => switchTo(solved), {}, t.switchTo(rulesInWords(solved))),
  );
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
function show(title, ...children) {
  fill(notice, html("h2", {}, title), ...children);
  notice.hidden = false;
}
