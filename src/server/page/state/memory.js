// What the browser keeps between visits. Where it allows no storage, things last until a reload.

const PREFIX = "trilha:";

/** @type {Map<string, string>} what could not be stored */
const unstored = new Map();

/**
 * Keeps a value for this browser tab, and for those that have none of their own.
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  write("sessionStorage", name, value);
  write("localStorage", name, value);
}

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  return read("sessionStorage", name) ?? read("localStorage", name) ?? otherwise;
}

/**
 * Changes a value that all of the browser's tabs have in common.
 * @template T
 * @param {string} name
 * @param {T} value
 */
export function share(name, value) {
  write("localStorage", name, value);
}

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function shared(name, otherwise) {
  return read("localStorage", name) ?? otherwise;
}

/**
 * @param {"sessionStorage" | "localStorage"} storage
 * @param {string} name
 * @param {unknown} value
 */
function write(storage, name, value) {
  const text = JSON.stringify(value);
  try {
    window[storage].setItem(PREFIX + name, text);
    unstored.delete(storage + name);
  } catch {
    unstored.set(storage + name, text);
  }
}

/**
 * @param {"sessionStorage" | "localStorage"} storage
 * @param {string} name
 */
function read(storage, name) {
  try {
    return JSON.parse(unstored.get(storage + name) ?? window[storage].getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}
