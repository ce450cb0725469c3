// What surrounds the board in every mode: the players, the counters and the line that says what to do.

import { listen } from "./board-input.js";
import { draw } from "./board.js";
import { fill, find, html } from "./dom.js";
import { t } from "./text.js";
import { other } from "./verdict.js";

/** @import { Colour, Ending, Game } from "./api.js" */
/** @import { Picture } from "./board.js" */

/** @type {Colour[]} */
export const COLOURS = ["white", "black"];

/**
 * @param {Game} game
 * @returns {Picture}
 */
export function pictureOf({ lines, pieces, mills, history }) {
  return { lines, pieces, mills, lastMove: history.at(-1) };
}

/**
 * Shows a game on a board that takes no input.
 * @param {Game} game
 * @param {{ names?: Partial<Record<Colour, string>>, advice?: string }} extras
 */
export function showGame(game, { names = {}, advice } = {}) {
  listen(null);
  draw({ ...pictureOf(game), advice });
  showSeats(game.in_hand, game.ending ? null : game.turn, names);
  showCounters(game);
  say(t.toMove[game.turn]);
  if (game.ending) announce(game, game.ending, names);
  const last = game.history.at(-1);
  find("last-move").textContent = last ? t.played(t.colour[other(game.turn)], last) : "";
}

/**
 * @param {Record<Colour, number>} inHand
 * @param {Colour | null} turn
 * @param {Partial<Record<Colour, string>>} names
 */
export function showSeats(inHand, turn, names = {}) {
  for (const colour of COLOURS) {
    const stones = Array.from({ length: inHand[colour] }, () => html("i", { class: `stone ${colour}` }));
    const seat = find(`seat-${colour}`);
    seat.classList.toggle("to-move", colour === turn);
    fill(
      seat,
      html("i", { class: `stone emblem ${colour}` }),
      html("b", {}, names[colour] ?? t.colour[colour]),
      html(
        "small",
        {},
        [names[colour] && t.colour[colour], t.inHand(inHand[colour])].filter(Boolean).join(" · "),
      ),
      html("span", { class: "hand" }, ...stones),
    );
  }
}

/** @param {Game} game */
function showCounters({ clock, rules, occurrences }) {
  find("clock").textContent = rules.limit === null ? String(clock) : `${clock}/${rules.limit}`;
  find("clock").classList.toggle("urgent", rules.limit !== null && clock > 0 && rules.limit - clock <= 10);
  find("occurrences").textContent = `${occurrences.length}×`;
  find("occurrences").classList.toggle("urgent", occurrences.length > 1);
}

/**
 * @param {Game} game
 * @param {Ending} ending
 * @param {Partial<Record<Colour, string>>} names
 */
function announce({ winner, rules, turn, occurrences }, { kind }, names) {
  const result = winner ? t.won[winner] + (names[winner] ? ` (${names[winner]})` : "") : t.drawn;
  const reason = t.ending[kind]({ mover: t.colour[turn], limit: rules.limit ?? 0, plies: occurrences });
  fill(find("prompt"), html("strong", { class: "headline" }, `${result}. `), reason);
}

/** @param {string} sentence */
export function say(sentence) {
  find("prompt").textContent = sentence;
}
