const MARK = { backgroundColor: "rgba(255, 196, 0, 0.3)", outline: "2px solid rgb(230, 150, 0)" };

/**
 * A function that marks elements of the host page, in place of those it marked before.
 * Animations do the marking: they change nothing in the document, and no policy forbids them.
 * @returns {(elements: Element[]) => void}
 */
export function highlighter() {
  /** @type {Animation[]} */
  let marks = [];
  return (elements) => {
    for (const mark of marks) mark.cancel();
    marks = elements.map((element) => element.animate([MARK, MARK], { duration: 1, fill: "both" }));
    elements[0]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
}
