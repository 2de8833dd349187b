// From an event's card into the person's calendar.
import { call } from "../../runtime/client.js";
import { update } from "../box/store.js";
import { attempt, button, field, select } from "../kit/controls.js";
import { fill, h, outLink } from "../kit/dom.js";
import { recall, remember } from "../kit/preferences.js";
import { t } from "../kit/words.js";
import { adapted, downloadAs, openExport } from "./exporting.js";
import { partsOf } from "./moments.js";
import { saveButton } from "./parts.js";

/** @import { Entry } from "../types.js" */

/**
 * The choice of time zone and reminder for some events.
 * @param {Entry[]} entries
 * @param {() => void} onZone
 */
export function calendarChoices(entries, onZone) {
  const reminders = [
    ["", t("No reminder")],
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
    return Promise.all(entries.map(update));
  };
  const timed = entries.map((entry) => partsOf(entry.result.events[0].start)).find(({ time }) => time);
  const zone =
    timed &&
    field(t("Time zone"), select(zones(timed.offset, entries[0].time_zone), entries[0].time_zone ?? "", chooseZone));
  return { element: h("div", { class: "choices" }, zone, field(t("Reminder in the .ics file"), reminder)), reminder };
}

/**
 * Pairs of zone and label: the page's own, this device's, then all the others.
 * @param {string} offset
 * @param {string | null} chosen
 */
function zones(offset, chosen) {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const names = new Set([here, chosen ?? here, "UTC", ...Intl.supportedValuesOf("timeZone")]);
  const asWritten = offset
    ? t("As on the page (UTC{offset})", { offset: offset.replace("Z", "") })
    : t("My calendar’s own");
  return [["", asWritten], ...[...names].map((name) => [name, name.replaceAll("_", " ")])];
}

/**
 * The buttons that take events out of the card.
 * @param {Entry[]} entries
 * @param {HTMLSelectElement} reminder
 */
export function calendarButtons(entries, reminder) {
  const disabled = !entries.length;
  const choices = () => ({ reminder: reminder.value });
  return [
    button("calendar", t("Download .ics"), () => downloadAs(entries, "ics", choices()), { class: "primary", disabled }),
    saveButton(entries),
    button("download", t("Export"), () => openExport(entries, choices()), { disabled }),
  ];
}

/**
 * Fill an element with the links that add an event to a calendar on the web.
 * @param {HTMLElement} element
 * @param {Entry} entry
 */
export function drawCalendarLinks(element, entry) {
  const services = { google: t("Google Calendar"), outlook: "Outlook.com", office: "Outlook 365" };
  attempt(async () => {
    const addresses = await call("calendar_links", { result: await adapted(entry), services: Object.keys(services) });
    const links = Object.values(services).map((name, place) => outLink(addresses[place], () => name));
    fill(element, h("span", {}, t("Add to")), links);
  });
}
