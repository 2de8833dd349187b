// Marks on what the person should check.
import { update } from "../box/store.js";
import { button } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { t } from "../kit/words.js";
import { spell, withDayAndMonthSwapped } from "./moments.js";

/** @import { Child } from "../kit/dom.js" */
/** @import { Entry, Happening, Recipe } from "../types.js" */

const SURE_CONFIDENCE = 0.8; // above that of an event whose markup and text disagree

/**
 * @param {string} message
 * @param {Child} [offer]
 */
export function doubt(message, offer) {
  return h("p", { class: "doubt" }, icon("warning"), h("span", {}, message, offer && " ", offer));
}

/** @param {Recipe | Happening} found */
export const isUnsure = (found) => found.confidence < SURE_CONFIDENCE;

/** @param {(Recipe | Happening)[]} found */
export function doubtIfUnsure(...found) {
  return found.every(isUnsure) && doubt(t("This reading is uncertain. Compare it with the page."));
}

/**
 * An event that only the page's wording vouches for is often a little off, however sure the model is.
 * @param {Happening} event
 */
export function reminderToCheck(event) {
  const isUnchecked = event.origin === "text" && event.confidence < 1 && !isUnsure(event);
  return isUnchecked && h("small", { class: "hint" }, t("Read from the page’s wording, so give it a quick check."));
}

/**
 * What the page left out or left ambiguous in the dates of all these events.
 * @param {Entry[]} entries
 * @param {() => void} onSwap
 */
export function guesses(entries, onSwap) {
  const events = entries.map((entry) => entry.result.events[0]);
  const swapped = events.map(withDayAndMonthSwapped);
  const swap = () => {
    entries.forEach((entry, place) => (entry.result.events = [swapped[place] ?? events[place]]));
    onSwap();
    return update(entries);
  };
  const date = swapped.length === 1 && swapped[0] && spell(swapped[0].start, { day: "numeric", month: "long" });
  const offer = button(null, date ? t("Make it {date}", { date }) : t("Swap them"), swap, { class: "plain" });
  /** @param {Happening["inferred"][number]} part */
  const isGuessed = (part) => events.every((event) => event.inferred.includes(part));
  return [
    isGuessed("year") && doubt(t("No year is given, so it is a guess.")),
    isGuessed("day_order") && doubt(t("Day and month could be the other way round."), swapped.some(Boolean) && offer),
  ];
}
