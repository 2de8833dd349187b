// The box as a list: search it, tick entries, and act on those.
import { adapted, listText, openExport, shoppingList } from "../card/exporting.js";
import { badge, leaf } from "../card/facts.js";
import { isPast, spellPeriod } from "../card/moments.js";
import { quoted, tally } from "../card/parts.js";
import { tickList } from "../card/rows.js";
import { button, openDialog, toast } from "../kit/controls.js";
import { fill, h, hostOf } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { copy } from "../kit/transfer.js";
import { duration, t } from "../kit/words.js";
import { isEvent, isRecipe, matches, nameOf } from "./entries.js";
import { remove, write } from "./store.js";

/** @import { Entry } from "../types.js" */

// Both last while the person opens an entry and comes back.
/** @type {Set<string>} */
const ticked = new Set();
let query = "";

/**
 * @param {Entry[]} entries
 * @param {() => Promise<void>} onChange Called when entries have left the box or come back.
 */
export function shelf(entries, onChange) {
  const lists = h("div");
  const footer = h("div", { class: "sticky" });
  const shown = () => entries.filter((entry) => matches(entry, query));
  const count = tally((isTicked) => {
    if (isTicked) for (const { id } of shown()) ticked.add(id);
    else ticked.clear();
    drawLists();
  });
  // Ticks outlast a search, so that one list can gather the finds of several.
  const drawActions = () => {
    const chosen = entries.filter((entry) => ticked.has(entry.id));
    count.draw(chosen.length, new Set([...chosen, ...shown()]).size);
    fill(footer, actions(chosen, onChange));
  };
  const drawLists = () => {
    const found = shown();
    const sections = [
      section(t("Recipes"), found.filter(isRecipe), drawActions),
      section(t("Events"), found.filter(isEvent).sort(soonestFirst), drawActions),
    ];
    fill(lists, found.length ? sections : h("p", { class: "hint", role: "status" }, t("Nothing in the box matches.")));
    drawActions();
  };
  const label = t("Name, ingredient or place");
  const search = h("input", { type: "search", value: query, placeholder: label, "aria-label": t("Search") });
  search.addEventListener("input", () => {
    query = search.value;
    drawLists();
  });
  drawLists();
  return h("div", { class: "card shelf" }, search, count.element, lists, footer);
}

/** @type {(first: Entry, second: Entry) => number} */
function soonestFirst(...entries) {
  const [first, second] = entries.map((entry) => entry.result.events[0]);
  return Number(isPast(first)) - Number(isPast(second)) || first.start.localeCompare(second.start);
}

/**
 * @param {string} heading
 * @param {Entry[]} entries
 * @param {() => void} onTick
 */
function section(heading, entries, onTick) {
  const rows = entries.map((entry) => {
    const onchange = () => {
      if (!ticked.delete(entry.id)) ticked.add(entry.id);
      onTick();
    };
    const tick = h("input", { type: "checkbox", checked: ticked.has(entry.id), "aria-label": nameOf(entry), onchange });
    return h("li", {}, h("label", {}, tick), h("a", { href: `#${entry.id}` }, summary(entry)));
  });
  return rows.length > 0 && h("section", {}, h("h2", {}, heading), h("ul", { class: "rows" }, rows));
}

/** @param {Entry} entry */
function summary(entry) {
  const { url, recipes, events } = entry.result;
  const [recipe, event] = [recipes[0], events[0]];
  const facts = recipe
    ? [
        recipe.servings && `${t("Servings")}: ${Math.round(recipe.servings * entry.scale)}`,
        recipe.total_minutes && duration(recipe.total_minutes),
        hostOf(url),
      ]
    : [spellPeriod(event, "short"), event.location?.name];
  return [
    recipe ? h("div", { class: "leaf" }, icon("pot")) : leaf(event),
    h(
      "div",
      {},
      h("strong", quoted(entry), nameOf(entry)),
      " ",
      event && badge(event),
      h("span", { class: "when" }, facts.filter(Boolean).join(" · ")),
    ),
  ];
}

/**
 * @param {Entry[]} chosen
 * @param {() => Promise<void>} onChange
 */
function actions(chosen, onChange) {
  const recipes = chosen.filter(isRecipe);
  const disabled = !chosen.length;
  const undo = async () => {
    await write(chosen);
    await onChange();
    toast(t("Put back"));
  };
  const discard = async () => {
    await remove(chosen);
    ticked.clear();
    await onChange();
    toast(t("Removed: {count}", { count: chosen.length }), button(null, t("Undo"), undo, { class: "plain" }));
  };
  return h(
    "div",
    { class: "actions toolbar" },
    button("basket", t("Shopping list"), () => openShoppingList(recipes), {
      class: "primary",
      disabled: !recipes.length,
    }),
    button("download", t("Export"), () => openExport(chosen), { disabled }),
    button("trash", t("Remove"), discard, { disabled }),
  );
}

/** @param {Entry[]} recipes */
async function openShoppingList(recipes) {
  const items = await shoppingList(await Promise.all(recipes.map((entry) => adapted(entry))));
  // What several recipes need goes first, then each recipe's own.
  const rows = items
    .toSorted(
      (first, second) =>
        second.recipes.length - first.recipes.length || String(first.recipes).localeCompare(String(second.recipes)),
    )
    .map((item) => ({ text: item.text, group: recipes.length > 1 ? item.recipes.join(" + ") : null, lines: [] }));
  /** @type {Set<number>} */
  const inStock = new Set();
  const copyNeeded = () => copy(listText(rows.filter((_, place) => !inStock.has(place))));
  const buttons = [
    button("copy", t("Copy"), copyNeeded, { class: "primary" }),
    h("small", { class: "hint" }, t("What you tick off is left out.")),
  ];
  openDialog(t("Shopping list"), [
    ...tickList("ingredients", rows, inStock),
    h("div", { class: "actions sticky" }, buttons),
  ]);
}
