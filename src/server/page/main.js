// Shows whatever the address says.

import { address, go, goBackTo, watchAddress } from "./address.js";
import { Refusal, abandonRequests } from "./api.js";
import { listen } from "./board-input.js";
import { button, find } from "./dom.js";
import { showExplore } from "./explore.js";
import { clearNotice, showNotice } from "./notice.js";
import { showPlay } from "./play.js";
import { showReview } from "./review.js";
import { showRules } from "./rules.js";
import { showSetup } from "./setup.js";
import { chooseLanguage, t } from "./text.js";

/** @import { Mode, State } from "./address.js" */

/** @type {Record<Mode, (state: State, signal: AbortSignal) => Promise<void>>} */
const VIEWS = { explore: showExplore, setup: showSetup, play: showPlay, review: showReview };

/** @type {("explore" | "play" | "review")[]} */
const TABS = ["explore", "play", "review"];

const main = find("main");

async function show() {
  const signal = abandonRequests();
  main.setAttribute("aria-busy", "true");
  listen(null);
  showParts(address.mode);
  try {
    await showRules();
    clearNotice();
    await VIEWS[address.mode](address.state, signal);
  } catch (error) {
    if (error instanceof Refusal) showFailure(error);
    else if (!signal.aborted) throw error;
  }
  if (!signal.aborted) main.setAttribute("aria-busy", "false");
}

/** @param {Mode | null} mode */
function showParts(mode) {
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.toggleAttribute("hidden", !mode || !part.getAttribute("data-modes")?.split(" ").includes(mode));
  }
  const current = address.mode === "setup" ? "explore" : address.mode;
  for (const tab of TABS) find(`tab-${tab}`).setAttribute("aria-current", `${tab === current}`);
  document.title = `${t.labels[current]} · Trilha`;
}

/**
 * Nothing of the last view stays, as it would pass for an answer to this address.
 * @param {Refusal} refusal
 */
function showFailure(refusal) {
  showParts(null);
  showNotice(
    refusal,
    button(() => go({ rules: {}, state: {} }), {}, t.startAgain),
  );
}

for (const mode of TABS) {
  find(`tab-${mode}`).addEventListener("click", () => goBackTo(mode));
}

const languageMenu = find("language", HTMLSelectElement);
languageMenu.addEventListener("change", () => {
  chooseLanguage(languageMenu.value);
  show();
});

chooseLanguage();
languageMenu.value = t.tag;
watchAddress(show);
show();
