// Telling the class where the lecturer is, again and again. See id3/room/lead.py.

const BEAT_MS = 2000, ASKING_MS = 400; // Between messages when nothing happens, and while answers come in.
const LEAST_MS = 30; // Between any two.
const IDLE_MS = 3 * 60 * 60 * 1000; // A tab that was left open lets its class end.

// `say(everything)` gives the next message, or nothing. `hear` gets each reply with its message, or null for none.
export function leading(say, hear) {
  let wake, fresh, touched;

  async function exchange(everything) {
    const message = say(everything);
    if (!message) return;
    const request = { method: "POST", body: JSON.stringify(message.body), signal: AbortSignal.timeout(30000) };
    const reply = await fetch(message.url, request).then((response) => response.json()).catch(() => null);
    if (reply?.lacking && !everything) return exchange(true);
    hear(reply, message.body);
    return reply && message.body.asking?.phase === "open";
  }

  const pause = (ms) => new Promise((done) => setTimeout(done, ms));

  async function run() {
    for (;;) {
      fresh = false;
      const soon = pause(LEAST_MS);
      const isAsking = Date.now() - touched < IDLE_MS && (await exchange(false));
      const woken = new Promise((done) => { wake = done; });
      if (!fresh) await Promise.race([woken, pause(isAsking ? ASKING_MS : BEAT_MS)]);
      await soon;
    }
  }

  return function tell() {
    const started = touched;
    touched = Date.now();
    fresh = true;
    wake?.();
    if (!started) queueMicrotask(run);
  };
}
