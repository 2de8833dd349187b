// The whole box as one file.
import { call } from "../../runtime/client.js";
import { Failure } from "../../runtime/failure.js";
import { isMoment, isZone, today } from "../card/moments.js";
import { download } from "../kit/transfer.js";
import { load, write } from "./store.js";

/** @import { Entry } from "../types.js" */

const FORMAT = "pagecomb-box";
const VERSION = 1;

export async function backUp() {
  const text = JSON.stringify({ format: FORMAT, version: VERSION, entries: await load() }, null, 1);
  download(`${FORMAT}-${today()}.json`, new Blob([text], { type: "application/json" }));
}

/**
 * Add a file's entries to the box, all or none, and count them. Of two versions of an entry the later one stays.
 * @param {Blob} file
 */
export async function restore(file) {
  const entries = await readEntries(file);
  const saved = new Map((await load()).map((entry) => [entry.id, entry.saved]));
  const newer = entries.filter((entry) => entry.saved > (saved.get(entry.id) ?? ""));
  await write(newer);
  return newer.length;
}

/**
 * @param {Blob} file
 * @returns {Promise<Entry[]>}
 */
async function readEntries(file) {
  const box = await new Response(file).json().catch(() => null);
  if (box?.format === FORMAT && box.version > VERSION) throw new Failure("box-newer", `version ${box.version}`);
  if (box?.format !== FORMAT || !Array.isArray(box.entries)) throw new Failure("box-damaged", "not a box");
  /** @type {Entry[]} */
  const stated = box.entries;
  const results = await call("check_results", { results: stated.map((entry) => entry?.result ?? null) });
  const entries =
    results &&
    stated.map(({ id, saved, scale, time_zone }, at) => ({ id, saved, result: results[at], scale, time_zone }));
  if (!entries?.every(isSound)) throw new Failure("box-damaged", "an entry is damaged");
  return entries;
}

/** @param {Entry} entry */
function isSound({ id, saved, scale, time_zone, result: { recipes, events, language } }) {
  return (
    typeof id === "string" &&
    typeof saved === "string" &&
    !Number.isNaN(Date.parse(saved)) &&
    Number.isFinite(scale) &&
    scale > 0 &&
    (time_zone === null || isZone(time_zone)) &&
    (language === null || /^[a-z]{2,3}$/.test(language)) &&
    recipes.length + events.length === 1 &&
    events.every(({ start, end, doors }) => [start, end ?? start, doors ?? start].every(isMoment))
  );
}
