// Play the films that this page carries: the lesson, and Test yourself. See standalone.py.
import { quiz } from "id3.export/quiz.js";
import { player } from "id3.stage/player.js";
import { stored } from "id3.stage/stored.js";

const byId = (id) => document.getElementById(id);
const [lesson, tests] = ["film", "quiz"].map((id) => JSON.parse(byId(id).textContent));
const kept = stored("localStorage", tests.name) ?? { table: "0", level: "scores", work: {} };
const keep = () => stored("localStorage", tests.name, kept);
let watched = 0;

const screen = player(byId("player"), {
  shown: (frame) => kept.testing && testing.shown(frame),
  moved(step) {
    if (kept.testing) testing.moved(step);
    else watched = step;
  },
});
const testing = quiz(byId("player"), screen, { ...tests, pieces: lesson.reel.pieces }, kept, keep);

function choose(change) {
  Object.assign(kept, change);
  keep();
  document.body.classList.toggle("testing", Boolean(kept.testing));
  byId("watch").setAttribute("aria-pressed", !kept.testing);
  byId("test").setAttribute("aria-pressed", Boolean(kept.testing));
  for (const id of ["table", "level"]) byId(id).value = kept[id];
  if (kept.testing) testing.start();
  else screen.load(lesson, watched);
}

byId("watch").onclick = () => choose({ testing: false });
byId("test").onclick = () => choose({ testing: true });
for (const id of ["table", "level"]) byId(id).onchange = ({ target }) => choose({ [id]: target.value });
document.querySelector(".no-scripts").hidden = true;
document.querySelector("nav").hidden = byId("player").hidden = false;
choose({});
