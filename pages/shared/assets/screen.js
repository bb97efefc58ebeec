// The player in the app. It fetches its reels, and tells memory.js where the learner is. See screening.py.
import { player } from "id3.stage/player.js";
import { plot } from "pages.shared/charts.js";

const PAUSE_MS = 50; // By then the step has been painted.

// Where the learner has stepped to, by film. The server's word counts only when it has moved them itself.
const stepped = new Map();
const placeName = ({ key, name, cue }) => `${key} ${name} ${cue}`;
addEventListener("id3-step", ({ detail }) => stepped.set(placeName(detail), detail.step)); // From any script's player.

async function fetchReel({ address, reelLength }, step) {
  const response = await fetch(address + Math.floor(step / reelLength));
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

// Plotly takes as long as all the rest of a step. So a second chart, out of sight, is drawn ahead for the next press.
function showChart(scores, json, upcoming, src) {
  if (!scores.querySelector("[data-chart]")) scores.insertAdjacentHTML("beforeend", '<div data-chart></div><div data-chart class="spare"></div>');
  const [front, spare] = [":not(.spare)", ".spare"].map((which) => () => scores.querySelector(`[data-chart]${which}`));
  if (json && spare().id3Json === json) for (const box of [front(), spare()]) box.classList.toggle("spare");
  plot(front(), json, src);
  clearTimeout(scores.id3Timer);
  scores.id3Timer = setTimeout(() => plot(spare(), upcoming()?.panes.chart, src), PAUSE_MS);
}

function mount(parent, host) {
  const root = parent.appendChild(Object.assign(document.createElement("div"), { className: "id3" }));
  const mounted = { root };
  mounted.player = player(root, {
    ...host,
    shown: ({ panes }, upcoming) => showChart(root.querySelector(".scores"), panes.chart, upcoming, mounted.data.plotly),
    moved: (step) => dispatchEvent(new CustomEvent("id3-step", { detail: { ...mounted.data.place, step } })),
    picked: (step, number) => mounted.send("pick", [mounted.data.id, step, number]),
  });
  mounted.load = (extras, beatAt) => {
    const { data } = mounted;
    const step = stepped.get(placeName(data.place)) ?? data.place.step;
    mounted.player.load({ ...data, ...extras, fetch: (wanted) => fetchReel(data, wanted) }, step, beatAt?.(step));
  };
  return mounted;
}

// The component's player, ready to `load`. `host` has more listeners for it.
export function screenOf({ data, parentElement, setTriggerValue }, host = {}) {
  parentElement.id3Mounted ??= mount(parentElement, host);
  return Object.assign(parentElement.id3Mounted, { data, send: setTriggerValue });
}
