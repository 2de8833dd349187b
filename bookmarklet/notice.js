// The one thing that the bookmarklet ever draws in the host page: why no card came, and what to do.

const MESSAGES = {
  en: {
    blocked: "The browser blocked pagecomb's window. Allow pop-ups for this site, or open the card in this tab.",
    silent: "pagecomb's window has not loaded. Check your connection and try again.",
    closed: "pagecomb's window closed before it could read this page. You can open the card in this tab instead.",
    large: "This page is too large to hand over here. Select the recipe or event, then click pagecomb again.",
    failed: "pagecomb could not read this page. Copy its text and paste it into pagecomb's own page.",
    here: "Open in this tab",
    close: "Close",
  },
  cs: {
    blocked: "Prohlížeč zablokoval okno pagecomb. Povolte pro tento web vyskakovací okna, nebo výsledek otevřete zde.",
    silent: "Okno pagecomb se nenačetlo. Zkontrolujte připojení a zkuste to znovu.",
    closed: "Okno pagecomb se zavřelo dřív, než stránku přečetlo. Výsledek můžete otevřít zde.",
    large: "Tato stránka je na předání příliš velká. Označte recept nebo událost a klikněte na pagecomb znovu.",
    failed: "pagecomb tuto stránku nepřečetl. Zkopírujte její text a vložte ho na stránce pagecomb.",
    here: "Otevřít zde",
    close: "Zavřít",
  },
};

const BOX = `all:initial;position:fixed;z-index:2147483647;top:12px;right:12px;box-sizing:border-box;
  width:min(380px,100vw - 24px);padding:16px;border:1px solid #767676;border-radius:10px;background:#fff;color:#1c1b19;
  font:16px/1.4 system-ui,sans-serif;box-shadow:0 6px 24px #0005`;
const BUTTON = `all:revert;margin:12px 8px 0 0;padding:8px 14px;font:inherit;cursor:pointer`;

/**
 * Show a message, and return the function that removes it.
 * @param {"blocked" | "silent" | "closed" | "large" | "failed"} reason
 * @param {() => void} [openHere] what the button "Open in this tab" does; without it there is no such button
 */
export function showNotice(reason, openHere) {
  const words = /^(cs|sk)/.test(navigator.language) ? MESSAGES.cs : MESSAGES.en;
  const box = create("div", BOX, "");
  const close = () => box.remove();
  box.setAttribute("role", "alert");
  box.addEventListener("keydown", (event) => event.key === "Escape" && close());
  box.append(create("div", "all:unset;display:block", words[reason]));
  for (const [label, action] of /** @type {const} */ ([[words.here, openHere], [words.close, close]])) {
    if (!action) continue;
    const button = box.appendChild(create("button", BUTTON, label));
    button.addEventListener("click", close);
    button.addEventListener("click", action);
  }
  document.documentElement.append(box);
  // The top layer puts it over the page's own dialogs.
  box.popover = "manual";
  box.showPopover?.();
  box.querySelector("button")?.focus();
  return close;
}

/**
 * Styles set through the object model pass a policy that forbids style sheets and attributes.
 * @param {string} tag
 * @param {string} style
 * @param {string} text
 */
function create(tag, style, text) {
  const element = /** @type {HTMLElement} */ (document.createElementNS("http://www.w3.org/1999/xhtml", tag));
  element.style.cssText = style;
  element.textContent = text;
  return element;
}
