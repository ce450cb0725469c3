// The server's routes, and those fields of their replies that the page reads.

import { address, queryString } from "./address.js";

/** @import { State } from "./address.js" */

/** @typedef {"white" | "black"} Colour */
/** @typedef {"win" | "draw" | "loss"} Value */
/** @typedef {{ value: Value, dtz?: number | null, dtm?: number | null }} Verdict */
/** @typedef {Verdict & { move: string, replies: number | null, losing_replies: number | null }} RankedMove */
/** @typedef {Verdict & { best: string | null, moves: RankedMove[], notes: Note[] }} Ranking */
/** @typedef {{ kind: string, text: string }} Note */
/** @typedef {{ kind: "two_pieces" | "blocked" | "full_board" | "move_limit" | "repetition" }} Ending */

/**
 * @typedef {object} Rules
 * @property {string | null} preset
 * @property {number} men
 * @property {boolean} diagonals
 * @property {boolean} flying
 * @property {number | null} limit
 * @property {"draw" | "loss"} full_board
 */

/** @typedef {Rules & { solved: "whole" | "part" | "none" }} RuleSet */
/** @typedef {{ rule_sets: RuleSet[], levels: number }} Catalogue */

/**
 * @typedef {object} Game
 * @property {Rules} rules
 * @property {string[][]} lines
 * @property {string} start
 * @property {string[]} history
 * @property {string} position
 * @property {Colour} turn
 * @property {"placing" | "sliding" | "flying" | "removing"} phase
 * @property {Record<string, Colour>} pieces
 * @property {Record<Colour, number>} in_hand
 * @property {string[][]} mills
 * @property {number} clock
 * @property {number[]} occurrences
 * @property {Ending | null} ending
 * @property {Colour | null} winner
 * @property {{ move: string, closes: string[][] }[]} legal_moves
 * @property {string | null} pgn
 */

/**
 * @typedef {object} Ply
 * @property {number} ply
 * @property {Colour} turn
 * @property {string} move
 * @property {Value | "unknown"} before
 * @property {Value | "unknown"} after
 * @property {string | null} mistake
 * @property {string[]} better
 * @property {string} position
 */

/**
 * @typedef {object} Review
 * @property {Record<string, string | undefined>} tags
 * @property {Rules} rule_set
 * @property {string} start
 * @property {Ply[]} plies
 * @property {number | null} deciding
 * @property {string[]} warnings
 * @property {string | null} missing_command
 */

/** The server's reason for giving no answer. Its message is in English. */
export class Refusal extends Error {
  /**
   * @param {number} status 0 if the server could not be reached
   * @param {{ error: string, missing?: { table: string, command: string } }} reply
   */
  constructor(status, { error, missing }) {
    super(error);
    this.status = status;
    this.missing = missing;
  }
}

let requests = new AbortController();

/** Drops the answers still to come, since the view that asked for them is gone. */
export function abandonRequests() {
  requests.abort();
  requests = new AbortController();
  return requests.signal;
}

/**
 * @param {string} route
 * @param {State} parameters
 * @param {RequestInit} options
 */
async function ask(route, parameters, options = {}) {
  const { signal } = requests;
  const url = `api/${route}?${queryString(parameters)}`;
  const response = await fetch(url, { ...options, signal }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  signal.throwIfAborted();
  if (response?.ok && reply) return reply;
  throw new Refusal(response?.status ?? 0, reply ?? { error: response?.statusText ?? "" });
}

/**
 * @param {string | undefined} position
 * @param {string[]} moves
 */
function line(position, moves) {
  return { ...address.rules, position: position ?? "start", moves: moves.join(" ") };
}

/**
 * @param {State} rules
 * @returns {Promise<Catalogue>}
 */
export function getCatalogue(rules) {
  return ask("rules", rules);
}

/**
 * @param {string} [position]
 * @param {string[]} moves
 * @returns {Promise<Game>}
 */
export function getGame(position, moves = []) {
  return ask("game", line(position, moves));
}

/**
 * @param {Game} game
 * @returns {Promise<Ranking>}
 */
export function getRanking({ start, history }) {
  return ask("query", line(start, history));
}

/**
 * @param {Game} game
 * @param {{ level: string, seed: string }} bot
 * @returns {Promise<{ move: string }>}
 */
export function getBotMove({ start, history }, bot) {
  return ask("bot", { ...line(start, history), ...bot });
}

/**
 * @param {{ body: string | Blob, rules: State }} record
 * @returns {Promise<{ games: (Review | { error: string })[] }>}
 */
export function getReviews({ body, rules }) {
  return ask("analyse", rules, { method: "POST", body });
}

/**
 * For an answer that a view can do without.
 * @template T
 * @param {Promise<T>} answer
 * @returns {Promise<T | Refusal>}
 */
export function orRefusal(answer) {
  return answer.catch((error) => (error instanceof Refusal ? error : Promise.reject(error)));
}
