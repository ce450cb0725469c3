// The server's routes. Recent answers are kept, so that showing a place again costs nothing.

import { queryString } from "../state/address.js";
import { ask, forThisView, send } from "./requests.js";

/** @import { Fields } from "../state/address.js" */
/** @import { GameRecord } from "../state/records.js" */
/** @import { Catalogue, Game, JudgedMove, Puzzle, Ranking, Reviews, Room } from "./replies.js" */

/** @typedef {{ route: keyof typeof KEPT, query: string, body?: GameRecord, reply: any }} Answer */

/** How many answers are kept for each route. The review of a club's file takes megabytes. */
const KEPT = { game: 200, query: 50, rules: 8, try: 5, puzzles: 3, analyse: 2 };

/** Milliseconds after which a request about a room is taken to be lost, so that it is made again. */
const ROOM_PATIENCE = 10_000;

/** @type {Answer[]} the latest first */
let answers = [];

/** For when tables may have been solved since the answers came. */
export function forgetAnswers() {
  answers = [];
}

/**
 * @param {keyof typeof KEPT} route
 * @param {Fields} parameters
 * @param {GameRecord} [body]
 */
async function askOnce(route, parameters, body) {
  const query = queryString(parameters);
  const known = answers.find((each) => each.route === route && each.query === query && each.body === body);
  if (known) return forThisView(Promise.resolve(known.reply));

  const reply = await ask(route, parameters, body === undefined ? {} : { method: "POST", body });
  keep({ route, query, body, reply });
  return reply;
}

/** @param {Answer} answer */
function keep(answer) {
  const stale = answers.filter(({ route }) => route === answer.route).slice(KEPT[answer.route] - 1);
  answers = [answer, ...answers.filter((each) => !stale.includes(each))];
}

/** @param {Game} game */
function parametersOf({ rules, start, history }) {
  return { ...rules.parameters, position: start, moves: history.join(" ") };
}

/**
 * @param {Fields} rules
 * @returns {Promise<Catalogue>}
 */
export async function getCatalogue(rules) {
  const reply = await askOnce("rules", rules);
  // From now on the address spells these rules as the server does.
  const query = queryString(reply.rule_sets[0].parameters);
  if (query !== queryString(rules)) keep({ route: "rules", query, reply });
  return reply;
}

/**
 * @param {Fields} rules
 * @param {string} [position]
 * @param {string[]} moves
 * @param {Fields} tags for its PGN
 * @returns {Promise<Game>}
 */
export function getGame(rules, position, moves = [], tags = {}) {
  return askOnce("game", { ...rules, position: position || "start", moves: moves.join(" "), ...tags });
}

/**
 * @param {Game} game
 * @returns {Promise<Ranking>}
 */
export function getRanking(game) {
  return askOnce("query", parametersOf(game));
}

/**
 * @param {Game} game
 * @param {{ level: string, seed: string }} bot
 * @returns {Promise<{ move: string }>}
 */
export function getBotMove(game, bot) {
  return ask("bot", { ...parametersOf(game), ...bot });
}

/**
 * @param {Fields} rules for the games that state none of their own, or with `judge_by` for all
 * @param {GameRecord} record
 * @returns {Promise<Reviews>}
 */
export function getReviews(rules, record) {
  return askOnce("analyse", rules, record);
}

/**
 * @param {Fields} parameters the rules, and which puzzles
 * @param {GameRecord} [record] the games to find them in, instead of seeded ones
 * @returns {Promise<{ puzzles: Puzzle[] }>}
 */
export function getPuzzles(parameters, record) {
  return askOnce("puzzles", parameters, record);
}

/**
 * @param {Game} game
 * @param {string} move
 * @returns {Promise<JudgedMove>}
 */
export function getJudgement(game, move) {
  return askOnce("try", { ...parametersOf(game), move });
}

/** @param {string | undefined} token */
function asHolderOf(token) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  return { headers, signal: AbortSignal.timeout(ROOM_PATIENCE) };
}

/**
 * @param {Fields} parameters the rules, and the host's `side`
 * @returns {Promise<Room & { token: string }>}
 */
export function openRoom(parameters) {
  return send("rooms", parameters, { method: "POST" });
}

/**
 * @param {string} room
 * @param {string | undefined} token
 * @returns {Promise<Room>}
 */
export function getRoom(room, token) {
  return forThisView(send(`rooms/${encodeURIComponent(room)}`, {}, asHolderOf(token)));
}

/**
 * @param {string} room
 * @param {string | undefined} token
 * @param {"join" | "move" | "resign" | "rematch"} action
 * @param {Fields} parameters
 * @returns {Promise<Room>}
 */
export function actInRoom(room, token, action, parameters) {
  const route = `rooms/${encodeURIComponent(room)}/${action}`;
  return forThisView(send(route, parameters, { method: "POST", ...asHolderOf(token) }));
}
