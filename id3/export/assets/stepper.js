// Switch between frames that Python drew. See standalone.py.
const { pieces, frames, nodes, firsts } = JSON.parse(document.getElementById("frames").textContent);
const stepper = document.querySelector(".stepper"), slider = stepper.querySelector("input");
let at = 0, shown = {};

function go(step) {
  slider.value = at = Math.min(Math.max(step, 0), frames.length - 1);
  stepper.querySelector("output").value = `${at + 1} / ${frames.length}`;
  for (const [pane, piece] of Object.entries(frames[at]))
    if (shown[pane] !== piece) stepper.querySelector(`[data-pane="${pane}"]`).innerHTML = pieces[piece];
  shown = frames[at];
  const canvas = stepper.querySelector(".canvas"), node = canvas.querySelector(".current");
  if (!node) return;
  const outer = canvas.getBoundingClientRect(), inner = node.getBoundingClientRect();
  if (inner.left < outer.left || inner.right > outer.right) canvas.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  if (inner.top < outer.top || inner.bottom > outer.bottom) canvas.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
}

const moves = {
  first_step: () => 0,
  previous_step: () => at - 1,
  next_step: () => at + 1,
  next_node: () => firsts.find((step) => step > at) ?? Infinity,
  last_step: () => Infinity,
};
const keys = { ArrowRight: "next_step", PageDown: "next_step", ArrowLeft: "previous_step", PageUp: "previous_step" };
const pick = (target) => go(nodes[target.closest("[data-pick]")?.dataset.pick] ?? at);

slider.oninput = () => go(Number(slider.value));
stepper.onclick = ({ target }) => (target.name in moves ? go(moves[target.name]()) : pick(target));
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.dataset.pick) pick(event.target);
  if (!keys[event.key] || event.altKey || scrollY > stepper.offsetHeight / 2) return;
  event.preventDefault();
  go(moves[keys[event.key]]());
});
stepper.hidden = false;
go(0);
