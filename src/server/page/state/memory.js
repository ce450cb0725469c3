// What the browser keeps between visits, for all of its tabs. Nothing is ever dropped to make room:
// what does not fit lasts until a reload, and the page says so.

const PREFIX = "trilha:";

/** @type {Map<string, string>} what the browser would not take, by name */
const unstored = new Map();

export function isAllStored() {
  return unstored.size === 0;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function store(name, value) {
  write(name, JSON.stringify(value));
}

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function stored(name, otherwise) {
  const read = () => JSON.parse(unstored.get(name) ?? localStorage.getItem(PREFIX + name) ?? "null");
  return unlessRefused(read) ?? otherwise;
}

/**
 * What follows `start` in each name that starts so.
 * @param {string} start
 */
export function storedUnder(start) {
  const keys = unlessRefused(() => Object.keys(localStorage)) ?? [];
  const names = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  const wanted = [...new Set([...names, ...unstored.keys()])].filter((name) => name.startsWith(start));
  return wanted.map((name) => name.slice(start.length));
}

/**
 * The room that this frees goes to whatever did not fit.
 * @param {string} name
 */
export function discard(name) {
  unstored.delete(name);
  unlessRefused(() => localStorage.removeItem(PREFIX + name));
  for (const [waiting, text] of unstored) write(waiting, text);
}

/** @param {(name: string) => void} listener hears of what another tab stores or discards */
export function watchOtherTabs(listener) {
  addEventListener("storage", ({ key }) => listener(key?.slice(PREFIX.length) ?? ""));
}

/**
 * A browser may have its storage switched off, and then throws at any use of it.
 * @template T
 * @param {() => T} use
 */
export function unlessRefused(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
function write(name, text) {
  try {
    localStorage.setItem(PREFIX + name, text);
    unstored.delete(name);
  } catch {
    unstored.set(name, text);
  }
}
