// A homework paper's form. It judges nothing: it finds the paper, and joins the answers into one line. See posted.py.
import { stored } from "id3.stage/stored.js";

const byId = (id) => document.getElementById(id);
const { words, finding, unasked } = JSON.parse(byId("data").textContent);
const papers = [...document.querySelectorAll("[data-head]")];
const fields = [...byId("answers").querySelectorAll("input, select")];
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(%|\/\d+)?$/;
let head;

// The last hexadecimal digits of a text's CRC-32, as zlib has it.
function crc(text, digits) {
  let sum = -1;
  for (const byte of new TextEncoder().encode(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return (~sum >>> 0).toString(16).padStart(8, "0").slice(-digits);
}

const plain = (text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
const isNumber = (field) => field.tagName === "INPUT";
const answerOf = (field) => (isNumber(field) ? plain(field.value).replace(/[。,]/g, ".").replace(/[−—]/g, "-") : field.value);

function update() {
  const answers = fields.map(answerOf);
  const odd = fields.map((field, n) => isNumber(field) && !["", "-"].includes(answers[n]) && !NUMBER.test(answers[n]));
  for (const [n, field] of fields.entries()) field.setAttribute("aria-invalid", odd[n]);
  const unfinished = answers.filter((each) => !each).length > unasked;
  const state = odd.includes(true) ? "unreadable" : unfinished ? "unfinished" : "ready";
  Object.assign(byId("state"), { textContent: words[state], className: state === "ready" ? "good" : "warning" });
  const line = `${head}${answers.map((each) => each || "-").join(";")}#`;
  byId("line").value = state === "unreadable" ? "" : `${line}K${crc(line.toLowerCase(), 4).toUpperCase()}`;
  byId("copy").disabled = state === "unreadable";
}

function show(paper) {
  for (const each of papers) Object.assign(each, { hidden: each !== paper, open: true });
  byId("answers").hidden = !paper;
  if (!paper) return;
  head = paper.dataset.head;
  const draft = stored("localStorage", head) ?? [];
  for (const [n, field] of fields.entries()) field.value = draft[n] ?? "";
  update();
}

function find(text) {
  const hash = (each) => crc(finding.salt + each, 6) + crc(finding.salt + [...each].reverse().join(""), 6);
  const place = finding.places[hash(plain(text))] ?? finding.places[hash(plain(text).replace(/^0+/, ""))];
  Object.assign(byId("lost"), { hidden: place !== undefined || !text, textContent: words.not_found });
  show(papers[place]);
}

byId("answers").onsubmit = (event) => event.preventDefault();
byId("answers").oninput = () => {
  stored("localStorage", head, fields.map((field) => field.value));
  update();
};
byId("copy").onclick = () => {
  byId("line").select();
  byId("line").setSelectionRange(0, byId("line").value.length);
  const done = document.execCommand("copy"); // The newer way needs https.
  Object.assign(byId("state"), { textContent: done ? words.copied : words.select, className: done ? "good" : "warning" });
};

document.body.classList.add("scripted");
if (finding) {
  const box = byId("finder").querySelector("input");
  byId("finder").hidden = false;
  byId("finder").onsubmit = (event) => {
    event.preventDefault();
    stored("sessionStorage", finding.salt, box.value);
    find(box.value);
  };
  box.value = stored("sessionStorage", finding.salt) ?? "";
  find(box.value);
} else show(papers[0]);
