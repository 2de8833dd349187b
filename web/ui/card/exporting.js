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

/** @typedef {{units?: string, reminder?: string}} Choices What a card shows; the remembered ones by default. */

/**
 * Each format under the apps that take it.
 * @param {boolean} hasRecipes
 * @returns {Record<string, {name: string, use: string, isPasted?: boolean}>}
 */
const descriptions = (hasRecipes) => ({
  ics: { name: t("Calendar"), use: t("An .ics file, for Apple Calendar, Outlook and most others") },
  jsonld: {
    name: hasRecipes ? "Mealie, Tandoor" : "JSON-LD",
    use: hasRecipes ? t("JSON-LD, to paste into their import") : t("schema.org data, for other programs"),
    isPasted: true,
  },
  paprika: { name: "Paprika", use: t("A file to import into the app") },
  nextcloud: { name: "Nextcloud Cookbook", use: t("A zip to unpack into your recipe folder") },
  markdown: { name: t("Obsidian, notes"), use: t("Text in Markdown"), isPasted: true },
  cooklang: { name: "Cooklang", use: t("A recipe as a plain text file"), isPasted: true },
  csv: { name: t("Spreadsheet"), use: t("A CSV file") },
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

/** @param {{text: string}[]} items */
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
  /** @type {Record<string, string[]>} */
  const holds = await call("formats");
  const described = Object.entries(descriptions(kinds.includes("recipes")));
  const offered = described.filter(([format]) => kinds.some((kind) => holds[format].includes(kind)));
  const rows = offered.map(([format, { name, use, isPasted }]) => {
    const copyText = () => copy(exported(entries, format, choices).then((file) => file.text()));
    const save = () => downloadAs(entries, format, choices);
    const isPartial = kinds.some((kind) => !holds[format].includes(kind));
    const only = holds[format].includes("recipes") ? t("Recipes only") : t("Events only");
    return h(
      "li",
      {},
      h("div", {}, h("strong", {}, name), " ", isPartial && h("span", { class: "badge" }, only), h("small", {}, use)),
      isPasted &&
        entries.length === 1 &&
        button("copy", t("Copy"), copyText, { "aria-label": `${t("Copy")}: ${name}` }),
      button("download", t("Download"), save, { "aria-label": `${t("Download")}: ${name}` }),
    );
  });
  openDialog(t("Export"), [h("ul", { class: "formats" }, rows)]);
}
