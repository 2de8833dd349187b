// The toolbar button. Its click is what grants `activeTab`, so the panel is opened from here.

chrome.action.onClicked.addListener(({ windowId }) => {
  chrome.sidePanel.open({ windowId });
  // A panel that is open reads the tab again; one that is only now opening hears nothing, and reads it anyway.
  chrome.runtime.sendMessage({ clickedIn: windowId }).catch(() => {});
});
