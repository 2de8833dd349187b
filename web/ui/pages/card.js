import { listen } from "../../runtime/intake.js";
import { byId, fill } from "../kit/dom.js";
import { startPage } from "../kit/frame.js";
import { acceptDrops, pasted, pasteForm } from "../paste.js";
import { Reader } from "../reader.js";

const reader = new Reader(byId("outcome"));
const read = reader.read.bind(reader);

startPage(() => {
  fill(byId("paste"), pasteForm(read));
  reader.draw();
});
acceptDrops(read);
reader.wait();
listen(
  (page) => read(() => page),
  (failure) => {
    if (failure.code === "link-only") pasted.value = failure.message;
    reader.fail(failure);
  },
);
