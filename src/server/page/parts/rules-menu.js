// The menu of rule sets, at the top of the page.

import { getCatalogue } from "../server/api.js";
import { queryString, sameRules } from "../state/address.js";
import { rulesInWords, t } from "../words/text.js";
import { fill, find, html } from "./dom.js";
import { editRules } from "./rules-editor.js";
import { showRulesInForce } from "./stage.js";

/** @import { Catalogue, Rules } from "../server/replies.js" */
/** @import { Fields } from "../state/address.js" */

/** The value of the menu's last entry, which opens the editor. */
const OTHER = "other";

const menu = find("rules", HTMLSelectElement);

/** @type {Catalogue} its first rule set is the one in use */
export let catalogue = { rule_sets: [], levels: 0, levels_without_tables: 0, options: [], themes: [] };

/** @type {(rules: Fields) => void} */
let changeRules = () => {};

/** @param {(rules: Fields) => void} listener takes the work on the screen to other rules */
export function watchRulesMenu(listener) {
  changeRules = listener;
}

/** @param {Rules} rules */
export function chooseRules({ parameters }) {
  if (!sameRules(parameters, catalogue.rule_sets[0].parameters)) changeRules(parameters);
}

/**
 * Makes the catalogue, the menu and the line beside it follow the rules in force.
 * @param {Fields} rules
 */
export async function showRulesMenu(rules) {
  catalogue = await getCatalogue(rules);
  // The order must not depend on which is chosen, or the arrow keys would go round in a circle.
  const sets = catalogue.rule_sets.toSorted((one, other) =>
    rulesInWords(one).localeCompare(rulesInWords(other)),
  );
  const groups = Object.entries(t.solved).map(([solved, label]) => {
    const members = sets.filter((set) => set.solved === solved);
    const options = members.map((set) => html("option", { value: valueOf(set) }, rulesInWords(set)));
    return options.length > 0 && html("optgroup", { label }, ...options);
  });
  // Rebuilding the menu would close it under a person's finger, as when the bot moves.
  const rebuilt = html("select", {}, ...groups, html("option", { value: OTHER }, t.otherRules));
  const isSame = [...rebuilt.children].every((child, index) => child.isEqualNode(menu.children[index]));
  if (!isSame) fill(menu, ...rebuilt.children);
  menu.value = valueOf(catalogue.rule_sets[0]);
  showRulesInForce(catalogue.rule_sets[0]);
}

/** @param {Rules} rules */
function valueOf({ parameters }) {
  return queryString(parameters);
}

menu.addEventListener("change", () => {
  const chosen = catalogue.rule_sets.find((set) => valueOf(set) === menu.value);
  if (chosen) return changeRules(chosen.parameters);
  menu.value = valueOf(catalogue.rule_sets[0]);
  editRules(catalogue, chooseRules);
});
