// A phone's answer. It is kept here until the server has it, and sent again if a restart has lost it.
import { onReply, showReply } from "id3.stage/reply.js";
import { stored } from "id3.stage/stored.js";

const RESEND_MS = 1500;

function paragraph(className, textContent) {
  return Object.assign(document.createElement("p"), { className, textContent });
}

export function ballot(root, address, phone, now, changed) {
  let wanted = stored("localStorage", "answer"); // { seal, poll, text }. The tabs of one phone share it.
  let own = {}; // What the server has: { poll, answer, verdict }.
  let complaint, busy, timer;
  const mine = () => (wanted?.seal === now.news.seal && wanted.poll === now.news.poll ? wanted.text : undefined);
  const counted = () => (own.poll === now.news.poll ? own.answer : null);
  const unsent = () => now.news.phase === "open" && mine() !== undefined && mine() !== counted();

  // One at a time, so that the last answer is the one that counts.
  async function send() {
    clearTimeout(timer);
    if (busy || !unsent()) return;
    busy = true;
    const { poll, text } = wanted;
    const leaving = new AbortController();
    setTimeout(() => leaving.abort(), 4 * RESEND_MS);
    const request = { method: "POST", body: JSON.stringify({ phone, poll, text }), signal: leaving.signal };
    const reply = await fetch(`${address}/answer`, request).then((response) => response.json(), () => null).catch(() => null);
    busy = false;
    const tryAgain = !reply || ["no_class", "not_joined", "too_fast", "too_late"].includes(reply.refused);
    if (reply && !reply.refused && poll === now.news.poll) own = { ...own, poll, answer: text };
    else if (reply?.refused && !tryAgain && wanted.text === text) {
      complaint = reply.why;
      wanted = stored("localStorage", "answer", null);
    }
    timer = setTimeout(send, tryAgain ? RESEND_MS : 0);
    changed();
  }

  onReply(root, (text) => {
    if (now.news.phase !== "open") return;
    wanted = stored("localStorage", "answer", { seal: now.news.seal, poll: now.news.poll, text });
    complaint = null;
    if (counted() === text) own = { ...own, answer: null }; // Only the server can say that it still has this one.
    document.activeElement.blur(); // The keyboard would hide the news that it has arrived.
    send();
    changed();
  });

  // What the student chose or typed, as text.
  const inWords = (answer) => [...root.querySelectorAll("[data-answer]")][answer]?.textContent ?? answer;

  function status(words) {
    const { phase } = now.news;
    const answer = counted();
    const lines = complaint && phase === "open" ? [paragraph("warning", complaint)] : [];
    if (unsent()) return [paragraph("warning", words.sending)];
    if (answer === null) return phase === "open" ? lines : [paragraph("note", words.unanswered)];
    if (phase === "revealed") return verdict(words);
    return [...lines, paragraph("receipt", `${words.you_said}${inWords(answer)}\n${phase === "open" ? words.sent : words.sent_closed}`)];
  }

  function verdict(words) {
    const said = Object.assign(document.createElement("div"), { innerHTML: own.verdict ?? "" });
    return [paragraph("receipt", words.you_said + (said.firstChild?.dataset.chose ?? own.answer)), said];
  }

  return {
    heard(next) {
      if (next.poll !== own.poll) complaint = null;
      own = next;
      wanted = stored("localStorage", "answer") ?? wanted;
      changed();
    },
    send,
    lastVerdict: (words) => (own.verdict ? verdict(words) : []),
    // Under the question's buttons, or above its tally.
    show(words) {
      const pane = root.querySelector('[data-pane="reply"]');
      pane.querySelector(".own")?.remove();
      if (!pane.firstChild) return;
      const box = Object.assign(document.createElement("div"), { className: "own" });
      box.setAttribute("role", "status");
      box.append(...status(words));
      pane[now.news.phase === "revealed" ? "prepend" : "append"](box);
      for (const each of pane.querySelectorAll("button, input")) each.disabled = now.news.phase !== "open";
      showReply(root, (unsent() ? mine() : counted()) ?? undefined);
    },
  };
}
