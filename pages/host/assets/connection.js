// Tell the app's scripts whenever Streamlit has connected to its server.

new MutationObserver(([{ target }]) => {
  if (target.matches('[data-test-connection-state="CONNECTED"]')) dispatchEvent(new Event("id3-connected"));
}).observe(document.body, { subtree: true, attributeFilter: ["data-test-connection-state"] });
