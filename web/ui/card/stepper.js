// How much of a recipe to make: in servings, or as a multiple where it states none.
import { update } from "../box/store.js";
import { attempt, iconButton } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { locale, t } from "../kit/words.js";
import { from } from "./parts.js";

/** @import { Entry } from "../types.js" */

const FACTORS = [0.25, 0.5, 1, 1.5, 2, 3, 4, 5, 6, 8, 10];
const MOST_SERVINGS = 9999;

/**
 * @param {Entry} entry
 * @param {() => Promise<void>} onChange
 */
export function stepper(entry, onChange) {
  const { servings, lines } = entry.result.recipes[0];
  const changed = () => Promise.all([onChange(), update([entry])]);
  const { label, value, step } = servings ? byServings(entry, servings, changed) : byFactor(entry, changed);
  return h(
    "div",
    { class: "stepper", role: "group", "aria-label": label, ...from(lines.servings) },
    iconButton("minus", t("Less"), () => step(-1)),
    h("span", { "aria-live": "polite", "aria-atomic": "true" }, label, " ", ...value),
    iconButton("plus", t("More"), () => step(1)),
  );
}

/**
 * The number can be typed too, as 36 biscuits are many clicks from 18.
 * @param {Entry} entry
 * @param {number} servings
 * @param {() => unknown} changed
 */
function byServings(entry, servings, changed) {
  const label = t("Servings");
  const current = () => Math.round(servings * entry.scale);
  const input = h("input", { type: "number", min: 1, max: MOST_SERVINGS, value: current(), "aria-label": label });
  const microdata = h("meta", { itemprop: "recipeYield", content: current() });
  /** @param {number} count */
  const choose = (count) => {
    if (!Number.isNaN(count)) entry.scale = Math.min(Math.max(Math.round(count), 1), MOST_SERVINGS) / servings;
    input.value = microdata.content = String(current());
    return changed();
  };
  input.addEventListener("change", () => attempt(() => choose(input.valueAsNumber)));
  return { label, value: [input, microdata], step: (/** @type {number} */ by) => choose(current() + by) };
}

/**
 * @param {Entry} entry
 * @param {() => unknown} changed
 */
function byFactor(entry, changed) {
  const current = () => `${entry.scale.toLocaleString(locale())}×`;
  const shown = h("b", {}, current());
  /** @param {number} by */
  const step = (by) => {
    const beyond = FACTORS.filter((factor) => by * (factor - entry.scale) > 0);
    entry.scale = beyond.at(by > 0 ? 0 : -1) ?? entry.scale;
    shown.textContent = current();
    return changed();
  };
  return { label: t("Amount"), value: [shown], step };
}
