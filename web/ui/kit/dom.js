// Elements are made only here, and text only ever becomes a text node: a page's HTML is never rendered.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>} Attributes */

/**
 * An element. A function among the attributes is a listener (`onclick`); empty attributes and children are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replace an element's content.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat()) if (child) element.append(child);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * An address if it is http(s), the only kind that we link to.
 * @param {string | null | undefined} text
 */
function webAddress(text) {
  try {
    const url = new URL(text ?? "");
    return /^https?:$/.test(url.protocol) ? url : null;
  } catch {
    return null;
  }
}

/** @param {string | null} address */
export const hostOf = (address) => webAddress(address)?.hostname.replace(/^www\./, "") ?? "";

/**
 * A link out of the device, which says where it goes.
 * @param {string | null} address
 * @param {(host: string) => string} label
 * @param {Attributes} [attributes]
 */
export function outLink(address, label, attributes = {}) {
  const url = webAddress(address);
  if (!url) return null;
  const safely = { href: url.href, target: "_blank", rel: "noopener noreferrer" };
  return h("a", { class: "out", ...attributes, ...safely }, label(hostOf(address)));
}
