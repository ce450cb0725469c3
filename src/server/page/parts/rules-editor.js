// Puts any rules together, with a field for each option that the server lists.

import { Refusal, orRefusal, send } from "../server/requests.js";
import { problemInWords, t } from "../words/text.js";
import { whileBusy } from "./activity.js";
import { fill, find, html } from "./dom.js";
import { COLOURS } from "./verdict.js";

/** @import { Catalogue, RuleOption, Rules } from "../server/replies.js" */

/** @typedef {{ labels: HTMLElement[], read: () => string }} Field its inputs, and their value as a parameter */

const dialog = find("rules-editor", HTMLDialogElement);

/**
 * @param {Catalogue} catalogue
 * @param {(rules: Rules) => void} choose
 */
export function editRules({ options, rule_sets: [current] }, choose) {
  const fields = options.map((option) => ({ name: option.name, ...FIELDS[option.kind](option, current) }));
  fill(find("rule-fields"), ...fields.flatMap((field) => field.labels));
  fill(find("rules-problem"));
  find("rules-form").onsubmit = (event) => {
    event.preventDefault();
    const parameters = Object.fromEntries(fields.map((field) => [field.name, field.read()]));
    whileBusy(async () => {
      /** @type {Catalogue | Refusal} */
      const answer = await orRefusal(send("rules", parameters));
      if (answer instanceof Refusal) {
        const reason = answer.status === 0 ? t.unreachable : problemInWords(answer.problem, answer.message);
        return fill(find("rules-problem"), reason);
      }
      dialog.close();
      choose(answer.rule_sets[0]);
    });
  };
  dialog.showModal();
}

/** @type {Record<RuleOption["kind"], (option: RuleOption, rules: Rules) => Field>} */
const FIELDS = {
  switch({ name }, rules) {
    const input = html("input", { type: "checkbox", checked: rules[name] ? "" : null });
    const label = html("label", { class: "switch wide" }, input, labelOf(name));
    return { labels: [label], read: () => `${input.checked}` };
  },

  choice({ name, choices }, rules) {
    const entries = choices.map((value) => html("option", { value }, t.choices[value] ?? value));
    const menu = html("select", {}, ...entries);
    menu.value = rules[name];
    return { labels: [labelled(labelOf(name), menu)], read: () => menu.value };
  },

  plies({ name }, rules) {
    const input = html("input", { type: "number", min: 1, value: rules[name], placeholder: t.none });
    return { labels: [labelled(labelOf(name), input)], read: () => input.value || "none" };
  },

  men(_, { men_of }) {
    const inputs = COLOURS.map((side) =>
      html("input", { type: "number", required: "", value: men_of[side] }),
    );
    return {
      labels: COLOURS.map((side, index) => labelled(t.menOf[side], inputs[index])),
      read: () => inputs.map((input) => input.value).join(","),
    };
  },
};

/** @param {string} name */
function labelOf(name) {
  return t.options[name]?.label ?? name;
}

/**
 * @param {string} text
 * @param {HTMLElement} input
 */
function labelled(text, input) {
  return html("label", {}, html("span", {}, text), input);
}

find("rules-cancel").addEventListener("click", () => dialog.close());
