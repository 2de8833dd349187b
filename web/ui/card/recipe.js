import { nameOf } from "../box/entries.js";
import { attempt, button } from "../kit/controls.js";
import { fill, h, outLink } from "../kit/dom.js";
import { recall, remember } from "../kit/preferences.js";
import { copy } from "../kit/transfer.js";
import { duration, t } from "../kit/words.js";
import { openCookMode } from "./cook.js";
import { correctable, recipeForm } from "./correct.js";
import { doubt, doubtIfUnsure } from "./doubts.js";
import { adapted, listText, openExport, shoppingList } from "./exporting.js";
import { eyebrow, from, printButton, quoted, saveButton } from "./parts.js";
import { tickList } from "./rows.js";
import { stepper } from "./stepper.js";

/** @import { Entry, Recipe } from "../types.js" */

/** @param {Entry} entry */
export function recipeCard(entry) {
  const card = h("article", { class: "card recipe", itemscope: true, itemtype: "https://schema.org/Recipe" });
  return correctable(card, entry, recipeForm, (correct) => recipeView(card, entry, correct));
}

/**
 * @param {HTMLElement} card
 * @param {Entry} entry
 * @param {HTMLElement} correct
 */
function recipeView(card, entry, correct) {
  const ticked = { ingredients: new Set(), steps: new Set() };
  const ingredients = h("div", quoted(entry));
  const steps = h("div", quoted(entry));
  const [conversionNote, scaleNote] = [h("small", { class: "hint" }), h("div")];
  let shown = entry.result;
  let units = recall("units");
  let turn = 0;

  const drawRows = () => {
    const [recipe] = shown.recipes;
    fill(ingredients, tickList("ingredients", recipe.ingredients, ticked.ingredients, entry.scale));
    fill(steps, tickList("steps", recipe.steps, ticked.steps));
    const isEstimated = recipe.ingredients.some((row) => row.text.includes("≈"));
    fill(conversionNote, isEstimated && t("≈ marks an estimate between cups and weight."));
    fill(
      scaleNote,
      entry.scale !== 1 &&
        recipe.steps.length > 0 &&
        doubt(t("Times and tin sizes stay the same. Check the amounts in the steps.")),
    );
  };
  // A quick second click may be answered before the first.
  const adapt = async () => {
    const asked = ++turn;
    const answer = await adapted(entry, units);
    if (asked !== turn) return;
    shown = answer;
    drawRows();
  };
  /** @param {string} choice */
  const chooseUnits = (choice) => {
    remember("units", (units = choice));
    return adapt();
  };
  const copyList = () => {
    const [recipe] = shown.recipes;
    const needed = recipe.ingredients.filter((_, place) => !ticked.ingredients.has(place));
    return copy(shoppingList([{ ...shown, recipes: [{ ...recipe, ingredients: needed }] }]).then(listText));
  };
  const cook = () => openCookMode({ ...entry, result: shown }, ticked.ingredients).addEventListener("close", drawRows);

  drawRows();
  if (units || entry.scale !== 1) attempt(adapt);
  const [recipe] = entry.result.recipes;
  return [
    heading(entry),
    h(
      "div",
      { class: "actions toolbar" },
      saveButton([entry], "primary"),
      recipe.steps.length > 0 && button("pot", t("Cook"), cook),
      button("download", t("Export"), () => openExport([entry], { units })),
      printButton(card),
      correct,
    ),
    h(
      "div",
      { class: "columns" },
      h(
        "section",
        {},
        h("h3", {}, t("Ingredients")),
        h("div", { class: "amounts" }, stepper(entry, adapt), unitSwitch(entry, units, chooseUnits)),
        ingredients,
        conversionNote,
        button("basket", t("Copy as shopping list"), copyList),
        h("small", { class: "hint" }, t("What you tick off is left out.")),
      ),
      h(
        "section",
        {},
        h("h3", {}, t("Method")),
        scaleNote,
        steps,
        !recipe.steps.length && doubt(t("No steps were found.")),
      ),
    ),
  ];
}

/** @param {Entry} entry */
function heading(entry) {
  const [recipe] = entry.result.recipes;
  const { title, author, image, lines } = recipe;
  const photo = outLink(image, (host) => t("Photo at {host}", { host }), { itemprop: "image" });
  const byline = [author && h("span", { itemprop: "author", ...from(lines.author) }, author), photo];
  return h(
    "header",
    {},
    eyebrow(t("Recipe"), entry),
    h("h2", title ? { itemprop: "name", ...quoted(entry), ...from(lines.title) } : { class: "missing" }, nameOf(entry)),
    byline.some(Boolean) && h("p", { class: "byline" }, byline),
    times(recipe),
    doubtIfUnsure(recipe),
  );
}

/** @param {Recipe} recipe */
function times(recipe) {
  const kinds = /** @type {const} */ ([
    ["prep_minutes", "prepTime", t("Preparation")],
    ["cook_minutes", "cookTime", t("Cooking")],
    ["total_minutes", "totalTime", t("Total")],
  ]);
  const stated = kinds.flatMap(([key, itemprop, label]) => {
    const minutes = recipe[key];
    if (!minutes) return [];
    const time = h("time", { itemprop, datetime: `PT${minutes}M` }, duration(minutes));
    return h("div", from(recipe.lines[key]), h("dt", {}, label), h("dd", {}, time));
  });
  return stated.length > 0 && h("dl", { class: "times" }, stated);
}

/**
 * @param {Entry} entry
 * @param {string} chosen
 * @param {(units: string) => unknown} onChoice
 */
function unitSwitch(entry, chosen, onChoice) {
  const choices = Object.entries({ "": t("As written"), metric: t("Metric"), us: t("US") }).map(([units, label]) => {
    const onchange = () => attempt(() => onChoice(units));
    return h("label", {}, h("input", { type: "radio", name: entry.id, checked: units === chosen, onchange }), label);
  });
  return h("div", { class: "switch", role: "radiogroup", "aria-label": t("Units") }, choices);
}
