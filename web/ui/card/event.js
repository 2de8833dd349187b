// The card of one event, and of a listing of many.
import { nameOf } from "../box/entries.js";
import { update } from "../box/store.js";
import { button } from "../kit/controls.js";
import { fill, h, outLink } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { t } from "../kit/words.js";
import { calendarButtons, calendarChoices, drawCalendarLinks } from "./calendar.js";
import { correctable, eventForm, statusNames } from "./correct.js";
import { isPast, partsOf, spell, spellPeriod, spellTime, swapDayAndMonth } from "./moments.js";
import { doubt, doubtIfUnsure, eyebrow, from, quoted } from "./parts.js";

/** @import { Child } from "../kit/dom.js" */
/** @import { IconName } from "../kit/icons.js" */
/** @import { Entry, Happening } from "../types.js" */

const EVENT = { itemscope: true, itemtype: "https://schema.org/Event" };

/** @param {Entry} entry */
export function eventCard(entry) {
  return correctable(h("article", { class: "card event", ...EVENT }), entry, eventForm, (correct, redraw) => {
    const [event] = entry.result.events;
    const links = h("p", { class: "links" });
    const { element, reminder } = calendarChoices([entry], () => drawCalendarLinks(links, entry));
    drawCalendarLinks(links, entry);
    return [
      h("header", {}, leaf(event), h("div", {}, eyebrow(t("Event"), entry), title("h2", entry), badge(event))),
      h(
        "ul",
        { class: "facts" },
        fact("clock", when(event), guesses(entry, redraw)),
        fact("pin", where(event)),
        extras(event),
      ),
      doubtIfUnsure(event),
      description(entry),
      h("footer", {}, element, h("div", { class: "actions" }, calendarButtons([entry], reminder), correct), links),
    ];
  });
}

/** @param {Entry[]} entries */
export function listingCard(entries) {
  const ticks = entries.map((entry) => h("input", { type: "checkbox", "aria-label": nameOf(entry), onchange: count }));
  const all = h("input", { type: "checkbox", onchange: tickAll });
  const tally = h("span", { "aria-live": "polite" });
  const actions = h("div", { class: "actions" });
  const rows = entries.map((entry, place) => listingRow(entry, ticks[place]));
  // An open row's links hold the old zone; it draws them anew when it opens again.
  const { element, reminder } = calendarChoices(entries, () => {
    for (const row of rows) row.querySelector("details")?.removeAttribute("open");
  });

  function tickAll() {
    for (const tick of ticks) tick.checked = all.checked;
    count();
  }
  function count() {
    const chosen = entries.filter((_, place) => ticks[place].checked);
    all.checked = chosen.length === entries.length;
    all.indeterminate = chosen.length > 0 && !all.checked;
    tally.textContent = t("{chosen} of {count} ticked", { chosen: chosen.length, count: entries.length });
    fill(actions, calendarButtons(chosen, reminder));
  }
  count();
  return h(
    "article",
    { class: "card listing" },
    h("header", {}, eyebrow(t("Events"), entries[0]), h("h2", {}, t("Tick the ones to keep"))),
    h("p", { class: "tally" }, h("label", {}, all, t("All")), tally),
    h("ul", { class: "rows" }, rows),
    element,
    h("footer", { class: "sticky" }, actions),
  );
}

/**
 * @param {Entry} entry
 * @param {HTMLInputElement} tick
 */
function listingRow(entry, tick) {
  let isOpen = false;
  return correctable(h("li", EVENT), entry, eventForm, (correct, redraw) => {
    const [event] = entry.result.events;
    const links = h("p", { class: "links" });
    const mark = (event.inferred.length > 0 || doubtIfUnsure(event)) && h("span", { class: "badge" }, t("Check"));
    const summary = h(
      "summary",
      {},
      leaf(event),
      h("div", {}, title("strong", entry), when(event), event.location && where(event), badge(event), mark),
    );
    const ontoggle = () => {
      isOpen = details.open;
      if (isOpen) drawCalendarLinks(links, entry);
    };
    const more = [
      guesses(entry, redraw),
      doubtIfUnsure(event),
      h("ul", { class: "facts" }, extras(event)),
      description(entry),
    ];
    const details = h(
      "details",
      { open: isOpen, ontoggle },
      summary,
      h("div", { class: "more" }, ...more, links, correct),
    );
    tick.setAttribute("aria-label", `${nameOf(entry)}, ${spellPeriod(event)}`);
    return [h("label", from(event.lines?.name, event.lines?.start), tick), details];
  });
}

