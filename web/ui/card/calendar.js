// From an event's card into the person's calendar.
import { call } from "../../runtime/client.js";
import { update } from "../box/store.js";
import { attempt, button, field, select } from "../kit/controls.js";
import { fill, h, outLink } from "../kit/dom.js";
import { recall, remember } from "../kit/preferences.js";
import { t } from "../kit/words.js";
import { adapted, downloadAs, openExport } from "./exporting.js";
import { inZone, partsOf, spellHere } from "./moments.js";

/** @import { Entry } from "../types.js" */

/**
 * The choice of time zone and reminder for some events, and the buttons that export any of them with it.
 * @param {Entry[]} entries
 * @param {() => void} onZone
 */
export function calendarChoices(entries, onZone) {
  const reminders = [
    ["", t("None")],
    ["15", t("15 minutes before")],
    ["60", t("1 hour before")],
    ["180", t("3 hours before")],
    ["1440", t("1 day before")],
    ["10080", t("1 week before")],
  ];
  const reminder = select(reminders, recall("reminder"), (minutes) => remember("reminder", minutes));
  /** @param {string} name */
  const chooseZone = (name) => {
    for (const entry of entries) entry.time_zone = name || null;
    onZone();
    return update(entries);
  };
  const timed = entries.map((entry) => partsOf(entry.result.events[0].start)).find(({ time }) => time);
  const chosen = entries[0].time_zone;
  const zone = timed && field(t("Event’s time zone"), select(zones(timed.offset, chosen), chosen ?? "", chooseZone));
  const choices = () => ({ reminder: reminder.value });
  return {
    element: h("div", { class: "choices" }, zone, field(t("Reminder"), reminder)),
    /** @param {Entry[]} some */
    downloadButton: (some) =>
      button("calendar", t("Download .ics"), () => downloadAs(some, "ics", choices()), {
        class: "primary",
        disabled: !some.length,
      }),
    /** @param {Entry[]} some */
    exportButton: (some) =>
      button("download", t("Export"), () => openExport(some, choices()), { disabled: !some.length }),
  };
}

/**
 * Pairs of zone and label: the page's own, this device's, then all the others.
 * @param {string} offset
 * @param {string | null} chosen
 */
function zones(offset, chosen) {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const others = [...new Set([chosen ?? here, "UTC", ...Intl.supportedValuesOf("timeZone")])].filter(
    (name) => name !== here,
  );
  const asWritten = offset ? t("As on the page") : t("Local time");
  return [
    ["", asWritten],
    labelled(here),
    ...others.map(labelled).sort(([, first], [, second]) => first.localeCompare(second)),
  ];
}

/**
 * The city goes first, so that typing its name finds it.
 * @param {string} zone
 */
function labelled(zone) {
  return [zone, zone.replaceAll("_", " ").split("/").reverse().join(", ")];
}

/**
 * Where a calendar will put an event, if that isn't plain from its date.
 * @param {Entry} entry
 */
export function timeNote({ result, time_zone }) {
  const { start, end } = inZone(result.events[0], time_zone);
  const { time, offset } = partsOf(start);
  if (!time && !end) return t("No time is known, so it counts as all day.");
  const here = spellHere(start);
  return here && t("In UTC{offset}. Where you are, it starts on {here}.", { offset, here });
}

/**
 * The links that add an event to a calendar on the web. `draw` asks Python for their addresses.
 * @param {Entry} entry
 */
export function calendarLinks(entry) {
  const services = { google: t("Google Calendar"), outlook: "Outlook.com", office: "Outlook 365" };
  const names = Object.values(services);
  const element = h("span", { class: "links" });
  const draw = () =>
    attempt(async () => {
      // Until then they hold their places, and lead nowhere.
      fill(element, ...names.map((name) => h("a", { class: "button out" }, name)));
      const addresses = await call("calendar_links", { result: await adapted(entry), services: Object.keys(services) });
      fill(element, ...names.map((name, place) => outLink(addresses[place], () => name, { class: "button out" })));
    });
  return { element, draw };
}
