// The box: entries in IndexedDB, on this device only.
import { Failure } from "../../runtime/failure.js";

/** @import { Entry } from "../types.js" */

const DATABASE = "pagecomb";
const VERSION = 1;
const STORE = "entries";

/** @type {WeakSet<Entry>} The entries on this page that are in the box, and so follow the person's changes. */
const kept = new WeakSet();

/** @param {Entry} entry */
export const isKept = (entry) => kept.has(entry);

/** Every entry, the latest first. */
export async function load() {
  /** @type {Entry[]} */
  const entries = (await transact("readonly", (store) => store.getAll())).result;
  for (const entry of entries) kept.add(entry);
  return entries.sort((first, second) => second.added.localeCompare(first.added));
}

/**
 * Put entries into the box. One that is there already, word for word, isn't added again.
 * @param {Entry[]} entries
 */
export async function keep(entries) {
  const twins = new Map((await load()).map((entry) => [serialize(entry.result), entry]));
  const now = new Date().toISOString();
  for (const entry of entries) {
    const { id, added } = kept.has(entry) ? entry : (twins.get(serialize(entry.result)) ?? { ...entry, added: now });
    Object.assign(entry, { id, added, changed: now });
  }
  await write(entries);
  // Not awaited: Firefox asks the person first.
  navigator.storage?.persist?.().catch(() => {});
}

/**
 * Store the changes to those entries that are in the box.
 * @param {Entry[]} entries
 */
export async function update(entries) {
  const changed = new Date().toISOString();
  if (entries.some(isKept)) await write(entries.filter(isKept).map((entry) => Object.assign(entry, { changed })));
}

/**
 * Store entries as they are, all or none.
 * @param {Entry[]} entries
 */
export async function write(entries) {
  await transact("readwrite", (store) => entries.forEach((entry) => store.put(JSON.parse(serialize(entry)))));
  for (const entry of entries) kept.add(entry);
}

/** @param {Entry[]} entries */
export async function remove(entries) {
  await transact("readwrite", (store) => entries.forEach((entry) => store.delete(entry.id)));
  for (const entry of entries) kept.delete(entry);
}

/** Whether the browser has promised not to drop the box when space runs short. */
export async function isLasting() {
  return (await navigator.storage?.persisted?.().catch(() => false)) ?? false;
}

/**
 * JSON with no line numbers, which mean nothing away from their page.
 * @param {object} value
 */
function serialize(value) {
  return JSON.stringify(value, (key, member) => (key !== "lines" ? member : Array.isArray(member) ? [] : {}));
}

/**
 * What `work` returns, once its transaction is safely over.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => T} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  let database;
  try {
    database = await open();
    const transaction = database.transaction(STORE, mode);
    const outcome = work(transaction.objectStore(STORE));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return outcome;
  } catch (error) {
    const isNewer = error instanceof DOMException && error.name === "VersionError";
    throw new Failure(isNewer ? "box-newer" : "storage", String(error));
  } finally {
    database?.close(); // an open connection would block a later version's upgrade
  }
}

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
