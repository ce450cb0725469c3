// Shows whichever place the page is at. state/place.js says how that changes.

import { listen } from "./board/input.js";
import { whileBusy } from "./parts/activity.js";
import { button, find } from "./parts/dom.js";
import { clearNotice, showRefusal } from "./parts/notice.js";
import { catalogue, showRulesMenu, watchRulesMenu } from "./parts/rules-menu.js";
import { Refusal, beginView } from "./server/requests.js";
import { isAllStored } from "./state/memory.js";
import { TAB_OF, go, note, openTab, place, refresh, watchPlace } from "./state/place.js";
import { areRecordsStored } from "./state/records.js";
import { upgradeStorage } from "./upgrade.js";
import { explore } from "./views/explore.js";
import { games } from "./views/games.js";
import { play } from "./views/play.js";
import { review } from "./views/review.js";
import { room } from "./views/room.js";
import { setup } from "./views/setup.js";
import { train } from "./views/train.js";
import { chooseLanguage, showLanguage, t } from "./words/text.js";

/** @import { Fields, Mode } from "./state/address.js" */
/** @import { View } from "./views/lines.js" */

/** @type {Record<Mode, View>} */
const VIEWS = { explore, setup, play, room, train, review, games };

const TABS = new Set(Object.values(TAB_OF));

/** @type {Mode | null} the mode whose answer is on the screen, if any is */
let shownMode = null;

async function show() {
  const { mode } = place;
  beginView();
  listen(null);
  showTabs();
  if (mode !== shownMode) enter(mode);
  try {
    await showRulesMenu(place.rules);
    note({ rules: catalogue.rule_sets[0].parameters });
    clearNotice();
    await VIEWS[mode].show(place.state);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showFailure(error);
    VIEWS[mode].recover?.(error);
  } finally {
    find("storage-full").hidden = isAllKept();
  }
}

function isAllKept() {
  return isAllStored() && areRecordsStored();
}

function showTabs() {
  const current = TAB_OF[place.mode];
  for (const tab of TABS) find(`tab-${tab}`).setAttribute("aria-current", `${tab === current}`);
  document.title = `${find(`tab-${current}`).textContent} · Trilha`;
}

/** @param {Mode} mode */
function enter(mode) {
  shownMode = mode;
  showParts((modes) => modes.includes(mode));
  find("main").classList.remove("stale");
  find("panel").classList.toggle("vacant", mode === "review");
  find("panel").scrollTop = 0;
}

/** @param {(modes: string[], part: Element) => boolean} isWanted */
function showParts(isWanted) {
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.toggleAttribute("hidden", !isWanted(part.getAttribute("data-modes")?.split(" ") ?? [], part));
  }
}

/**
 * The last view would pass for an answer to this place. Only its board stays, faded, and only if
 * the place is sound and the server at fault.
 * @param {Refusal} refusal
 */
function showFailure(refusal) {
  const keepsBoard = !refusal.isFinal && document.querySelector("#board .line") !== null;
  shownMode = null;
  listen(null);
  showParts((_, part) => keepsBoard && part.id === "stage");
  find("main").classList.add("stale");
  find("panel").classList.remove("vacant");
  const startAgain = () => go({ mode: TAB_OF[place.mode], rules: {}, state: {} });
  showRefusal(refusal, { remedy: refusal.isFinal && button(startAgain, {}, t.startAgain) });
}

/** @param {Fields} rules */
function changeRules(rules) {
  whileBusy(async () => go({ rules, ...(await VIEWS[place.mode].underRules(rules)) }));
}

/**
 * By the second half of a double click, its button stands for something else. Only steps are meant to repeat.
 * @param {MouseEvent} event
 */
function ignoreSecondClick(event) {
  const pressed = event.target instanceof Element && event.target.closest("button:not(.steps *, #take-back)");
  if (!pressed || event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener("click", ignoreSecondClick, { capture: true });
addEventListener("beforeunload", (event) => isAllKept() || event.preventDefault());

for (const tab of TABS) find(`tab-${tab}`).addEventListener("click", () => openTab(tab));

const languageMenu = find("language", HTMLSelectElement);
languageMenu.addEventListener("change", () => {
  chooseLanguage(languageMenu.value);
  refresh();
});

showLanguage();
languageMenu.value = t.tag;
watchRulesMenu(changeRules);
await upgradeStorage();
watchPlace(() => whileBusy(show));
