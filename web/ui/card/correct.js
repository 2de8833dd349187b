// The forms in which every field of a card can be corrected.
import { call } from "../../runtime/client.js";
import { update } from "../box/store.js";
import { attempt, button, clearToast, field, select } from "../kit/controls.js";
import { fill, h } from "../kit/dom.js";
import { recall } from "../kit/preferences.js";
import { t } from "../kit/words.js";
import { statusNames } from "./facts.js";
import { momentOf, partsOf } from "./moments.js";
import { from } from "./parts.js";
import { readRows, writeRows } from "./rows.js";

/** @import { Attributes, Child } from "../kit/dom.js" */
/** @import { Entry, Happening } from "../types.js" */

/** @typedef {{fields: Child[], apply: () => unknown}} Form `apply` writes the fields into the entry. */

const LARGEST_NUMBER = 1_000_000;
const DATE = { type: "date", min: "1000-01-01", max: "9998-12-31" };
const ADDRESS = { type: "url", pattern: "https?://.+", placeholder: "https://" };

/**
 * Fill an element with a view of an entry, which its "Edit" button swaps for a form.
 * @param {HTMLElement} element
 * @param {Entry} entry
 * @param {(entry: Entry) => Form} makeForm
 * @param {(correct: HTMLElement, redraw: () => void) => Child[]} makeView
 */
export function correctable(element, entry, makeForm, makeView) {
  const correct = button("edit", t("Edit"), () => {
    clearToast();
    const { fields, apply } = makeForm(entry);
    /** @param {SubmitEvent} submit */
    const onsubmit = (submit) => {
      submit.preventDefault();
      attempt(async () => {
        await apply();
        leave();
        await update([entry]);
      });
    };
    const buttons = [h("button", { class: "primary" }, t("Done")), button(null, t("Cancel"), leave)];
    fill(element, h("form", { class: "correction", onsubmit }, fields, h("div", { class: "actions sticky" }, buttons)));
    focus(element.querySelector("input"));
  });
  const draw = () => fill(element, makeView(correct, leave));
  const leave = () => {
    draw();
    focus(correct);
  };
  /** @param {HTMLElement | null} control */
  const focus = (control) => {
    control?.focus({ preventScroll: true });
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
  };
  draw();
  return element;
}

/**
 * @param {string | number | null | undefined} value
 * @param {Attributes} [attributes]
 */
const input = (value, attributes = {}) => h("input", { value, ...attributes });

/** @param {number | null} value */
const numberInput = (value) => input(value || null, { type: "number", min: 1, max: LARGEST_NUMBER });

/** @param {HTMLInputElement | HTMLTextAreaElement} control */
const textOf = (control) => control.value.trim() || null;

/** @param {HTMLInputElement} control */
const numberOf = (control) => control.valueAsNumber || null;

/** @param {number[] | undefined} lines */
const wide = (lines) => ({ class: "field wide", ...from(lines) });

/**
 * @param {Entry} entry
 * @returns {Form}
 */
export function recipeForm(entry) {
  const { language, recipes } = entry.result;
  const [recipe] = recipes;
  const { lines } = recipe;
  const [title, author, image] = [input(recipe.title), input(recipe.author), input(recipe.image, ADDRESS)];
  const numbers = [recipe.servings, recipe.prep_minutes, recipe.cook_minutes, recipe.total_minutes];
  const [servings, prep, cook, total] = numbers.map(numberInput);
  const ingredients = h("textarea", { rows: 10 }, writeRows(recipe.ingredients, "\n"));
  const steps = h("textarea", { rows: 10 }, writeRows(recipe.steps, "\n\n"));
  const isAdapted = entry.scale !== 1 || Boolean(recall("units"));
  const fields = [
    isAdapted && h("small", { class: "hint wide" }, t("These are the amounts before scaling and conversion.")),
    field(t("Title"), title, wide(lines.title)),
    field(t("Servings"), servings, from(lines.servings)),
    field(t("Preparation (min)"), prep, from(lines.prep_minutes)),
    field(t("Cooking (min)"), cook, from(lines.cook_minutes)),
    field(t("Total (min)"), total, from(lines.total_minutes)),
    field(t("Ingredients"), ingredients, wide(recipe.ingredients.flatMap((row) => row.lines))),
    field(t("Method"), steps, wide(recipe.steps.flatMap((row) => row.lines))),
    h("small", { class: "hint wide" }, t("One ingredient or step a line. A line such as “# Sauce” starts a group.")),
    field(t("Author"), author, wide(lines.author)),
    field(t("Address of the photo"), image, wide(lines.image)),
  ];
  const apply = async () => {
    const rows = readRows(ingredients.value, recipe.ingredients);
    if (numberOf(servings) !== recipe.servings) entry.scale = 1;
    recipes[0] = {
      ...recipe,
      title: textOf(title),
      author: textOf(author),
      image: textOf(image),
      servings: numberOf(servings),
      prep_minutes: numberOf(prep),
      cook_minutes: numberOf(cook),
      total_minutes: numberOf(total),
      ingredients: await call("parse_ingredients", { rows, language }),
      steps: readRows(steps.value, recipe.steps),
      confidence: 1,
    };
  };
  return { fields, apply };
}

