// One game of a review, spelt out in the state so that it needs no record: its `position` and `moves`, the
// rules that it was `played_under`, whether those have one that trilha has not (`lacked`), its players
// `white` and `black`, its `date`, its `result`, and who `resigned`.

import { getGame } from "../server/api.js";
import { queryString, rulesAsMeant } from "../state/address.js";
import { playersOf, resignerOf } from "./findings.js";

/** @import { Review } from "../server/replies.js" */
/** @import { Fields, Place } from "../state/address.js" */

/**
 * @param {Review} review
 * @returns {Promise<Fields>}
 */
export async function spelledOut(review) {
  const { tags, start, plies, rule_set, record_rule_set, warning_codes } = review;
  const usualStart = await getGame(rule_set.parameters);
  const lacksARule = warning_codes.some(({ code }) => code === "lacked-rule");
  return {
    position: start === usualStart.position ? undefined : start,
    moves: plies.map(({ move }) => move).join(" "),
    played_under: queryString(record_rule_set.parameters),
    lacked: lacksARule ? "true" : undefined,
    ...playersOf(tags),
    date: tags.Date?.includes("?") ? undefined : tags.Date,
    result: review.result ?? undefined,
    resigned: resignerOf(tags),
  };
}

/**
 * @param {Place} place
 * @returns {Fields}
 */
export function ownRulesOf({ rules, state }) {
  return state.played_under
    ? rulesAsMeant(Object.fromEntries(new URLSearchParams(state.played_under)))
    : rules;
}

/**
 * The game as PGN. The server writes only its tags, since the moves may go on past a draw by rule.
 * @param {Place} place
 */
export async function recordOf(place) {
  const { position, moves, white, black, date, resigned, result = "", lacked } = place.state;
  const { pgn } = await getGame(ownRulesOf(place), position, [], { white, black, date, resigned });
  const isUntrue = lacked ? /^\[(PlyCount |Result "\*|Variant |TrilhaRules )/ : /^\[(PlyCount |Result "\*)/;
  const tags = (pgn ?? "").split("\n").filter((line) => line.startsWith("[") && !isUntrue.test(line));
  // Rules that are called custom and are not stated leave a game unjudged, as its own did.
  if (lacked) tags.push('[Variant "Custom"]');
  return `${tags.join("\n")}\n\n${moves} ${result}`;
}
