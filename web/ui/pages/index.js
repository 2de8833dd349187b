import { bookmarkletUrl } from "../../runtime/bookmarklet.js";
import { readAddress } from "../../runtime/sources.js";
import { attempt, toast } from "../kit/controls.js";
import { byId, fill } from "../kit/dom.js";
import { startPage } from "../kit/frame.js";
import { copy } from "../kit/transfer.js";
import { t } from "../kit/words.js";
import { acceptDrops, pasteForm } from "../paste.js";
import { Reader } from "../reader.js";

const reader = new Reader(byId("outcome"));

/** @param {Parameters<Reader["read"]>[0]} load */
async function read(load) {
  const reading = reader.read(load);
  reader.element.scrollIntoView({ block: "nearest" });
  await reading;
  reader.element.focus({ preventScroll: true });
  reader.element.scrollIntoView({ block: reader.element.querySelector(".card") ? "start" : "nearest" });
}

startPage(() => {
  fill(byId("paste"), pasteForm(read));
  reader.draw();
});
acceptDrops(read);

for (const sample of byId("samples").querySelectorAll("button")) {
  sample.addEventListener("click", () => read(() => readAddress(`samples/${sample.value}.html`)));
}

const bookmarklet = byId("bookmarklet");
attempt(async () => bookmarklet.setAttribute("href", await bookmarkletUrl()));
bookmarklet.addEventListener("click", (click) => {
  click.preventDefault();
  toast(t("Drag this button to your bookmarks bar, then click it on any page."));
});
byId("copy-bookmarklet").addEventListener("click", () => attempt(() => copy(bookmarkletUrl())));