/**
 * @param {Entry} entry
 * @returns {Form}
 */
export function eventForm({ result: { events } }) {
  const [event] = events;
  const { lines, location } = event;
  const [name, venue, address, price] = [event.name, location?.name, location?.address, event.price].map((text) =>
    input(text),
  );
  const [url, tickets] = [event.url, event.ticket_url].map((link) => input(link, ADDRESS));
  const description = h("textarea", { rows: 4 }, event.description);
  const status = select(Object.entries(statusNames()), event.status);
  const period = periodFields(event);
  const fields = [
    field(t("Name"), name, wide(lines.name)),
    ...period.fields,
    field(t("Status"), status, from(lines.status)),
    field(t("Place"), venue, wide(lines.location)),
    field(t("Address"), address, wide(lines.location)),
    field(t("Price"), price, wide(lines.price)),
    field(t("Description"), description, wide(lines.description)),
    field(t("Link to the event"), url, wide(lines.url)),
    field(t("Link to tickets"), tickets, wide(lines.ticket_url)),
  ];
  const apply = () => {
    const times = period.read();
    const place = { name: textOf(venue), address: textOf(address) };
    events[0] = {
      ...event,
      ...times,
      name: textOf(name),
      location: place.name || place.address ? place : null,
      price: textOf(price),
      description: textOf(description),
      url: textOf(url),
      ticket_url: textOf(tickets),
      status: /** @type {Happening["status"]} */ (status.value),
      inferred: partsOf(times.start).date === partsOf(event.start).date ? event.inferred : [],
      confidence: 1,
    };
  };
  return { fields, apply };
}

/**
 * The inputs for an event's start, end and doors, which refuse an end before the start.
 * @param {Happening} event
 */
function periodFields(event) {
  const { lines } = event;
  const [start, end, doors] = [event.start, event.end, event.doors].map(partsOf);
  const startDate = input(start.date, { ...DATE, required: true });
  // Left empty, the end's date follows the start's.
  const endDate = input(end.date === start.date ? "" : end.date, DATE);
  const [startTime, endTime, doorsTime] = [start, end, doors].map(({ time }) => input(time, { type: "time" }));
  const read = () => {
    const { offset } = start;
    const last = { date: endDate.value || startDate.value, time: endTime.value, offset: end.offset || offset };
    return {
      start: momentOf({ date: startDate.value, time: startTime.value, offset }),
      end: endDate.value || endTime.value ? momentOf(last) : null,
      doors: doorsTime.value ? momentOf({ date: startDate.value, time: doorsTime.value, offset }) : null,
    };
  };
  const check = () => {
    const first = `${startDate.value}T${startTime.value}`;
    const last = `${endDate.value || startDate.value}T${endTime.value || "24:00"}`;
    endDate.setCustomValidity(last < first ? t("The event can’t end before it starts.") : "");
    startTime.required = Boolean(endTime.value);
  };
  for (const control of [startDate, startTime, endDate, endTime]) control.addEventListener("input", check);
  const fields = [
    field(t("Start date"), startDate, from(lines.start)),
    field(t("Start time"), startTime, from(lines.start)),
    field(t("End date"), endDate, from(lines.end)),
    field(t("End time"), endTime, from(lines.end)),
    field(t("Doors open"), doorsTime, from(lines.doors)),
  ];
  return { fields, read };
}
