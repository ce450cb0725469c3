// What the views have in common about a line of moves in the state.

import { whileBusy } from "../parts/activity.js";
import { agreesTo } from "../parts/question.js";
import { getGame } from "../server/api.js";
import { Refusal, orRefusal } from "../server/requests.js";
import { movesOf } from "../state/address.js";
import { hasWork, place, workLeft } from "../state/place.js";
import { t } from "../words/text.js";

/** @import { Fields, Place } from "../state/address.js" */

/**
 * A mode of the page.
 * @typedef {object} View
 * @property {(state: Fields) => Promise<void>} show
 * @property {(rules: Fields) => Promise<Partial<Place> | null>} underRules what else changes when a
 *   person chooses other rules, or null if they think better of it
 */

/**
 * Keeps the line if the rules allow it, and otherwise asks before leaving it.
 * @type {View["underRules"]}
 */
export async function lineUnderRules(rules) {
  const { mode, state } = place;
  if (hasWork(state)) {
    const carried = await whileBusy(() => orRefusal(getGame(rules, state.position, movesOf(state))));
    if (!carried) return null;
    const isAllowed = !(carried instanceof Refusal && carried.isFinal);
    if (isAllowed) return { state };
    if (!(await agreesTo(t.questions.lineDoesNotFit))) return null;
  }
  return { state: workLeft(mode, rules) ?? {} };
}
