/** The `javascript:` address of the bookmarklet that opens this site's card. */
export async function bookmarkletUrl() {
  const address = BOOKMARKLET.address ?? new URL(".", location.href).href;
  const code = `void (SITE_ADDRESS=>{${BOOKMARKLET.code}})(${JSON.stringify(address)})`;
  // Only what an address would lose or change is escaped, which keeps it short.
  return `javascript:${code.replace(/[^!-~]|[%#"<>`]/gu, encodeURIComponent)}`;
}
