// The menu of rule sets, at the top of the page.

import { getCatalogue } from "../server/api.js";
import { queryString } from "../state/address.js";
import { note, place } from "../state/place.js";
import { rulesInWords, t } from "../words/text.js";
import { fill, find, html } from "./dom.js";
import { editRules } from "./rules-editor.js";

/** @import { Catalogue, Rules } from "../server/replies.js" */
/** @import { Fields } from "../state/address.js" */

/** The value of the menu's last entry, which opens the editor. */
const OTHER = "other";

const menu = find("rules", HTMLSelectElement);

/** @type {Catalogue} its first rule set is the one in use */
export let catalogue = { rule_sets: [], levels: 0, options: [], themes: [] };

/** @type {(rules: Fields) => void} */
let changeRules = () => {};

/** @param {(rules: Fields) => void} listener takes the work on the screen to other rules */
export function watchRulesMenu(listener) {
  changeRules = listener;
}

/** @param {Rules} rules */
export function chooseRules({ parameters }) {
  if (queryString(parameters) !== queryString(place.rules)) changeRules(parameters);
}

/** Makes the catalogue and the menu follow the place. */
export async function showRulesMenu() {
  catalogue = await getCatalogue(place.rules);
  const sets = catalogue.rule_sets;
  note({ rules: sets[0].parameters });
  const groups = Object.entries(t.solved).map(([solved, label]) => {
    const members = sets.filter((set) => set.solved === solved);
    const options = members.map((set) => html("option", { value: sets.indexOf(set) }, rulesInWords(set)));
    return options.length > 0 && html("optgroup", { label }, ...options);
  });
  // Rebuilding the menu would close it under a person's finger, as when the bot moves.
  const rebuilt = html("select", {}, ...groups, html("option", { value: OTHER }, t.otherRules));
  const isSame = [...rebuilt.children].every((child, index) => child.isEqualNode(menu.children[index]));
  if (!isSame) fill(menu, ...rebuilt.children);
  menu.value = "0";
}

menu.addEventListener("change", () => {
  const chosen = menu.value;
  // The menu names the rules in force, and they have not changed yet.
  menu.value = "0";
  if (chosen === OTHER) editRules(catalogue, chooseRules);
  else chooseRules(catalogue.rule_sets[Number(chosen)]);
});
