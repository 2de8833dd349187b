// From a page, however it arrived, to its cards or a plain message.
import { call } from "../runtime/client.js";
import { entriesOf, isEvent, isRecipe, nameOf } from "./box/entries.js";
import { eventCard } from "./card/event.js";
import { listingCard } from "./card/listing.js";
import { today } from "./card/moments.js";
import { recipeCard } from "./card/recipe.js";
import { button, clearToast, notice } from "./kit/controls.js";
import { fill, h } from "./kit/dom.js";
import { explain } from "./kit/failures.js";
import { t } from "./kit/words.js";
import { waiting } from "./progress.js";
import { sourceView } from "./source.js";

/** @import { Arrival } from "../runtime/intake.js" */
/** @import { Loaded } from "../runtime/sources.js" */
/** @import { Child } from "./kit/dom.js" */
/** @import { Entry, Reading } from "./types.js" */

/** @typedef {Loaded & Partial<Arrival>} Page */

const sideBySide = matchMedia("(min-width: 60rem)"); // as in styles/reading.css
const WORTH_RETRYING = ["download", "start"];
const CURED_BY_BOOKMARKLET = ["forbidden", "status", "script-only"];

export class Reader {
  /** @type {() => Child[]} */
  #view = () => [];
  #turn = 0;

  /** @param {HTMLElement} element Where the outcome is shown. */
  constructor(element) {
    this.element = element;
    sideBySide.addEventListener("change", ({ matches }) =>
      element.querySelector(".source")?.toggleAttribute("open", matches),
    );
  }

  /**
   * Read a page and show the outcome, unless another has been asked for meanwhile.
   * @param {() => Page | Promise<Page>} load
   */
  async read(load) {
    const turn = this.wait();
    try {
      const page = await load();
      /** @type {Reading} */
      const reading = await call("extract", { source: page.source, base_url: page.url, today: today() });
      const entries = entriesOf(reading.result);
      if (turn === this.#turn) this.#show("done", () => [readingView(reading, entries, page)]);
    } catch (error) {
      if (turn === this.#turn) this.fail(error, () => this.read(load));
    }
  }

  wait() {
    clearToast();
    return this.#show("loading", () => [waiting()]);
  }

  /**
   * @param {unknown} error
   * @param {() => unknown} [retry]
   */
  fail(error, retry) {
    const { code } = Object(error);
    const offers = () => [
      retry && WORTH_RETRYING.includes(code) && button(null, t("Try again"), retry, { class: "primary" }),
      CURED_BY_BOOKMARKLET.includes(code) &&
        h("a", { class: "button", href: "index.html#ways" }, t("Get the bookmarklet")),
    ];
    this.#show("failed", () => [notice("alert", explain(error), offers())]);
  }

  draw() {
    fill(this.element, this.#view());
  }

  /**
   * @param {"loading" | "done" | "failed"} state
   * @param {() => Child[]} view
   */
  #show(state, view) {
    fill(this.element, view());
    this.#view = view;
    document.body.dataset.state = state;
    return ++this.#turn;
  }
}

/**
 * @param {Reading} reading
 * @param {Entry[]} entries
 * @param {Page} page
 */
function readingView(reading, entries, page) {
  const source = sourceView(reading, sideBySide.matches);
  const found = h(
    "div",
    { class: "found" },
    entries.length ? [selectionNote(page), ...cards(entries), secondChance(page)] : nothingFound(page),
  );
  followPointer(found, (indexes) => {
    source.point(indexes);
    page.host?.highlight([...new Set(indexes.flatMap((index) => reading.lines[index]?.element ?? []))]);
  });
  return h("div", { class: "reading" }, found, source.element);
}

/**
 * The main card, with any others folded under it.
 * @param {Entry[]} entries
 */
function cards(entries) {
  const events = entries.filter(isEvent);
  const all = entries.filter(isRecipe).map((entry) => ({ name: nameOf(entry), card: recipeCard(entry) }));
  if (events.length === 1) all.push({ name: nameOf(events[0]), card: eventCard(events[0]) });
  if (events.length > 1) all.push({ name: t("Events"), card: listingCard(events) });
  return all.map(({ name, card }, place) =>
    place ? h("details", { class: "also" }, h("summary", {}, t("Also on this page: {name}", { name })), card) : card,
  );
}

/** @param {Page} page */
const isSelection = ({ source }) => typeof source !== "string" && Boolean(source.selection);

/** @param {Page} page */
function selectionNote(page) {
  return isSelection(page) && h("p", { class: "hint" }, t("Only the text that you selected was read."));
}

/** @param {Page} page */
function secondChance({ host }) {
  const again = host && button(null, t("Read it again"), () => host.readAgain(), { class: "plain" });
  return (
    again && h("p", { class: "hint again" }, t("Not what you wanted? Select the right part of the page."), " ", again)
  );
}

/** @param {Page} page */
function nothingFound(page) {
  const { host } = page;
  const heading = isSelection(page) ? t("No recipe or event in the selected text") : t("No recipe or event found");
  const advice =
    host === undefined
      ? t("If there is one, paste just its text: a recipe’s ingredients and steps, or an event’s name, date and place.")
      : t("If there is one, select the whole of it on the page and try again.");
  return notice(
    "status",
    [heading, advice],
    [host && button(null, t("Try again"), () => host.readAgain(), { class: "primary" })],
  );
}

/**
 * Tell which lines the field under the pointer, or with the focus, came from.
 * @param {HTMLElement} element
 * @param {(lines: number[]) => void} onPoint
 */
function followPointer(element, onPoint) {
  let pointed = "";
  /** @param {Event} event */
  const follow = ({ type, target }) => {
    const field = type !== "mouseleave" && target instanceof Element ? target.closest("[data-lines]") : null;
    const lines = field?.getAttribute("data-lines") ?? "";
    if (lines !== pointed) onPoint(lines ? lines.split(" ").map(Number) : []);
    pointed = lines;
  };
  for (const type of ["mouseover", "mouseleave", "focusin"]) element.addEventListener(type, follow);
}
