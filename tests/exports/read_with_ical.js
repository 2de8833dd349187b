// Prints what ical.js reads in the calendars on standard input, a JSON array of texts.
import { readFileSync } from "node:fs";
import process from "node:process";
import ICAL from "ical.js";

/** @param {string} text */
function eventsIn(text) {
  return new ICAL.Component(ICAL.parse(text)).getAllSubcomponents("vevent").map((component) => {
    const { summary, location, description, startDate, endDate } = new ICAL.Event(component);
    return { summary, location, description, start: startDate.toString(), end: endDate.toString() };
  });
}

process.stdout.write(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(eventsIn)));
