// An event's times: `YYYY-MM-DD` or `YYYY-MM-DDTHH:MM` on its own wall clock, with an offset where one is known.
import { locale } from "../kit/words.js";

/** @import { Happening } from "../types.js" */

const MOMENT = /^(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d)([+-]\d\d:\d\d|Z)?)?$/;
const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/** @param {string | null} moment */
export function partsOf(moment) {
  const [, date = "", time = "", offset = ""] = MOMENT.exec(moment ?? "") ?? [];
  return { date, time, offset };
}

/** @param {ReturnType<typeof partsOf>} parts */
export const momentOf = ({ date, time, offset }) => (time ? `${date}T${time}${offset}` : date);

/** @param {string} text */
export const isMoment = (text) => !Number.isNaN(wallClock(text).getTime());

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
 */
export function spellPeriod({ start, end }) {
  /** @param {string} moment */
  const whole = (moment) => [spell(moment, { dateStyle: "full" }), spellTime(moment)].filter(Boolean).join(", ");
  if (!end || end === start) return whole(start);
  const last = partsOf(end).date === partsOf(start).date ? spellTime(end) : whole(end);
  return last ? `${whole(start)} – ${last}` : whole(start);
}

/**
 * The other reading of a date such as 04/05, where it has one.
 * @param {string} moment
 */
export function swapDayAndMonth(moment) {
  const swapped = moment.replace(/^(\d{4})-(\d\d)-(\d\d)/, "$1-$3-$2");
  return isMoment(swapped) ? swapped : null;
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
