// Listening to a class, through sleep, a lost network and a restart of the server. See routes.py.

const SILENT_MS = 25000; // The server sends something every 10 s.
const WAITS_MS = [300, 1000, 2000, 3000], LEISURELY_MS = 10000;

// `hear` has a listener for each event, and `lost` for a broken stream, which returns true if there is no hurry.
export function listen(address, hear) {
  let source, timer;
  let failures = 0;

  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function retry() {
    source.close();
    const wait = hear.lost(failures) ? LEISURELY_MS : WAITS_MS[Math.min(failures++, WAITS_MS.length - 1)];
    after(wait * (0.5 + Math.random()), connect); // A hall must not come back in one instant.
  }

  function connect() {
    source?.close();
    source = new EventSource(address());
    source.onerror = retry;
    after(SILENT_MS, retry);
    for (const name of ["news", "own", "refusal", "pulse"]) {
      source.addEventListener(name, ({ data }) => {
        if (name === "news") failures = 0;
        after(SILENT_MS, retry);
        hear[name]?.(JSON.parse(data));
      });
    }
  }

  // A phone that wakes cannot tell whether its stream has died.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  addEventListener("online", connect);
  connect();
}
