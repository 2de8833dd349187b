// The page's text beside the card, with the lines that each field came from.
import { h } from "./kit/dom.js";
import { languageName, t } from "./kit/words.js";

/** @import { Reading } from "./types.js" */

// Past this many lines only the highlighted ones are shown, so that a huge page stays quick.
const MOST_PLAIN_LINES = 3000;

/**
 * @param {Reading} reading
 * @param {boolean} isOpen
 */
export function sourceView({ result, lines }, isOpen) {
  const used = usedLines(result);
  const text = h("div", {
    class: "lines",
    tabindex: 0,
    role: "region",
    "aria-label": t("The page’s text"),
    lang: result.language,
  });
  /** @type {Map<number, HTMLElement>} */
  const rows = new Map();

  /** @param {HTMLElement | undefined} row */
  const reveal = (row) => {
    const top = row ? row.offsetTop - text.scrollTop : 0;
    if (row && (top < 0 || top + row.offsetHeight > text.clientHeight))
      text.scrollTop = row.offsetTop - text.clientHeight / 4;
  };
  const draw = () => {
    if (!element.open || rows.size) return;
    lines.forEach((line, index) => {
      if (index === MOST_PLAIN_LINES)
        text.append(h("p", { class: "hint" }, t("From here on, only the lines that were used.")));
      if (index >= MOST_PLAIN_LINES && !used.has(index)) return;
      rows.set(
        index,
        text.appendChild(h("p", { dir: "auto" }, used.has(index) ? h("mark", {}, line.text) : line.text)),
      );
    });
    reveal(rows.get([...used][0]));
  };
  /** @param {number[]} indexes */
  const point = (indexes) => {
    draw();
    for (const row of text.querySelectorAll(".pointed")) row.classList.remove("pointed");
    for (const index of indexes) rows.get(index)?.classList.add("pointed");
    reveal(rows.get(indexes[0]));
  };

  const language = h("span", { class: "badge" }, t("Language: {name}", { name: languageName(result.language) }));
  const summary = h("summary", {}, h("h2", {}, t("The page’s text")), language);
  const element = h(
    "details",
    { class: "source", open: isOpen, ontoggle: draw },
    summary,
    h("small", { class: "hint" }, origin(result)),
    text,
  );
  return { element, point };
}

/**
 * Every line that some field came from, the main item's first.
 * @param {Reading["result"]} result
 */
function usedLines({ recipes, events }) {
  const ofRecipes = recipes.flatMap(({ ingredients, steps }) => [...ingredients, ...steps].flatMap((row) => row.lines));
  const ofFields = [...recipes, ...events].flatMap((found) => Object.values(found.lines).flat());
  return new Set([...ofRecipes, ...ofFields]);
}

/** @param {Reading["result"]} result */
function origin({ recipes, events }) {
  const origins = {
    text: t("Read from the visible text alone. Point at a field to see its source."),
    markup: t("Read from the data that the page publishes. Point at a field to see its source."),
    both: t("Read from the page’s data and its visible text. Point at a field to see its source."),
  };
  const [main] = [...recipes, ...events];
  return main && origins[main.origin];
}
