// Small choices that last between visits. Where the browser refuses storage, they simply don't.

/** @typedef {"language" | "units" | "reminder"} Preference */

/** @param {Preference} name */
export function recall(name) {
  try {
    return localStorage.getItem(`pagecomb.${name}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {Preference} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`pagecomb.${name}`, value);
  } catch {
    // The choice still holds on this page.
  }
}
