// The lecturer's strip of controls, with the invitation and the summary. teaching.py writes their HTML.
import { fill } from "id3.stage/sight.js";

// The buttons that each phase of a question has.
const BUTTONS = { open: ["withdraw", "close_poll"], closed: ["withdraw", "reveal"], revealed: ["go_on", "end"], none: ["end"] };

export function showConsole(box, html, tab, told, trouble) {
  fill(box, html);
  const all = (selector) => box.querySelectorAll(selector);
  const one = (selector) => box.querySelector(selector);
  const wanted = tab.asking?.phase ?? "none";
  const phase = wanted === "revealed" && tab.onScreen !== wanted ? "closed" : wanted; // Until the tally has come.
  for (const name of Object.values(BUTTONS).flat()) one(`[data-do="${name}"]`).hidden = !BUTTONS[phase].includes(name);
  const network = one(`[data-network="${tab.network}"]`) ? tab.network : "0";
  for (const each of all("[data-network]")) each.hidden = each.dataset.network !== network;
  if (one("select")) one("select").value = network;
  for (const each of all(".present")) each.textContent = told.present ?? "";

  const offers = phase === "open" || phase === "closed" || trouble ? [] : (told.offers ?? []);
  fill(one(".offers"), offers.map(({ topic, label }) => {
    const button = Object.assign(document.createElement("button"), { className: "key-button", textContent: label });
    Object.assign(button.dataset, { do: "ask", topic });
    return button.outerHTML;
  }).join(""));

  const notice = one(".trouble");
  Object.assign(notice, { hidden: !trouble, textContent: trouble === true ? notice.dataset.unreachable : trouble });
  fill(one(".summary"), tab.summary ?? "");
  one('[data-do="download"]').hidden = !tab.file;
  for (const [dialog, shown] of [[one(".invitation"), tab.inviting], [one(".summing"), tab.ended]]) {
    if (shown && !dialog.open && box.isConnected) dialog.showModal();
    if (!shown && dialog.open) dialog.close();
  }
}

export function download(name, html) {
  const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
