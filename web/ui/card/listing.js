// The card of many events, to tick the ones to keep.
import { nameOf } from "../box/entries.js";
import { fill, h } from "../kit/dom.js";
import { t } from "../kit/words.js";
import { calendarChoices, calendarLinks, timeNote } from "./calendar.js";
import { correctable, eventForm } from "./correct.js";
import { doubtIfUnsure, guesses, isUnsure } from "./doubts.js";
import { EVENT_MICRODATA, admission, badge, description, leaf, title, when, where } from "./facts.js";
import { spellPeriod } from "./moments.js";
import { eyebrow, from, saveButton, tally } from "./parts.js";

/** @import { Entry, Happening } from "../types.js" */

/** @param {Entry[]} entries */
export function listingCard(entries) {
  const ticks = entries.map(() => h("input", { type: "checkbox", onchange: drawChosen }));
  const doubts = h("div");
  const rows = h("ul", { class: "rows" });
  const actions = h("div", { class: "actions toolbar" });
  const choices = calendarChoices(entries, drawRows);
  const count = tally((isTicked) => {
    for (const tick of ticks) tick.checked = isTicked;
    drawChosen();
  });

  function drawChosen() {
    const chosen = entries.filter((_, place) => ticks[place].checked);
    count.draw(chosen.length, entries.length);
    fill(actions, choices.downloadButton(chosen), saveButton(chosen), choices.exportButton(chosen));
  }
  // What is doubtful in every event is said once, and not on each row.
  function drawRows() {
    const events = entries.map((entry) => entry.result.events[0]);
    const shared = events.map(doubtsOf).reduce((common, own) => common.filter((kind) => own.includes(kind)));
    fill(doubts, doubtIfUnsure(...events), guesses(entries, drawRows));
    fill(
      rows,
      entries.map((entry, place) => row(entry, ticks[place], shared)),
    );
  }
  drawChosen();
  drawRows();
  return h(
    "article",
    { class: "card listing" },
    h("header", {}, eyebrow(t("Events"), entries[0]), h("h2", {}, t("Tick the ones to keep")), doubts),
    choices.element,
    count.element,
    rows,
    h("footer", { class: "sticky" }, actions),
  );
}

/** @param {Happening} event */
const doubtsOf = (event) => [...event.inferred, ...(isUnsure(event) ? ["unsure"] : [])];

/**
 * @param {Entry} entry
 * @param {HTMLInputElement} tick
 * @param {string[]} sharedDoubts
 */
function row(entry, tick, sharedDoubts) {
  let isOpen = false;
  return correctable(h("li", EVENT_MICRODATA), entry, eventForm, (correct, redraw) => {
    const [event] = entry.result.events;
    const ownDoubt = doubtsOf(event).find((kind) => !sharedDoubts.includes(kind));
    const mark =
      ownDoubt && h("span", { class: "badge" }, ownDoubt === "unsure" ? t("Uncertain") : t("Check the date"));
    const facts = [
      title("strong", entry),
      " ",
      badge(event),
      mark,
      when(event, "short"),
      event.location && where(event),
    ];
    const links = calendarLinks(entry);
    const ontoggle = () => {
      isOpen = details.open;
      if (isOpen) links.draw();
    };
    const more = h(
      "div",
      { class: "more" },
      h("small", { class: "hint" }, timeNote(entry)),
      guesses([entry], redraw),
      doubtIfUnsure(event),
      h("ul", { class: "facts" }, admission(entry)),
      description(entry),
      h("div", { class: "services" }, links.element, correct),
    );
    const details = h("details", { open: isOpen, ontoggle }, h("summary", {}, leaf(event), h("div", {}, facts)), more);
    tick.setAttribute("aria-label", `${nameOf(entry)}, ${spellPeriod(event, "long")}`);
    return [h("label", from(event.lines.name, event.lines.start), tick), details];
  });
}
