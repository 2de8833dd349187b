// The bookmarklet: it opens the card, and hands it the page by the best route that the page's policy leaves open.

import { captureChosen, serveCard } from "./host.js";
import { showNotice } from "./notice.js";

const CARD = `${SITE_ADDRESS}card.html`;
const CARD_ORIGIN = new URL(CARD).origin;
const CARD_WIDTH = 480;
const WATCH_EVERY_MS = 100;
// A window that is gone this soon was cut off by the page's opener policy, not closed by a person.
const CUT_OFF_WITHIN_MS = 2_000;
const PATIENCE_MS = 15_000;
const LONGEST_FRAGMENT = 500_000;

function launch() {
  // A sandboxed page passes its sandbox on to any window that it opens.
  if (window.origin === "null" && /^https?:/.test(location.href)) return byFragment(openHere);
  const card = openWindow(`${CARD}#opener`);
  if (card) talkTo(card);
  else offerThisTab("blocked");
}

/** @param {string} url */
function openWindow(url) {
  const left = screenX + Math.max(outerWidth - CARD_WIDTH, 0);
  try {
    const features = `popup,width=${CARD_WIDTH},height=${outerHeight},left=${left},top=${screenY}`;
    const opened = window.open(url, "_blank", features);
    // A page can replace `open` with anything, just by having a function of that name.
    return opened?.window ? opened : null;
  } catch {
    return null;
  }
}

/** @param {string} url */
function openHere(url) {
  location.assign(url);
}

/** @param {"blocked" | "closed"} reason */
function offerThisTab(reason) {
  showNotice(reason, () => byFragment(openHere));
}

/**
 * Serve the card until its window closes, then leave nothing behind.
 * @param {Window} card
 */
function talkTo(card) {
  const opened = performance.now();
  const host = serveCard((message) => card.postMessage(message, CARD_ORIGIN));
  let heard = false;
  /** @type {(() => void) | undefined} */
  let closeNotice;

  /** @param {MessageEvent} event */
  const listen = (event) => {
    if (event.source !== card || event.data?.pagecomb !== 1) return;
    event.stopImmediatePropagation();
    if (event.origin === CARD_ORIGIN) host.answer(event.data);
    // The site has moved. The page goes by the old address, and so only where that address redirects to.
    else if (!heard) byFragment((url) => card.location.replace(url));
    heard = true;
    closeNotice?.();
  };
  window.addEventListener("message", listen, true);

  const watch = setInterval(() => {
    const waited = performance.now() - opened;
    if (!card.closed) {
      if (!heard && waited > PATIENCE_MS) closeNotice ??= showNotice("silent");
      return;
    }
    clearInterval(watch);
    window.removeEventListener("message", listen, true);
    host.close();
    if (heard || closeNotice) return;
    if (waited < CUT_OFF_WITHIN_MS) byFragment((url) => openWindow(url) ?? openHere(url));
    else offerThisTab("closed");
  }, WATCH_EVERY_MS);
}

/**
 * Pack the page into the card's address, after the "#", which no server sees.
 * @param {(url: string) => unknown} open
 */
async function byFragment(open) {
  try {
    const fragment = await pack(captureChosen({ layout: false }).capture);
    if (fragment.length > LONGEST_FRAGMENT) showNotice("large");
    else open(`${CARD}#capture=${fragment}`);
  } catch {
    showNotice("failed");
  }
}

/**
 * JSON, gzipped, in base64.
 * @param {unknown} value
 */
async function pack(value) {
  // Older libraries give arrays a `toJSON` that turns them into strings.
  const json = JSON.stringify(value, /** @this {any} */ function (key) { return this[key]; });
  const gzipped = new Response(new Blob([json]).stream().pipeThrough(new CompressionStream("gzip")));
  let binary = "";
  for (const byte of new Uint8Array(await gzipped.arrayBuffer())) binary += String.fromCharCode(byte);
  return btoa(binary);
}

launch();
