// Run in the tab for each reading. It serves the one connection that the side panel then makes.

import { serveCard } from "../../bookmarklet/host.js";

chrome.runtime.onConnect.addListener(function connect(port) {
  chrome.runtime.onConnect.removeListener(connect);
  const host = serveCard((message) => port.postMessage(message));
  port.onMessage.addListener(host.answer);
  port.onDisconnect.addListener(host.close);
});
