import { t } from "../kit/words.js";

/** @import { Entry, Result } from "../types.js" */

/**
 * One entry for each recipe and each event of a page.
 * @param {Result} result
 * @returns {Entry[]}
 */
export function entriesOf(result) {
  const singles = [
    ...result.recipes.map((recipe) => ({ ...result, recipes: [recipe], events: [] })),
    ...result.events.map((event) => ({ ...result, recipes: [], events: [event] })),
  ];
  const now = new Date().toISOString();
  return singles.map((single) => ({
    id: newId(),
    added: now,
    changed: now,
    result: single,
    scale: 1,
    time_zone: null,
  }));
}

// `crypto.randomUUID` is missing where the site is served over plain http.
const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @param {Entry} entry */
export const isRecipe = (entry) => entry.result.recipes.length > 0;

/** @param {Entry} entry */
export const isEvent = (entry) => !isRecipe(entry);

/** @param {Entry} entry */
export function nameOf({ result: { recipes, events } }) {
  return recipes.length ? recipes[0].title || t("Untitled recipe") : events[0].name || t("Untitled event");
}

/**
 * Whether an entry holds every word of a query, whatever the case and accents.
 * @param {Entry} entry
 * @param {string} query
 */
export function matches({ result }, query) {
  const texts = [
    result.url,
    ...result.recipes.flatMap((recipe) => [recipe.title, recipe.author, ...recipe.ingredients.map((row) => row.text)]),
    ...result.events.flatMap(({ name, location, description }) => [
      name,
      location?.name,
      location?.address,
      description,
    ]),
  ];
  const searched = fold(texts.join(" "));
  return fold(query)
    .split(/\s+/)
    .every((word) => searched.includes(word));
}

/** @param {string} text */
const fold = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
