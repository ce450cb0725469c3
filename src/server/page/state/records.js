// The records that a person pasted or opened. They are too large for the address, which names one by its key.

/**
 * A file stays as bytes, since the server reads more encodings than a browser does.
 * @typedef {string | ArrayBuffer} GameRecord
 */

const STORE = "records";

const MOST_KEPT = 30;

/** @type {Map<string, GameRecord>} those of this visit, which work even where the browser stores nothing */
const atHand = new Map();

/**
 * @param {GameRecord} record
 * @returns {Promise<string>} its key
 */
export async function keepRecord(record) {
  // Keys sort by age. The random part keeps a link from naming another browser's record.
  const key = `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;
  atHand.set(key, record);
  await inStore("readwrite", (store) => {
    store.put(record, key);
    const keys = store.getAllKeys();
    keys.onsuccess = () => keys.result.slice(0, -MOST_KEPT).forEach((old) => store.delete(old));
    return keys;
  });
  return key;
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
