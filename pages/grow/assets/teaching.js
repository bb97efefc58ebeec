// The player of a lecturer who has a class. This tab holds how the class stands, and the server follows it.
import { stored } from "id3.stage/stored.js";
import { download, showConsole } from "pages.grow/console.js";
import { leading } from "pages.grow/leading.js";
import { screenOf } from "pages.shared/screen.js";

const PHASES = ["open", "closed", "revealed"];
const ASK_KEYS = ["q", "b", "."]; // A clicker's button for a blank screen sends one of the last two.
const OTHER_TAB_MS = 200;

let tab; // What outlasts a reload: the key, the place, the question, and what the class has answered.
let lead; // From teaching.py: the address, and the lesson in view.
let view, box; // The player and the console, while this page is open.
let latestKey, told = {}, trouble = false, mayLead = false;

const keep = () => stored("sessionStorage", "class", { ...tab, showing: null }); // The page brings the lesson again.
const draw = () => tab && showConsole(box, lead.console, tab, told, lead.refusal ?? trouble);
const tell = leading(message, heard);

function message(everything) {
  if (!tab || !mayLead || !tab.showing) return null;
  const { key, film, step, beat, asking, ended, memo, showing } = tab;
  const body = { key, film, step, beat, asking, ended, revision: memo?.revision, ...(everything && { memo, showing }) };
  return { url: `${lead.path}/lead?language=${lead.language}`, body };
}

function heard(reply, sent) {
  if (sent.key !== tab?.key) return;
  trouble = reply ? (reply.why ?? false) : true;
  if (!trouble) {
    told = reply;
    if (reply.memo) tab.memo = reply.memo;
    if (sent.ended) Object.assign(tab, { summary: reply.summary, file: reply.file });
    if (tab.asking && sent.asking === tab.asking && sent.film === tab.film) showQuestion(reply);
    if (reply.memo || sent.ended) keep();
  }
  draw();
}

function showQuestion({ step, frame }) {
  if (!frame) return endQuestion(); // The last step has none.
  tab.onScreen = tab.asking.phase;
  if (JSON.stringify(frame) === JSON.stringify(tab.frame)) return;
  tab.frame = frame;
  view.player.pin(step, frame);
  view.player.go(step, step === view.player.place().step ? view.player.place().beat : 0);
}

function change(changes) {
  Object.assign(tab, changes);
  keep();
  draw();
  tell();
}

// A question that is withdrawn keeps its round, and so has its answers still if it is asked again.
function dropQuestion() {
  const wasRevealed = tab.onScreen === "revealed";
  Object.assign(tab, { asking: null, onScreen: null, frame: null, round: tab.round + wasRevealed });
  view.player.pin();
  return wasRevealed;
}

function endQuestion() {
  const { step, beat } = view.player.place();
  view.player.go(step, dropQuestion() ? Infinity : beat);
}

function turn(by) {
  const phase = PHASES[PHASES.indexOf(tab.asking.phase) + by];
  if (tab.asking.phase !== "revealed") return phase ? change({ asking: { ...tab.asking, phase } }) : endQuestion();
  if (tab.onScreen === "revealed") endQuestion(); // Neither hurry nor a lost server may skip the tally.
}

function finish() {
  view.send("leave", tab.key);
  tab = stored("sessionStorage", "class", null);
}

const commands = {
  show_code: () => change({ inviting: true }),
  begin: () => change({ inviting: false }),
  ask(topic = "") {
    if (tab.onScreen === "revealed") tab.round++;
    else if (tab.asking) return;
    change({ asking: { round: tab.round, topic, phase: "open" }, onScreen: null });
  },
  withdraw: endQuestion,
  close_poll: () => turn(1),
  reveal: () => turn(1),
  go_on: () => turn(1),
  end() {
    if (tab.asking) endQuestion();
    change({ ended: true, inviting: false });
  },
  resume: () => change({ ended: false }),
  download: () => download(`class-${new Date().toLocaleDateString("sv")}-${lead.path.slice(-6)}.html`, tab.file),
  finish,
};

const listeners = {
  // While a question is on, the clicker works the question, and nothing may jump to its answer.
  pressed(name) {
    if (!tab || name === "python" || name === "pseudocode") return false;
    if (tab.ended) return true;
    if (tab.inviting) commands.begin();
    else if (!tab.asking) return false;
    else if (name === "next_step" || name === "previous_step") turn(name === "next_step" ? 1 : -1);
    else if (tab.onScreen === "revealed") {
      endQuestion();
      return false;
    }
    return true;
  },
  placed() {
    const { step, beat } = view.player.place();
    if (tab && !lead.refusal) change({ step, beat: beat === Infinity ? -1 : beat });
  },
};

// A duplicate of this tab gets its storage too. The first tab says so, and the duplicate steps back.
const tabs = new BroadcastChannel("id3-class");
tabs.onmessage = ({ data }) => {
  if (data.asks && data.asks === tab?.key && mayLead) tabs.postMessage({ holds: data.asks });
  if (data.holds && data.holds === tab?.key && !mayLead) finish();
};

function takeUp(key) {
  const kept = stored("sessionStorage", "class");
  mayLead = kept?.key !== key;
  tab = mayLead ? { key, round: 0, inviting: true, network: "0" } : kept;
  told = {};
  if (mayLead) return;
  tabs.postMessage({ asks: key });
  setTimeout(() => {
    mayLead = true;
    tell();
  }, OTHER_TAB_MS);
}

function mountConsole(parent) {
  const made = parent.appendChild(Object.assign(document.createElement("div"), { className: "id3 console" }));
  made.onclick = ({ target, detail }) => {
    const { dataset } = target.closest("[data-do]") ?? {};
    if (dataset && tab && detail < 2) commands[dataset.do](dataset.topic); // A double click must not reveal the answer.
  };
  made.onchange = ({ target }) => change({ network: target.value });
  return made;
}

// Esc closes a dialog, and must not reach the page's own use of it.
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !box?.isConnected || !(tab?.inviting || tab?.ended)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (tab.inviting) commands.begin();
}, true);

addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  const isFree = tab && box.isConnected && !tab.inviting && !tab.ended && !tab.asking && !trouble && !lead.refusal;
  const isTyping = target.matches?.('textarea, input:not([type="range"], [type="checkbox"])');
  if (isFree && !isTyping && !(ctrlKey || metaKey || altKey) && ASK_KEYS.includes(key?.toLowerCase())) commands.ask();
});

export default function (component) {
  const { data, parentElement } = component;
  const isNewKey = data.lead.key !== latestKey;
  latestKey = data.lead.key;
  lead = data.lead;
  view = screenOf(component, listeners);
  box = parentElement.id3Console ??= mountConsole(parentElement);
  if (isNewKey) takeUp(lead.key);
  if (!tab) return;
  if (tab.asking && tab.problem !== lead.problem) dropQuestion();
  // A result that was on screen stays there through a change of language or options. Any other is held back.
  const before = { ...tab };
  const table = `${data.place.key} ${data.place.cue}`;
  const beatAt = (step) => {
    if (step !== before.step || table !== before.table) return 0;
    return before.beat < 0 ? Infinity : before.film === lead.film ? before.beat : 0;
  };
  if (!lead.refusal) Object.assign(tab, { table, film: lead.film, showing: lead.showing, problem: lead.problem });
  view.load({ guarded: true, standIn: tab.frame }, beatAt); // The question stays up, with its answer behind it.
  change({});
}
