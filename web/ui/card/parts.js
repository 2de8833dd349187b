// What the cards of recipes and events have in common.
import { isKept, keep } from "../box/store.js";
import { button, toast } from "../kit/controls.js";
import { fill, h, outLink } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { t } from "../kit/words.js";

/** @import { Child } from "../kit/dom.js" */
/** @import { Entry, Happening, Recipe } from "../types.js" */

const SURE_CONFIDENCE = 0.7;

/**
 * The attribute by which a field points at its source.
 * @param {...(number[] | undefined)} lines
 */
export const from = (...lines) => ({ "data-lines": lines.flatMap((some) => some ?? []).join(" ") });

/**
 * Attributes for the page's own words, which needn't be in the person's language.
 * @param {Entry} entry
 */
export const quoted = (entry) => ({ lang: entry.result.language, dir: "auto" });

/**
 * The line above a card's title: its kind, and the page that it came from.
 * @param {string} kind
 * @param {Entry} entry
 */
export function eyebrow(kind, entry) {
  return h(
    "p",
    { class: "eyebrow" },
    h("span", {}, kind),
    outLink(entry.result.url, (host) => host),
  );
}

/**
 * A mark on what the person should check.
 * @param {string} message
 * @param {Child} [offer]
 */
export function doubt(message, offer) {
  return h("p", { class: "doubt" }, icon("warning"), h("span", {}, message, offer && " ", offer));
}

/** @param {Recipe | Happening} found */
export function doubtIfUnsure(found) {
  return found.confidence < SURE_CONFIDENCE && doubt(t("This reading is uncertain. Compare it with the page."));
}

/**
 * The button that puts entries into the box, and shows that they are there.
 * @param {Entry[]} entries
 * @param {string} [kind]
 */
export function saveButton(entries, kind) {
  const save = async () => {
    await keep(entries);
    label();
    toast(t("Saved on this device."), h("a", { href: "box.html", target: "_blank" }, t("Open my box")));
  };
  const control = button(null, "", save, { class: kind, disabled: !entries.length });
  const label = () => {
    const isSaved = entries.length > 0 && entries.every(isKept);
    fill(control, icon(isSaved ? "check" : "box"), isSaved ? t("Saved") : t("Save"));
  };
  label();
  return control;
}

/** @param {HTMLElement} card */
export function printButton(card) {
  return button("print", t("Print"), () => {
    card.classList.add("printing");
    addEventListener("afterprint", () => card.classList.remove("printing"), { once: true });
    print();
  });
}
