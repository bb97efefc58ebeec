// The frames that the browser holds. It fetches those around the learner before they are wanted.

const AHEAD = 10, BEHIND = 3; // In reels.
const KEPT = 1000; // Steps further away than this are let go, all but the first and the last.
const RETRY_MS = 1500;

export function reels(film, wanted, arrived) {
  const steps = new Map();
  let centre = 0, busy = false, closed = false;

  function add({ pieces, steps: reel }) {
    for (const [step, frames] of Object.entries(reel)) {
      const joined = (places) => places.map((n) => pieces[n]).join("");
      const whole = ({ panes }) => Object.fromEntries(Object.entries(panes).map(([pane, places]) => [pane, joined(places)]));
      steps.set(Number(step), frames.map((frame) => ({ ...frame, panes: whole(frame) })));
    }
  }

  // The nearest step that is lacking: the next few, the two ends, and then the rest of the window.
  function lacking() {
    if (!film.reelLength) return steps.has(centre) ? undefined : centre; // A phone in a class fetches only what it lacks now.
    const span = (count, sign) => Array.from({ length: count }, (_, n) => centre + sign * n);
    const order = [...span(8, 1), ...span(4, -1), film.length - 1, 0, ...span(AHEAD * film.reelLength, 1), ...span(BEHIND * film.reelLength, -1)];
    return order.find((step) => step >= 0 && step < film.length && !steps.has(step));
  }

  async function fetchAll() {
    busy = true;
    while (!closed && wanted() && lacking() !== undefined) {
      try {
        add(await film.fetch(lacking()));
        for (const step of steps.keys()) if (Math.abs(step - centre) > KEPT && step % (film.length - 1)) steps.delete(step);
        if (!closed) arrived();
      } catch {
        await new Promise((again) => setTimeout(again, RETRY_MS)); // The server is away, or the network is.
      }
    }
    busy = false;
  }

  return {
    add,
    get: (step) => steps.get(step),
    close: () => { closed = true; },
    lookAround(step) {
      centre = step;
      if (film.fetch && !busy) fetchAll();
    },
  };
}