/**
 * The start as a leaf of a desk calendar.
 * @param {Happening} event
 */
export function leaf({ start, lines }) {
  const parts = [h("small", {}, spell(start, { month: "short" })), h("b", {}, String(Number(start.slice(8, 10))))];
  return h("div", { class: "leaf", "aria-hidden": "true", ...from(lines?.start) }, parts);
}

/**
 * @param {"h2" | "strong"} tag
 * @param {Entry} entry
 */
function title(tag, entry) {
  const { name, lines } = entry.result.events[0];
  return h(
    tag,
    name ? { itemprop: "name", ...quoted(entry), ...from(lines?.name) } : { class: "missing" },
    nameOf(entry),
  );
}

/** @param {Happening} event */
export function badge(event) {
  const { status, lines } = event;
  if (status === "scheduled") return isPast(event) && h("span", { class: "badge past" }, t("Past"));
  const meaning = h("link", {
    itemprop: "eventStatus",
    href: `https://schema.org/Event${status.replace(/./, (first) => first.toUpperCase())}`,
  });
  return h("span", { class: `badge ${status}`, ...from(lines?.status) }, statusNames()[status], meaning);
}

/**
 * @param {IconName} symbol
 * @param {...(Child | Child[])} content
 */
const fact = (symbol, ...content) => h("li", {}, icon(symbol), h("div", {}, ...content));

/** @param {Happening} event */
function when(event) {
  const { start, end, lines } = event;
  const period = h("time", { itemprop: "startDate", datetime: start }, spellPeriod(event));
  return h(
    "span",
    { class: "when", ...from(lines?.start, lines?.end) },
    period,
    end && h("meta", { itemprop: "endDate", content: end }),
  );
}

/** @param {Happening} event */
function where({ location, lines }) {
  if (!location) return h("span", { class: "missing" }, t("No place was found"));
  const place = { itemprop: "location", itemscope: true, itemtype: "https://schema.org/Place" };
  return h(
    "span",
    { class: "where", ...place, ...from(lines?.location) },
    location.name && h("span", { itemprop: "name" }, location.name),
    location.address && h("span", { itemprop: "address" }, location.address),
  );
}

/** @param {Happening} event */
function extras({ doors, price, ticket_url, url, lines }) {
  const opening = doors && spellTime(doors);
  const admission = [
    opening && h("span", from(lines?.doors), t("Doors open at {time}", { time: opening })),
    price && h("span", from(lines?.price), price),
    outLink(ticket_url, (host) => t("Tickets at {host}", { host })),
    outLink(url, (host) => t("Details at {host}", { host }), { itemprop: "url" }),
  ];
  return admission.some(Boolean) && fact("ticket", h("span", { class: "admission" }, admission));
}

/** @param {Entry} entry */
function description(entry) {
  const { description: text, lines } = entry.result.events[0];
  return (
    text &&
    h("p", { class: "description", itemprop: "description", ...quoted(entry), ...from(lines?.description) }, text)
  );
}

/**
 * Marks on the parts of a date that the page left out or left ambiguous.
 * @param {Entry} entry
 * @param {() => void} redraw
 */
function guesses(entry, redraw) {
  const [event] = entry.result.events;
  const other = swapDayAndMonth(event.start);
  const swap = () => {
    const [start, end, doors] = [event.start, event.end, event.doors].map(
      (moment) => moment && swapDayAndMonth(moment),
    );
    if (!start) return;
    const inferred = event.inferred.filter((part) => part !== "day_order");
    const isInOrder = partsOf(end).date >= partsOf(start).date;
    entry.result.events[0] = { ...event, start, end: isInOrder ? end : null, doors, inferred };
    redraw();
    return update(entry);
  };
  const offer =
    other &&
    button(null, t("Make it {date}", { date: spell(other, { day: "numeric", month: "long" }) }), swap, {
      class: "plain",
    });
  return [
    event.inferred.includes("year") && doubt(t("The page gives no year, so this one is a guess.")),
    event.inferred.includes("day_order") && doubt(t("Day and month could be the other way round."), offer),
  ];
}
