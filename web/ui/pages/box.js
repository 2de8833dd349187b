import { backUp, restore } from "../box/backup.js";
import { isRecipe, nameOf } from "../box/entries.js";
import { shelf } from "../box/shelf.js";
import { isLasting, load } from "../box/store.js";
import { eventCard } from "../card/event.js";
import { recipeCard } from "../card/recipe.js";
import { button, fileButton, notice, toast } from "../kit/controls.js";
import { byId, fill, h } from "../kit/dom.js";
import { explain } from "../kit/failures.js";
import { startPage } from "../kit/frame.js";
import { icon } from "../kit/icons.js";
import { t } from "../kit/words.js";

/** @import { Entry } from "../types.js" */

const content = byId("content");

async function draw() {
  try {
    const entries = await load();
    const opened = entries.find((entry) => entry.id === location.hash.slice(1));
    fill(
      content,
      opened ? entryView(opened) : [entries.length ? shelf(entries, draw) : emptyBox(), await safekeeping(entries)],
    );
    document.title = `${opened ? nameOf(opened) : t("My box")} · pagecomb`;
  } catch (error) {
    fill(content, notice("alert", explain(error)));
  }
}

/** @param {Entry} entry */
function entryView(entry) {
  const back = h("a", { class: "back", href: "#" }, icon("back"), t("Back to the box"));
  return [back, isRecipe(entry) ? recipeCard(entry) : eventCard(entry)];
}

function emptyBox() {
  const words = [
    t("Your box is empty"),
    t("Press Save on a recipe or an event, and it will wait for you here, also offline."),
  ];
  return notice("status", words, [h("a", { class: "button primary", href: "index.html" }, t("Find one"))]);
}

/** @param {Entry[]} entries */
async function safekeeping(entries) {
  const warning = (await isLasting())
    ? t("The box is kept in this browser only. Clearing its site data empties it, so back it up now and then.")
    : t(
        "The box is kept in this browser only, which may drop it when space runs short or after a long time unused. Back it up now and then.",
      );
  /** @param {File} file */
  const add = async (file) => {
    const count = await restore(file);
    await draw();
    toast(t("Added or updated: {count}", { count }));
  };
  const buttons = [
    button("download", t("Back up"), backUp, { disabled: !entries.length }),
    ...fileButton("upload", t("Restore"), add),
  ];
  return h(
    "footer",
    { class: "safekeeping" },
    h("p", { class: "hint" }, warning),
    h("div", { class: "actions" }, buttons),
  );
}

startPage(draw);
addEventListener("hashchange", async () => {
  await draw();
  content.focus();
});
// A card in another window may have saved something meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || location.hash || draw());
