// What the cards of recipes and events have in common.
import { isKept, keep } from "../box/store.js";
import { button, toast } from "../kit/controls.js";
import { fill, h, outLink } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { t } from "../kit/words.js";

/** @import { Child } from "../kit/dom.js" */
/** @import { Entry } from "../types.js" */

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
 * @param {Child} [badge]
 */
export function eyebrow(kind, entry, badge) {
  const source = outLink(entry.result.url, (host) => host);
  return h("p", { class: "eyebrow" }, h("span", {}, kind), badge, source);
}

/**
 * The head of a list of tick boxes: one that ticks all, and the count.
 * @param {(isTicked: boolean) => void} onAll
 */
export function tally(onAll) {
  const all = h("input", { type: "checkbox" });
  all.addEventListener("change", () => onAll(all.checked));
  const words = h("span", { "aria-live": "polite" });
  /** @type {(chosen: number, count: number) => void} */
  const draw = (chosen, count) => {
    all.checked = chosen > 0 && chosen === count;
    all.indeterminate = chosen > 0 && !all.checked;
    words.textContent = t("{chosen} of {count} ticked", { chosen, count });
  };
  return { element: h("p", { class: "tally" }, h("label", {}, all, t("All")), words), draw };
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
    toast(t("Saved in your box, on this device."), h("a", { href: "box.html", target: "_blank" }, t("Open it")));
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
    const { title } = document;
    const restore = () => {
      card.classList.remove("printing");
      document.title = title;
    };
    card.classList.add("printing");
    document.title = card.querySelector("h2")?.textContent ?? title; // it names a PDF
    addEventListener("afterprint", restore, { once: true });
    print();
  });
}
