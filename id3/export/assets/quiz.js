// Test yourself. Python has judged every answer beforehand, and this only looks the verdict up. See quiz.py.
import { onReply, showReply } from "id3.stage/reply.js";

const SHOWN = 3; // The last of the helps is the answer.

// A decimal, a percentage or a simple fraction, with how many decimals it has. Longer arithmetic needs the app.
function readNumber(text) {
  const plain = text.normalize("NFKC").trim().replace(/[−—–]/, "-").replace("。", ".").replace(/^([+-]?\d),(?=\d+$)/, "$1.");
  const fraction = /^([+-]?\d+) *\/ *([1-9]\d*)$/.exec(plain);
  if (fraction) return { value: fraction[1] / fraction[2], decimals: Infinity };
  const [, digits, places, power, percent] = /^([+-]?(?=\.?\d)\d*\.?(\d*)(?:e([+-]?\d\d?))?)(%?)$/i.exec(plain) ?? [];
  return digits && { value: digits / (percent ? 100 : 1), decimals: Math.max(places.length - (power ?? 0) + 2 * percent.length, 0) };
}

// Which of the question's verdicts an answer gets, or nothing if it cannot be read.
function lookUp({ options, ends, between }, answer) {
  const typed = options ? null : readNumber(answer);
  if (!typed) return options?.[answer];
  const line = Math.min(typed.decimals, ends.length - 1);
  return between[line][ends[line].filter((end) => end < typed.value).length];
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// `kept.work` has, for each table and level, the question in view and what was tried at each.
export function quiz(root, screen, { tables, levels, words, pieces }, kept, keep) {
  let film, work, frame;
  const attempt = () => (work.tries[screen.place().step] ??= { helps: 0, slips: [] });
  const verdictOn = (tried) => frame.question.verdicts[tried.verdict];

  function start() {
    const { stage, steps: all } = tables[kept.table];
    const topics = levels[kept.level];
    const steps = Object.values(all).filter(([{ question }]) => !question || !topics || topics.includes(question.topic));
    film = { id: `${kept.table} ${kept.level}`, length: steps.length, stage, reel: { pieces, steps } };
    work = kept.work[film.id] ??= { at: 0, tries: {} };
    screen.load(film, work.at);
  }

  function showAttempt(unread) {
    const tried = attempt();
    const response = root.querySelector(".response");
    const said = [frame.panes[`verdict ${tried.verdict}`], tried.right ? "" : frame.panes[`help ${tried.helps}`]];
    response.innerHTML = (unread ? said.slice(1) : said).join("");
    if (unread) response.prepend(element("p", "warning", words.unreadable));
    const done = tried.solved || tried.helps === SHOWN;
    const help = root.querySelector("[data-help]");
    help.textContent = words.helps[done ? SHOWN : tried.helps];
    help.classList.toggle("main", Boolean(done));
    showReply(root, tried.answer);
  }

  function showScore() {
    const tries = Object.values(work.tries);
    const right = tries.filter((each) => each.unaided).length;
    const slips = [...new Set(tries.flatMap((each) => each.slips))].map((text) => element("li", "", text));
    const response = root.querySelector(".response");
    response.textContent = "";
    response.append(element("p", "good", words.score.replace("{right}", right).replace("{total}", film.length - 1)));
    if (slips.length) response.append(element("h3", "", words.revise), element("ol", "", ...slips));
  }

  onReply(root, (answer) => {
    const tried = attempt();
    if (tried.right && answer === tried.answer && !frame.question.options) return screen.go(work.at + 1); // Enter, again.
    const verdict = lookUp(frame.question, answer);
    if (verdict === undefined) return showAttempt(true);
    Object.assign(tried, { answer, verdict });
    const { outcome, revise } = verdictOn(tried);
    tried.right = outcome === "right";
    tried.solved ||= tried.right;
    tried.unaided ||= tried.right && !tried.slipped && !tried.helps;
    tried.slipped ||= !tried.right && outcome !== "close";
    tried.slips = [...new Set([...tried.slips, ...revise])];
    keep();
    screen.go(work.at);
  });

  root.addEventListener("click", ({ target }) => {
    if (target.matches("[data-again]")) {
      work.tries = {};
      screen.go(0);
    } else if (target.matches("[data-help]")) {
      const tried = attempt();
      const done = tried.solved || tried.helps === SHOWN;
      if (!done) Object.assign(tried, { helps: tried.helps + 1, verdict: undefined });
      screen.go(work.at + (done ? 1 : 0));
    } else return;
    keep();
  });

  return {
    start,
    shown(next) {
      frame = next;
      (frame.question ? showAttempt : showScore)();
    },
    moved(step) {
      work.at = step;
      keep();
      const box = root.querySelector(".reply input");
      if (box) box.value = attempt().answer ?? ""; // Two questions in a row share one box.
      if (matchMedia("(pointer: fine)").matches) box?.focus();
      scrollTo(0, 0);
    },
  };
}
