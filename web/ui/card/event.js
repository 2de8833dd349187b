// The card of one event.
import { h } from "../kit/dom.js";
import { t } from "../kit/words.js";
import { calendarChoices, calendarLinks, timeNote } from "./calendar.js";
import { correctable, eventForm } from "./correct.js";
import { doubtIfUnsure, guesses, reminderToCheck } from "./doubts.js";
import { EVENT_MICRODATA, admission, badge, description, fact, leaf, title, when, where } from "./facts.js";
import { eyebrow, printButton, saveButton } from "./parts.js";

/** @import { Entry } from "../types.js" */

/** @param {Entry} entry */
export function eventCard(entry) {
  const card = h("article", { class: "card event", ...EVENT_MICRODATA });
  return correctable(card, entry, eventForm, (correct, redraw) => {
    const [event] = entry.result.events;
    const note = h("small", { class: "hint" }, timeNote(entry));
    const links = calendarLinks(entry);
    const choices = calendarChoices([entry], () => {
      note.textContent = timeNote(entry);
      links.draw();
    });
    links.draw();
    return [
      h("header", {}, leaf(event), h("div", {}, eyebrow(t("Event"), entry, badge(event)), title("h2", entry))),
      doubtIfUnsure(event),
      h(
        "ul",
        { class: "facts" },
        fact("clock", when(event, "long"), note, guesses([entry], redraw)),
        fact("pin", where(event)),
        admission(entry),
      ),
      description(entry),
      h(
        "section",
        { class: "calendar" },
        h("div", {}, h("h3", {}, t("Add to your calendar")), reminderToCheck(event)),
        choices.element,
        h("div", { class: "services" }, choices.downloadButton([entry]), links.element),
        h("small", { class: "hint" }, t("The .ics file opens in Apple Calendar and most others, with your reminder.")),
      ),
      h(
        "footer",
        { class: "actions toolbar" },
        saveButton([entry]),
        choices.exportButton([entry]),
        printButton(card),
        correct,
      ),
    ];
  });
}
