// Exports and shopping lists. Python writes them; this hands it what the person sees.
import { call } from "../../runtime/client.js";
import { isRecipe } from "../box/entries.js";
import { button, openDialog } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { recall } from "../kit/preferences.js";
import { copy, download } from "../kit/transfer.js";
import { t } from "../kit/words.js";
import { inZone } from "./moments.js";

/** @import { Entry, Result } from "../types.js" */

/** @typedef {{units?: string, reminder?: string}} Choices */

/** @returns {Record<string, {name: string, use: string, isPasted?: boolean}>} */
const descriptions = () => ({
  ics: { name: "iCalendar", use: t("For Apple Calendar, Outlook, Thunderbird and most others") },
  jsonld: { name: "JSON-LD", use: t("schema.org data, for Mealie and Tandoor"), isPasted: true },
  paprika: { name: "Paprika", use: t("For the Paprika recipe manager") },
  nextcloud: { name: "Nextcloud Cookbook", use: t("Unpack it into your recipe folder") },
  markdown: { name: "Markdown", use: t("For Obsidian and other notes"), isPasted: true },
  cooklang: { name: "Cooklang", use: t("A recipe as a plain text file"), isPasted: true },
  csv: { name: "CSV", use: t("For a spreadsheet") },
});

/**
 * An entry's result as the person has set it: scaled, converted, or placed in a time zone.
 * @param {Entry} entry
 * @param {string} [units]
 * @returns {Promise<Result>}
 */
export async function adapted(entry, units = recall("units")) {
  const { result, scale, time_zone } = entry;
  if (!isRecipe(entry)) return { ...result, events: [inZone(result.events[0], time_zone)] };
  return scale === 1 && !units ? result : call("adapt", { result, factor: scale, units });
}

/**
 * @param {Result[]} results
 * @returns {Promise<{text: string, recipes: string[]}[]>}
 */
export const shoppingList = (results) => call("shopping_list", { results });

/** @param {Awaited<ReturnType<typeof shoppingList>>} items */
export const listText = (items) => items.map((item) => item.text).join("\n");

/**
 * @param {Entry[]} entries
 * @param {string} format
 * @param {Choices} choices
 */
async function exported(entries, format, { units, reminder = recall("reminder") }) {
  const results = await Promise.all(entries.map((entry) => adapted(entry, units)));
  const reminder_minutes = reminder ? Number(reminder) : null;
  const file = await call("export", { results, format, reminder_minutes, now: new Date().toISOString() });
  const bytes = Uint8Array.from(atob(file.data), (character) => character.charCodeAt(0));
  return new File([bytes], file.name, { type: file.media_type });
}

/**
 * @param {Entry[]} entries
 * @param {string} format
 * @param {Choices} choices
 */
export async function downloadAs(entries, format, choices) {
  const file = await exported(entries, format, choices);
  download(file.name, file);
}

/**
 * Offer every format that can hold some of these entries.
 * @param {Entry[]} entries
 * @param {Choices} [choices]
 */
export async function openExport(entries, choices = {}) {
  const kinds = entries.map((entry) => (isRecipe(entry) ? "recipes" : "events"));
  /** @type {string[]} */
  const formats = await call("formats", { kinds });
  const offered = Object.entries(descriptions()).filter(([format]) => formats.includes(format));
  const rows = offered.map(([format, { name, use, isPasted }]) => {
    const copyText = () => copy(exported(entries, format, choices).then((file) => file.text()));
    const save = () => downloadAs(entries, format, choices);
    return h(
      "li",
      {},
      h("div", {}, h("strong", {}, name), h("small", {}, use)),
      isPasted && entries.length === 1 && button("copy", t("Copy"), copyText, { "aria-label": `${t("Copy")} ${name}` }),
      button("download", t("Download"), save, { "aria-label": `${t("Download")} ${name}` }),
    );
  });
  openDialog(t("Export"), [h("ul", { class: "formats" }, rows)]);
}
