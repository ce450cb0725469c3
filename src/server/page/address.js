// The page's whole state is its address, such as #explore?rules=trilha&moves=d6+f4, so any view can be shared.

/** @typedef {"explore" | "setup" | "play" | "review"} Mode */
/** @typedef {Record<string, string | undefined>} State */
/** @typedef {{ mode: Mode, rules: State, state: State }} Address */

/** @type {Mode[]} */
const MODES = ["explore", "setup", "play", "review"];

const RULE_NAMES = ["rules", "men", "diagonals", "flying", "limit", "full_board"];

/** @returns {Address} */
function read() {
  const [name, query] = location.hash.slice(1).split("?");
  /** @type {Address} */
  const found = { mode: MODES.find((mode) => mode === name) ?? "explore", rules: {}, state: {} };
  for (const [key, value] of new URLSearchParams(query)) {
    (RULE_NAMES.includes(key) ? found.rules : found.state)[key] = value;
  }
  return found;
}

export let address = read();

/** @type {Map<string, State>} where each mode was left under each set of rules */
const leftAt = new Map();

const placeOf = (/** @type {Mode} */ mode) => `${mode}?${queryString(address.rules)}`;

/** @type {() => void} */
let changed = () => {};

/** @param {() => void} listener */
export function watchAddress(listener) {
  changed = listener;
  addEventListener("hashchange", () => {
    address = read();
    changed();
  });
}

/** @param {State} state */
export function queryString(state) {
  return String(
    new URLSearchParams(Object.entries(state).flatMap(([key, value]) => (value ? [[key, value]] : []))),
  );
}

/**
 * Changes the address to say what is already shown.
 * @param {Partial<Address>} changes
 */
export function note(changes) {
  const isNewPlace = changes.mode !== undefined && changes.mode !== address.mode;
  address = { ...address, ...changes };
  leftAt.set(placeOf(address.mode), address.state);
  const hash = `#${address.mode}?${queryString({ ...address.rules, ...address.state })}`;
  try {
    history[isNewPlace ? "pushState" : "replaceState"](null, "", hash);
  } catch {
    // Safari allows only so many changes a second, and the next one catches up.
  }
}

/**
 * Changes the address, and shows it.
 * @param {Partial<Address>} changes
 */
export function go(changes) {
  note(changes);
  changed();
}

/** @param {Mode} mode */
export function goBackTo(mode) {
  go({ mode, state: leftAt.get(placeOf(mode)) ?? {} });
}

/** @param {State} state */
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
