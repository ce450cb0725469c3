// The moves that punish a mistake. Choosing one plays them up to there on the board.

import { count } from "../state/address.js";
import { amend, place } from "../state/place.js";
import { t } from "../words/text.js";
import { button, fill, find, html } from "./dom.js";

/** @import { JudgedMove } from "../server/replies.js" */
/** @import { Fields } from "../state/address.js" */

/**
 * Those moves of the refutation that the state's `line` puts on the board.
 * @param {JudgedMove} judged
 */
export function refutationPlayed({ refutation }) {
  const moves = refutation ?? [];
  return moves.slice(0, count(place.state.line, moves.length, 0));
}

/**
 * @param {JudgedMove | undefined} judged
 * @param {Fields} afterMistake the changes to the state that put the mistake itself on the board
 */
export function showRefutation(judged, afterMistake = {}) {
  if (!judged?.refutation?.length) return fill(find("refutation"));
  const played = refutationPlayed(judged).length;
  const moves = judged.refutation.map((move, index) => {
    const playUpToHere = () => amend({ ...afterMistake, line: `${index + 1}` });
    return button(playUpToHere, { "aria-current": index + 1 === played }, move);
  });
  const point = judged.shows && t.shows[judged.shows];
  fill(
    find("refutation"),
    html("span", { class: "aside" }, t.punishedBy),
    ...moves,
    point && html("span", { class: "aside" }, point),
  );
}

/**
 * What a mistake gave away, and how, if its refutation shows that.
 * @param {JudgedMove} judged
 */
export function mistakeInWords({ mistake, kind }) {
  const how = kind && t.kinds[kind];
  return [t.costs[mistake ?? ""], how && `(${how})`].filter(Boolean).join(" ");
}
