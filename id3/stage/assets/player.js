// Switch between the frames that Python drew. It knows nothing of decision trees. See film.py and player.py.
import { glide, light, places } from "id3.stage/motion.js";
import { reels } from "id3.stage/reels.js";
import { fill, fillScreen, reveal, squeeze } from "id3.stage/sight.js";
import { stored } from "id3.stage/stored.js";

const SECONDS_A_STEP = 2;
const KEYS = {
  ArrowRight: "next_step", PageDown: "next_step", ArrowLeft: "previous_step", PageUp: "previous_step",
  Home: "first_step", End: "last_step",
};
// These use the keys themselves. A picker that is closed does not.
const TYPING = `textarea, [role="listbox"], [role="slider"]:not([name]), [aria-expanded="true"][role="combobox"],
  input:not([type="checkbox"], [name="step"], [role="combobox"])`;

const preference = (name, value) => stored("sessionStorage", name, value); // The speed, and the kind of code.

// `host` may hear of each place taken, frame shown, move to another step, and click on a `data-pick`.
// It hears of a press first, and takes it for itself by returning true.
export function player(root, host = {}) {
  const find = (selector) => root.querySelector(selector);
  const leaving = new AbortController();
  let film, store, timer;
  let at = 0; // The step,
  let beat = Infinity; // and which of its frames. The last is the whole step.
  let heading = 1; // The way that the learner last went.
  let pinned; // A frame of the host's, which stands in for one step's own.
  const frames = () => (pinned?.step === at ? [pinned.frame] : (store.get(at) ?? []));
  const arrival = () => (film.guarded ? 0 : Infinity); // Before a class, a jump must give no result away.
  const frame = () => frames()[Math.min(beat, frames().length - 1)];
  const holdsBack = () => beat < frames().length - 1;
  const upcoming = () => (holdsBack() ? null : store.get(at + heading)?.[0]); // A held result stays off the page.

  function show(moving) {
    const shown = frame();
    find("output").value = `${at + 1} / ${film.length}`;
    Object.assign(find('[name="step"]'), { max: film.length, value: at + 1 });
    root.classList.toggle("opening", at === 0);
    root.classList.toggle("waiting", !shown);
    host.placed?.();
    if (!shown) return;
    const before = moving && places(root);
    find(".stage").dataset.kind = shown.kind;
    light(root, null);
    for (const pane of root.querySelectorAll("[data-pane]")) fill(pane, shown.panes[pane.dataset.pane] ?? "");
    host.shown?.(shown, upcoming);
    arrange();
    if (before) glide(root, before);
  }

  function arrived() {
    if (root.classList.contains("waiting")) show(false);
    else host.shown?.(frame(), upcoming);
  }

  function arrange() {
    if (!find(".stage")) return;
    for (const pane of root.querySelectorAll("[data-squeeze]")) squeeze(pane);
    for (const pane of root.querySelectorAll(".table-pane, .canvas")) reveal(pane);
  }

  function go(step, toBeat = Infinity) {
    const from = at;
    at = Math.min(Math.max(step, 0), pinned?.step ?? film.length - 1);
    if (at !== from || step === from) beat = toBeat; // A press past either end changes nothing.
    heading = at < from && at > 0 ? -1 : 1;
    show(Math.abs(at - from) <= 1);
    store.lookAround(frame() && !film.reelLength ? undefined : at);
    if (at !== from) host.moved?.(at);
  }

  function setPlaying(playing) {
    clearInterval(timer);
    root.classList.toggle("playing", playing);
    if (!playing) return;
    timer = setInterval(() => {
      if (frame()) go(at + 1);
      if (at === film.length - 1 || !root.isConnected) setPlaying(false);
    }, (1000 * SECONDS_A_STEP) / find('[name="speed"]').value);
  }

  function showCode(kind) {
    root.classList.toggle("python", preference("code", kind) === "python");
    arrange();
  }

  const actions = {
    first_step: () => go(0, arrival()),
    previous_step: () => (holdsBack() && beat > 0 ? go(at, beat - 1) : go(at - 1)),
    next_step: () => (holdsBack() ? go(at, beat + 1) : go(at + 1, 0)),
    next_node: () => go(frame()?.nextNode ?? at, arrival()),
    last_step: () => go(film.length - 1),
    play() {
      go(at === film.length - 1 ? 0 : at);
      setPlaying(true);
      find('[name="pause"]').focus();
    },
    pause: () => find('[name="play"]').focus(),
    pseudocode: () => showCode("pseudocode"),
    python: () => showCode("python"),
  };

  function act(target) {
    const { name, dataset } = target.closest("button[name], [data-go], [data-pick]") ?? {};
    if (!dataset) return;
    setPlaying(false);
    if (host.pressed?.(name || (dataset.go ? "step" : "pick"))) return;
    if (name) actions[name]();
    else if (dataset.go) go(Number(dataset.go), arrival());
    else if (frame()) host.picked?.(at, Number(dataset.pick));
  }

  function onKey(event) {
    if (!root.isConnected) return leaving.abort();
    const { key, target } = event;
    const onNode = (key === "Enter" || key === " ") && target.matches?.("[data-go]");
    const isStep = KEYS[key] && !target.closest?.(TYPING) && !root.closest("[inert]"); // Not behind a dialog.
    const scrolledPast = root.getBoundingClientRect().bottom < innerHeight / 3;
    if (!(onNode || isStep) || event.altKey || event.ctrlKey || event.metaKey || scrolledPast) return;
    event.preventDefault();
    event.stopPropagation();
    act(onNode ? target : Object.assign(document.createElement("button"), { name: KEYS[key] })); // It may have no button.
  }

  const { signal } = leaving;
  addEventListener("keydown", onKey, { capture: true, signal });
  addEventListener("pointerdown", ({ target }) => root.contains(target) || setPlaying(false), { signal });
  root.onclick = ({ target }) => act(target);
  root.onpointerover = ({ target }) => light(root, target.closest("[data-part]"));
  root.onpointerleave = ({ pointerType }) => pointerType === "mouse" && light(root, null);
  root.oninput = ({ target }) => {
    if (target.name === "speed") preference("speed", target.value);
    setPlaying(target.name === "speed" && root.classList.contains("playing"));
    if (target.name !== "step") return;
    if (host.pressed?.("step")) target.value = at + 1;
    else go(target.value - 1, arrival());
  };
  root.classList.add("player");
  fillScreen(root, arrange);

  function put(next) {
    setPlaying(false);
    store?.close();
    film = next;
    pinned = null;
    store = reels(film, () => root.isConnected, arrived);
    fill(root, film.stage);
    const speed = find('[name="speed"]');
    if (speed) speed.value = preference("speed") ?? "1";
    root.classList.toggle("python", preference("code") === "python");
    fillScreen(root);
  }

  // The learner cannot go past a pinned frame. Pinning nothing sets them free.
  function pin(step, standIn) {
    pinned = standIn && { step, frame: standIn };
    if (standIn) setPlaying(false);
  }

  return {
    // A film is { length, stage, reel }, with a way to `fetch` its other reels if this one is not all of it.
    load(next, step, toBeat) {
      if (next.id !== film?.id || !film) put(next);
      else if (step === at) return;
      store.add(next.reel);
      pin(step, next.standIn);
      at = Math.min(step, film.length - 1);
      go(at, toBeat);
    },
    // Someone else leads, and is at `standIn`. The learner may be at an earlier step.
    follow(next, leader, standIn, step) {
      if (next.id !== film?.id) put(next);
      pin(leader, standIn);
      go(Math.min(step, leader));
    },
    go,
    pin,
    place: () => ({ step: at, beat }),
  };
}
