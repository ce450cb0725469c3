// The records that a person pasted or opened. They are too large for the address, which names one by its key.

import { newToken } from "./address.js";

/**
 * A file stays as bytes, since the server reads more encodings than a browser does.
 * @typedef {string | ArrayBuffer} GameRecord
 */

const STORE = "records";

/** @type {Map<string, GameRecord>} those of this visit, which work even where the browser stores nothing */
const atHand = new Map();

/** @type {Set<string>} the keys of those that the browser would not take */
const unstored = new Set();

export function areRecordsStored() {
  return unstored.size === 0;
}

/**
 * @param {GameRecord} record
 * @returns {Promise<string>} its key, which is the same if the same text is pasted again
 */
export async function keepRecord(record) {
  const key = [...atHand.keys()].find((known) => atHand.get(known) === record) ?? newToken().slice(0, 12);
  atHand.set(key, record);
  await put(key);
  return key;
}

/**
 * The room that this frees goes to the records that did not fit.
 * @param {string} key
 */
export async function deleteRecord(key) {
  atHand.delete(key);
  unstored.delete(key);
  await inStore("readwrite", (store) => store.delete(key));
  for (const waiting of unstored) await put(waiting);
}

export async function recordKeys() {
  const keys = await inStore("readonly", (store) => store.getAllKeys());
  return (keys ?? []).map(String);
}

/** @param {string} key of a record at hand */
async function put(key) {
  if (await inStore("readwrite", (store) => store.put(atHand.get(key), key))) unstored.delete(key);
  else unstored.add(key);
}

/**
 * @param {string | undefined} key
 * @returns {Promise<GameRecord | undefined>} nothing if this browser does not have it
 */
export async function findRecord(key) {
  if (!key) return undefined;
  const record = atHand.get(key) ?? (await inStore("readonly", (store) => store.get(key)));
  if (record) atHand.set(key, record);
  return record;
}

/**
 * Runs one transaction, and gives its request's result, or nothing if the browser refuses.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T | undefined>}
 */
function inStore(mode, work) {
  /** @type {Promise<T>} */
  const result = new Promise((resolve, reject) => {
    const opening = indexedDB.open("trilha");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = work(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  });
  return result.catch(() => undefined);
}
