// An event's times: `YYYY-MM-DD` or `YYYY-MM-DDTHH:MM` on its own wall clock, with an offset where one is known.
import { locale } from "../kit/words.js";

/** @import { Happening } from "../types.js" */

const MOMENT = /^(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d)([+-]\d\d:\d\d)?)?$/;
const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/** @param {string | null} moment */
export function partsOf(moment) {
  const [, date = "", time = "", offset = ""] = MOMENT.exec(moment ?? "") ?? [];
  return { date, time, offset };
}

/** @param {ReturnType<typeof partsOf>} parts */
export const momentOf = ({ date, time, offset }) => (time ? `${date}T${time}${offset}` : date);

/**
 * `Date` would take 30 February for 2 March, so the day has to come back the same.
 * @param {string} text
 */
export const isMoment = (text) => wallClock(text).toJSON()?.startsWith(text.slice(0, 10)) ?? false;

/** The date on this device. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * MINUTE).toISOString().slice(0, 10);
}

/** @param {Happening} event */
export const isPast = (event) => partsOf(event.end ?? event.start).date < today();

/**
 * A moment as if it were in UTC, so that this device's own zone can't shift it.
 * @param {string} moment
 */
function wallClock(moment) {
  const { date, time } = partsOf(moment);
  return new Date(date ? `${date}T${time || "00:00"}Z` : NaN);
}

/**
 * @param {string} moment
 * @param {Intl.DateTimeFormatOptions} options
 */
export const spell = (moment, options) => wallClock(moment).toLocaleString(locale(), { ...options, timeZone: "UTC" });

/** @param {string} moment */
export const spellTime = (moment) => (partsOf(moment).time ? spell(moment, { timeStyle: "short" }) : "");

/**
 * When an event is, in words: "Tuesday 9 March 2027, 18:30 – 21:00".
 * @param {Happening} event
 * @param {"long" | "short"} length
 */
export function spellPeriod({ start, end }, length) {
  /** @param {string} moment */
  const day = (moment) => spell(moment, { weekday: length, day: "numeric", month: length, year: "numeric" });
  /** @type {(date: string, ...times: string[]) => string} */
  const join = (date, ...times) => [date, unbroken(times.filter(Boolean).join(" – "))].filter(Boolean).join(", ");
  if (!end || end === start) return join(day(start), spellTime(start));
  if (partsOf(end).date === partsOf(start).date) return join(day(start), spellTime(start), spellTime(end));
  return [start, end].map((moment) => join(unbroken(day(moment)), spellTime(moment))).join(" – ");
}

/**
 * No-break spaces, and a word joiner after the dash, keep a date or a span of hours on one line.
 * @param {string} text
 */
const unbroken = (text) => text.replaceAll(" ", "\u00a0").replace("–", "–\u2060");

/**
 * A moment on this device's clock; empty if it has no offset, or the clock shows the same.
 * @param {string} moment
 */
export function spellHere(moment) {
  const instant = new Date(moment);
  const here = instant.getTime() - instant.getTimezoneOffset() * MINUTE;
  if (!partsOf(moment).offset || here === wallClock(moment).getTime()) return "";
  return instant.toLocaleString(locale(), { day: "numeric", month: "long", hour: "numeric", minute: "2-digit" });
}

/**
 * The other reading of an event on a date such as 04/05, where it has one.
 * @param {Happening} event
 * @returns {Happening | null}
 */
export function withDayAndMonthSwapped(event) {
  /** @param {string} moment */
  const swap = (moment) => moment.replace(/^(\d{4})-(\d\d)-(\d\d)/, "$1-$3-$2");
  const start = swap(event.start);
  if (!isMoment(start)) return null;
  /** @param {string | null} moment */
  const follow = (moment) => {
    if (!moment) return null;
    // An end in the small hours has no date of its own on the page, and stays as far from the start as it was.
    const distance = wallClock(moment).getTime() - wallClock(event.start).getTime();
    const date = new Date(wallClock(start).getTime() + distance).toISOString().slice(0, 10);
    if (distance < DAY) return momentOf({ ...partsOf(moment), date });
    return isMoment(swap(moment)) && swap(moment) > start ? swap(moment) : null;
  };
  const inferred = event.inferred.filter((part) => part !== "day_order");
  return { ...event, start, end: follow(event.end), doors: follow(event.doors), inferred };
}

/** @param {unknown} name */
export function isZone(name) {
  try {
    return typeof name === "string" && Boolean(new Intl.DateTimeFormat("en", { timeZone: name }));
  } catch {
    return false;
  }
}

/**
 * An event with its wall-clock times placed in a zone. The browser knows the zones' rules; Python here doesn't.
 * @param {Happening} event
 * @param {string | null} zone
 * @returns {Happening}
 */
export function inZone(event, zone) {
  if (!zone) return event;
  /** @param {string} moment */
  const place = (moment) => momentOf({ ...partsOf(moment), offset: offsetOf(moment, zone) });
  const { start, end, doors } = event;
  return { ...event, start: place(start), end: end && place(end), doors: doors && place(doors) };
}

/**
 * As in iCalendar, a time that a change of clocks skips or repeats takes the offset from before the change.
 * @param {string} moment
 * @param {string} timeZone
 */
function offsetOf(moment, timeZone) {
  const format = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  /** @param {number} instant */
  const offsetAt = (instant) => /[+-]\d\d:\d\d/.exec(format.format(instant))?.[0] ?? "+00:00";
  const wall = wallClock(moment);
  const around = [offsetAt(wall.getTime() - DAY), offsetAt(wall.getTime() + DAY)];
  return around.find((offset) => offsetAt(Date.parse(wall.toISOString().replace("Z", offset))) === offset) ?? around[0];
}
