// The rule sets on offer.

import { address, go, note, queryString } from "./address.js";
import { getCatalogue } from "./api.js";
import { fill, find, html } from "./dom.js";
import { t } from "./text.js";

/** @import { State } from "./address.js" */
/** @import { Catalogue, Rules } from "./api.js" */

/** @type {Catalogue} its first rule set is the one in use */
export let catalogue = { rule_sets: [], levels: 0 };

let isFresh = false;

const menu = find("rules", HTMLSelectElement);

/**
 * Parameters that select the same rules on any server.
 * @param {Rules} rules
 * @returns {State}
 */
export function parametersOf({ preset, men, diagonals, flying, limit, full_board }) {
  if (preset) return { rules: preset };
  return {
    men: `${men}`,
    diagonals: `${diagonals}`,
    flying: `${flying}`,
    limit: `${limit ?? "none"}`,
    full_board,
  };
}

/** @param {Rules} rules */
export function rulesInWords({ preset, men, diagonals, flying, limit, full_board }) {
  const traits = [
    t.men(men),
    diagonals && t.diagonals,
    !flying && t.noFlying,
    limit === null ? t.noLimit : t.limit(limit),
    full_board === "loss" && t.fullBoardLoses,
  ];
  const name = preset && (t.presets[preset] ?? preset);
  return (name ? `${name}: ` : "") + traits.filter(Boolean).join(", ");
}

/** @param {Rules} rules */
export function switchTo(rules) {
  const [{ men, diagonals, flying }] = catalogue.rule_sets;
  const hasSameMoves = rules.men === men && rules.diagonals === diagonals && rules.flying === flying;
  const { level, side } = address.state;
  go({ rules: parametersOf(rules), state: hasSameMoves ? address.state : { level, side } });
}

/** For when tables may have been solved since the catalogue was fetched. */
export function doubtCatalogue() {
  isFresh = false;
}

/** Makes the catalogue and the menu follow the address. */
export async function showRules() {
  const [current] = catalogue.rule_sets;
  if (!isFresh || queryString(parametersOf(current)) !== queryString(address.rules)) {
    catalogue = await getCatalogue(address.rules);
    isFresh = true;
    note({ rules: parametersOf(catalogue.rule_sets[0]) });
  }
  const sets = catalogue.rule_sets;
  const groups = Object.entries(t.solved).map(([solved, label]) => {
    const members = sets.filter((set) => set.solved === solved);
    const options = members.map((set) => html("option", { value: sets.indexOf(set) }, rulesInWords(set)));
    return options.length > 0 && html("optgroup", { label }, ...options);
  });
  fill(menu, ...groups);
  menu.value = "0";
  menu.onchange = () => switchTo(sets[Number(menu.value)]);
}
