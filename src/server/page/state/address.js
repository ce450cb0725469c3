// A place in the page, and its spelling as an address such as #explore?rules=trilha&moves=d6+f4.

/** @typedef {"explore" | "setup" | "play" | "room" | "train" | "review" | "games"} Mode */
/** @typedef {Record<string, string | undefined>} Fields */

/**
 * @typedef {object} Place
 * @property {Mode} mode
 * @property {Fields} rules the server's parameters for them
 * @property {Fields} state all else that the mode's view shows
 */

/** @type {Record<Mode, string[]>} The fields of a state, each under the first mode whose view has it. */
const STATE_FIELDS = {
  explore: ["id", "position", "moves", "ply", "step"],
  setup: ["text", "done"],
  play: ["given", "hint", "level", "seed", "side", "next_level", "next_side"],
  room: ["room", "invitation"],
  train: ["difficulty", "theme", "record", "puzzle", "wrong", "line", "answer", "judge_by"],
  review: [
    "game",
    "title",
    "played_under",
    "lacked",
    "white",
    "black",
    "date",
    "result",
    "resigned",
    "about",
  ],
  games: [],
};

const MODES = /** @type {Mode[]} */ (Object.keys(STATE_FIELDS));

/**
 * Any field that no view knows is taken for a rule, so that only the server lists the options.
 * @param {string} hash
 * @returns {Place}
 */
export function readAddress(hash) {
  const [name, query] = hash.slice(1).split("?");
  /** @type {Place} */
  const place = { mode: MODES.find((mode) => mode === name) ?? "explore", rules: {}, state: {} };
  const stateFields = Object.values(STATE_FIELDS).flat();
  for (const [field, value] of new URLSearchParams(query)) {
    (stateFields.includes(field) ? place.state : place.rules)[field] = value;
  }
  return place;
}

/**
 * Rules from an address or the storage. `morabaraba` once named twelve men with no limit and no ban.
 * Since it has had a ban, the server has always spelt that out beside it.
 * @param {Fields} rules
 * @returns {Fields} the same object, unless they are in the old spelling
 */
export function rulesAsMeant(rules) {
  if (rules.rules !== "morabaraba" || "return_ban" in rules || "return-ban" in rules) return rules;
  return { ...rules, rules: "twelve", limit: rules.limit ?? "none" };
}

/** @param {Place} place */
export function writeAddress({ mode, rules, state }) {
  return `#${mode}?${queryString({ ...rules, ...state })}`;
}

/**
 * The whole address of a place, to send to somebody.
 * @param {Place} place
 */
export function linkTo(place) {
  return String(new URL(writeAddress(place), location.href));
}

/** @param {Fields} fields those that are empty are left out */
export function queryString(fields) {
  const given = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return String(new URLSearchParams(given));
}

/**
 * @param {Fields} one as the server spells them
 * @param {Fields} other
 */
export function sameRules(one, other) {
  return queryString(one) === queryString(other);
}

/** @param {Fields} state */
export function movesOf({ moves = "" }) {
  return moves.split(" ").filter(Boolean);
}

/**
 * A count from the address, kept between 0 and `most`.
 * @param {string | undefined} text
 * @param {number} most
 * @param {number} otherwise
 */
export function count(text, most, otherwise) {
  return text && /^\d+$/.test(text) ? Math.min(Number(text), most) : otherwise;
}

/** 128 random bits, in hexadecimal. */
export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A seed for the bot or a puzzle, short enough to read in an address. */
export function newSeed() {
  return `${Math.floor(Math.random() * 1e6)}`;
}
