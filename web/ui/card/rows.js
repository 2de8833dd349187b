// A recipe's ingredients and steps as lists to tick off.
import { h } from "../kit/dom.js";
import { t } from "../kit/words.js";
import { from } from "./parts.js";

/** @import { Ingredient, Row } from "../types.js" */

const LONGEST_AMOUNT = 28;

/**
 * Rows under the headings of their groups.
 * @param {"ingredients" | "steps"} kind
 * @param {Ingredient[]} rows
 * @param {Set<number>} ticked The places of the ticked rows, kept up to date.
 * @param {number} [scale] The factor that the rows were scaled by.
 */
export function tickList(kind, rows, ticked, scale = 1) {
  /** @type {HTMLElement[]} */
  const parts = [];
  rows.forEach((row, place) => {
    if (place === 0 || row.group !== rows[place - 1].group) {
      if (row.group) parts.push(h("h4", {}, row.group));
      parts.push(h(kind === "steps" ? "ol" : "ul", { class: `ticks ${kind}` }));
    }
    const onchange = () => ticked.delete(place) || ticked.add(place);
    const tick = h("input", { type: "checkbox", checked: ticked.has(place), "data-number": place + 1, onchange });
    const itemprop = kind === "steps" ? "recipeInstructions" : "recipeIngredient";
    const isUnscaled = scale !== 1 && !row.quantity && /\p{N}/u.test(row.text);
    const mark = isUnscaled && h("small", { class: "badge" }, t("not scaled"));
    const label = h("label", {}, tick, h("span", { itemprop }, withAmount(row)), mark);
    parts.at(-1)?.append(h("li", from(row.lines), label));
  });
  return parts;
}

/**
 * A row's text, with the amount that opens it set in bold.
 * @param {Ingredient} row
 */
function withAmount({ text, name, note, quantity }) {
  // The amount ends at the name, or at a note before it: "1 tbsp minced garlic".
  const starts = [name, note?.split(/[ ,]/)[0]].map((words) => (words ? text.indexOf(words) : -1));
  const end = quantity && name ? Math.min(...starts.filter((start) => start >= 0)) : 0;
  return end > 0 && end <= LONGEST_AMOUNT ? [h("b", {}, text.slice(0, end)), text.slice(end)] : [text];
}

/**
 * Rows as text to edit: one a line, with `# Name` where a group begins.
 * @param {Row[]} rows
 * @param {string} separator
 */
export function writeRows(rows, separator) {
  const lines = rows.flatMap((row, place) => {
    const opensGroup = row.group !== (rows[place - 1]?.group ?? null);
    return opensGroup ? [`# ${row.group ?? ""}`, oneLine(row.text)] : [oneLine(row.text)];
  });
  return lines.join(separator);
}

/**
 * The rows of an edited text. One that is unchanged keeps its parts and its source.
 * @param {string} text
 * @param {Row[]} before
 * @returns {Ingredient[]}
 */
export function readRows(text, before) {
  const known = new Map(before.map((row) => [oneLine(row.text), row]));
  /** @type {string | null} */
  let group = null;
  return text.split("\n").flatMap((raw) => {
    const line = oneLine(raw);
    if (!/^#( |$)/.test(line)) return line ? [{ text: line, lines: [], ...known.get(line), group }] : [];
    group = line.slice(2) || null;
    return [];
  });
}

/** @param {string} text */
const oneLine = (text) => text.replace(/\s+/g, " ").trim();
