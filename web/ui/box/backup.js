// The whole box as one file. docs/browser.md describes it, and every later release has to read it.
import { call } from "../../runtime/client.js";
import { Failure } from "../../runtime/failure.js";
import { isMoment, isZone, today } from "../card/moments.js";
import { download } from "../kit/transfer.js";
import { load, write } from "./store.js";

/** @import { Entry, Result } from "../types.js" */

const FORMAT = "pagecomb-box";
const VERSION = 1;
const ID = /^[\w-]{1,64}$/;
const INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/;

export async function backUp() {
  const text = JSON.stringify({ format: FORMAT, version: VERSION, entries: await load() }, null, 1);
  download(`${FORMAT}-${today()}.json`, new Blob([text], { type: "application/json" }));
}

/**
 * Add a file's entries to the box, all or none, and count them. Of two versions of an entry the later one stays.
 * @param {File} file
 */
export async function restore(file) {
  const entries = await readEntries(file);
  const latest = new Map((await load()).map((entry) => [entry.id, entry]));
  for (const entry of entries) if (entry.changed > (latest.get(entry.id)?.changed ?? "")) latest.set(entry.id, entry);
  const newer = entries.filter((entry) => latest.get(entry.id) === entry);
  await write(newer);
  return newer.length;
}

/**
 * @param {File} file
 * @returns {Promise<Entry[]>}
 */
async function readEntries(file) {
  const box = await readJson(file).catch(() => null);
  if (box?.format === FORMAT && box.version > VERSION) throw new Failure("backup-newer", file.name);
  if (box?.format !== FORMAT || box.version !== VERSION || !Array.isArray(box.entries)) {
    throw new Failure("backup-unreadable", file.name);
  }
  /** @type {any[]} */
  const stated = box.entries;
  /** @type {(Result | null)[]} */
  const results = await call("check_results", { results: stated.map((entry) => entry?.result ?? null) });
  return results.map((result, place) => {
    const { id, added, changed, scale, time_zone } = stated[place] ?? {};
    const entry = result && { id, added: instant(added), changed: instant(changed), result, scale, time_zone };
    const fault = entry ? faultOf(entry) : "result";
    if (!entry || fault) throw new Failure("backup-damaged", `${file.name}: entries[${place}].${fault}`);
    return entry;
  });
}

/**
 * An editor may have saved the file again as UTF-16.
 * @param {File} file
 */
async function readJson(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
  return JSON.parse(new TextDecoder(encoding, { fatal: true }).decode(bytes));
}

/**
 * An instant in the one spelling that sorts as text; empty if it is none.
 * @param {unknown} value
 */
function instant(value) {
  return (typeof value === "string" && INSTANT.test(value) && new Date(value).toJSON()) || "";
}

/**
 * The first key of an entry that can't be right.
 * @param {Entry} entry
 */
function faultOf({ id, added, changed, scale, time_zone, result: { recipes, events, language } }) {
  const checks = {
    id: typeof id === "string" && ID.test(id),
    added,
    changed,
    scale: Number.isFinite(scale) && scale > 0,
    time_zone: time_zone === null || isZone(time_zone),
    result:
      recipes.length + events.length === 1 &&
      (language === null || /^[a-z]{2,3}$/.test(language)) &&
      events.every(({ start, end, doors }) => [start, end ?? start, doors ?? start].every(isMoment)),
  };
  return Object.entries(checks).find(([, isSound]) => !isSound)?.[0];
}
