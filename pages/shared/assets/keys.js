// Keys and clicks that Streamlit cannot bind. See shell.py.

const press = (key) => document.querySelector(`.st-key-${key} button:enabled`)?.click();
const CLICKER = { PageDown: "next_step", PageUp: "previous_step" };
const ARROWS = { ArrowRight: "next_step", ArrowLeft: "previous_step" };
// Streamlit's shortcuts are silent while any input has the focus, even a picker that was just closed.
const idle = (input) => input.matches?.('[role="combobox"][aria-expanded="false"], [type="checkbox"]');

addEventListener("keydown", (event) => {
  const key = CLICKER[event.key] ?? (idle(event.target) && ARROWS[event.key]);
  if (!key || event.ctrlKey || event.metaKey || !document.querySelector(`.st-key-${key}`)) return;
  event.preventDefault();
  event.stopPropagation();
  press(key);
}, true);

// Projector mode fills the screen, which a page may ask for only during a click. Esc ends both.
addEventListener("click", ({ target }) => {
  if (target.closest?.(".st-key-project")) document.documentElement.requestFullscreen?.().catch(() => {});
  if (target.closest?.(".st-key-stop_projecting, .st-key-leave_stage") && document.fullscreenElement) document.exitFullscreen();
  if (target.matches?.("textarea.link")) target.select();
});
addEventListener("fullscreenchange", () => document.fullscreenElement || press("stop_projecting"));

// The second half of a double click would drop the next column too, or start another table.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest?.(".st-key-drop_column, .st-key-blank")) event.stopPropagation();
}, true);

// The grid reports an edit a moment after its cell closes. A click elsewhere waits for that, or the
// edit would be lost.
const SETTLE_MS = 450;
let editedAt = -Infinity;
const noteOpenCell = () => { if (document.querySelector("#portal .gdg-clip-region")) editedAt = performance.now(); };
for (const type of ["pointerdown", "keydown"]) addEventListener(type, noteOpenCell, true);
addEventListener("click", (event) => {
  const control = event.target.closest?.("button, a, label");
  const wait = editedAt + SETTLE_MS - performance.now();
  if (!control || !event.isTrusted || wait <= 0 || control.closest("#portal, .stDataFrame")) return;
  event.preventDefault();
  event.stopPropagation();
  setTimeout(() => control.click(), wait);
}, true);

export default function () {}
