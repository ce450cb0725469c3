// What surrounds the board in every mode: the players, the counters and the line that says what to do.

import { draw } from "../board/drawing.js";
import { listen } from "../board/input.js";
import { rulesInWords, t } from "../words/text.js";
import { fill, find, html, updateText } from "./dom.js";
import { firstMoverOf, numbered } from "./numbering.js";
import { COLOURS, other } from "./verdict.js";

/** @import { Picture } from "../board/drawing.js" */
/** @import { Colour, Ending, Game, Rules } from "../server/replies.js" */
/** @import { Child } from "./dom.js" */

/** @typedef {Partial<Record<Colour, string>>} Names */

/** The clock is marked when the limit is this many plies away. */
const URGENT = 10;

/**
 * @param {Game} game
 * @returns {Picture}
 */
export function pictureOf({ lines, pieces, mills, bans, history }) {
  return { lines, pieces, mills, bans, lastMove: history.at(-1) };
}

/**
 * Shows a game on a board that takes no moves.
 * @param {Game} game
 * @param {{ names?: Names, advice?: string, whyNoMoves?: string }} extras
 */
export function showGame(game, { names = {}, advice, whyNoMoves = t.gameIsOver } = {}) {
  listen({ choose: (_, { isRepeat }) => isRepeat || fill(find("remark"), whyNoMoves) });
  draw({ ...pictureOf(game), advice });
  showSeats(game.in_hand, game.ending ? null : game.turn, names);
  showCounters(game);
  showRuleNotes(game.ending ? [] : ruleNotesOn(game));
  say(t.toMove[game.turn]);
  if (game.ending) announce(game.winner, reasonFor(game, game.ending), names);
  const last = game.history.at(-1);
  find("last-move").textContent = last ? t.played(other(game.turn), last) : "";
}

/**
 * What would otherwise surprise a player: a step that is banned, and a mill that removes nothing.
 * @param {Game} game
 */
function ruleNotesOn({ rules, pieces, mills, bans }) {
  const banNotes = bans.map((step) => step.split("-")).map(([from, to]) => t.banned(pieces[from], from, to));
  const isSafe = (/** @type {Colour} */ colour) => {
    const own = Object.keys(pieces).filter((point) => pieces[point] === colour);
    return rules.safe_mills && own.length > 0 && own.every((point) => mills.flat().includes(point));
  };
  return [...banNotes, ...COLOURS.filter(isSafe).map(t.allSafe)];
}

/** @param {string[]} notes */
export function showRuleNotes(notes) {
  updateText(find("rule-notes"), notes.join(" "));
}

/**
 * @param {Record<Colour, number>} inHand
 * @param {Colour | null} turn
 * @param {Names} names
 */
export function showSeats(inHand, turn, names = {}) {
  for (const colour of COLOURS) {
    const seat = find(`seat-${colour}`);
    seat.classList.toggle("to-move", colour === turn);
    fill(
      seat,
      html("i", { class: `stone emblem ${colour}` }),
      html("b", {}, names[colour] ?? t.colour[colour]),
      names[colour] && html("small", { class: "colour" }, `${t.colour[colour]} ·`),
      html("small", { id: `${colour}-count` }),
      html("span", { id: `${colour}-hand`, class: "hand" }),
    );
    showHand(colour, inHand[colour]);
  }
}

/**
 * @param {Colour} colour
 * @param {number} count
 */
export function showHand(colour, count) {
  const stones = Array.from({ length: count }, () => html("i", { class: `stone ${colour}` }));
  fill(find(`${colour}-count`), t.inHand(count));
  fill(find(`${colour}-hand`), ...stones);
}

/** @param {Game} game */
function showCounters({ clock, limit, rules, occurrences }) {
  find("clock").textContent = limit === null ? `${clock}` : `${clock}/${limit}`;
  find("clock").classList.toggle("urgent", limit !== null && clock > 0 && limit - clock <= URGENT);
  find("occurrences").textContent = `${occurrences.length}×`;
  find("occurrences").classList.toggle("urgent", occurrences.length > 1);
  showRulesInForce(rules);
}

/** @param {Rules} rules */
export function showRulesInForce(rules) {
  find("rules-in-force").textContent = rulesInWords(rules);
  find("rules-in-force").classList.remove("urgent");
}

/**
 * @param {Game} game
 * @param {Ending} ending
 */
function reasonFor(game, { kind }) {
  const moment = (/** @type {number} */ ply) =>
    ply === 0 ? t.atTheStart : t.after(numbered(game.history[ply - 1], ply - 1, firstMoverOf(game)));
  return t.ending[kind]({ mover: game.turn, limit: game.limit ?? 0, moments: game.occurrences.map(moment) });
}

/**
 * @param {Colour | null} winner
 * @param {string} reason
 * @param {Names} names
 */
export function announce(winner, reason, names) {
  const name = winner && names[winner] ? ` (${names[winner]})` : "";
  const result = winner ? t.won[winner] + name : t.drawn;
  for (const colour of COLOURS) find(`seat-${colour}`).classList.remove("to-move");
  say(html("strong", { class: "headline" }, `${result}. `), reason);
}

/** @param {Child[]} sentence */
export function say(...sentence) {
  fill(find("prompt"), ...sentence);
  fill(find("remark"));
}
